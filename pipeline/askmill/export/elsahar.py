"""One fold in the layout of Elsahar et al. (2018): vocabularies, and rows of indices into them."""

import csv
import re
from collections import Counter
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

import pyarrow.compute as pc

from askmill.errors import AskmillError
from askmill.export.formats import Source
from askmill.export.lines import collapse_whitespace, write_lines
from askmill.export.splits import group_by_split, summarise_splits
from askmill.kb.dataset.copy_tokens import collect_copies
from askmill.kb.tables import EXAMPLES, FOLDS, FoldExample
from askmill.kb.words import OBJECT, SUBJECT

SPLIT_NAMES = {"train": "train", "dev": "valid", "test": "test"}
PADDING, START, END = "_PAD_", "_START_", "_END_"
PLACEHOLDERS = {SUBJECT: "_PLACEHOLDER_SUB_", OBJECT: "_PLACEHOLDER_OBJ_"}
# Their code fixes the indices of the padding, start and end tokens.
RESERVED_WORDS = (PADDING, "_UNK_", START, END, *PLACEHOLDERS.values())
PREDICATE_COPY_TOKEN = re.compile(r"\[C1_(.*?)(?:_(\d+))?\]")
FORWARD_DIRECTION = 1  # the question names the subject

Replacements = list[tuple[str, str]]  # each text, with the token that stands for it


class _TokenizedExample(NamedTuple):
    example: FoldExample
    texts: list[list[str]]  # the question, the subject type, the object type and the context
    replacements: Replacements


def write_elsahar(source: Source, directory: Path) -> str:
    fold, examples = _read_fold(source)
    splits = group_by_split(examples)
    for name, has_copies in (("copy", True), ("nocopy", False)):
        (directory / name).mkdir()
        tokenized = {
            SPLIT_NAMES[split]: [_tokenize_example(row, has_copies) for row in rows]
            for split, rows in splits.items()
        }
        _write_dataset(tokenized, directory / name)
    for split, rows in splits.items():
        ids = (collapse_whitespace(row["id"]) for row in rows)
        write_lines(directory / f"id-{SPLIT_NAMES[split]}.txt", ids)
    return f"{summarise_splits(splits)} of the fold {fold}"


def _read_fold(source: Source) -> tuple[str, list[FoldExample]]:
    folds = FOLDS.load(path := FOLDS.get_path(source.tables))
    fold_column = pc.binary_join_element_wise(folds["setup"], folds["fold"].cast("string"), "-")
    if not (names := fold_column.unique().to_pylist()):
        raise AskmillError(f"{path} has no rows. List files in kb.input, and run `dvc repro`.")
    if (fold := source.fold or names[0]) not in names:
        raise AskmillError(f"--fold {fold} is not one of {', '.join(names)}.")
    assignments = folds.filter(pc.equal(fold_column, fold))
    examples = EXAMPLES.load(EXAMPLES.get_path(source.tables))
    indices = pc.index_in(assignments["id"], examples["id"])
    if indices.null_count:
        raise AskmillError(f"{path} has ids that are not in kb/examples. Run `dvc repro`.")
    return fold, examples.take(indices).append_column("split", assignments["split"]).to_pylist()


def _tokenize_example(example: FoldExample, has_copies: bool) -> _TokenizedExample:
    copies = _list_copies(example) if has_copies else []
    question = example["question_placeholder"].removesuffix(" ?").split()  # theirs have no "?"
    for text, token in copies:
        question = _replace_phrase(question, text.split(), token)
    contexts = example["subject_type"], example["object_type"], example["predicate_context"]
    texts = [[START, *question, END], *(context.split() for context in contexts)]
    names = {
        SUBJECT: example["subject_mention"] or example["subject_name"],
        OBJECT: example["object_name"],
    }
    return _TokenizedExample(
        example,
        [[PLACEHOLDERS.get(word, word) for word in text] for text in texts],
        [*copies, *((name.lower(), PLACEHOLDERS[key]) for key, name in names.items() if name)],
    )


def _list_copies(example: FoldExample) -> Replacements:
    """Their copy tokens: one for each whole type, then one for each word of the context."""
    copies = [(example["subject_type"], "_SUB_TYPE_"), (example["object_type"], "_OBJ_TYPE_")]
    copies.sort(key=lambda copy: -len(copy[0].split()))  # `mountain range` before `mountain`
    for token, word in collect_copies(example, ["predicate_context"]).items():
        if match := PREDICATE_COPY_TOKEN.fullmatch(token):
            # Their second noun is _DEP_NOUN_1_, where ours is [C1_NOUN_2].
            copies.append((word, f"_DEP_{match[1]}_{f'{int(match[2]) - 1}_' if match[2] else ''}"))
    return copies


def _replace_phrase(words: list[str], phrase: list[str], token: str) -> list[str]:
    words = list(words)
    for start in reversed(range(len(words) if phrase else 0)):
        if words[start : start + len(phrase)] == phrase:
            words[start : start + len(phrase)] = [token]
    return words


def _write_dataset(splits: Mapping[str, list[_TokenizedExample]], directory: Path) -> None:
    rows = [row for split_rows in splits.values() for row in split_rows]
    word_counts = Counter(word for row in rows for text in row.texts for word in text)
    words = _write_vocabulary(
        directory / "word.vocab", [*RESERVED_WORDS, *dict(word_counts.most_common())]
    )
    entities = _write_vocabulary(
        directory / "entity.vocab",
        (entity for row in rows for entity in (row.example["subject"], row.example["object"])),
    )
    predicates = _write_vocabulary(
        directory / "property.vocab", (row.example["predicate"] for row in rows)
    )
    for split, split_rows in splits.items():
        _pad_single_token_columns(split_rows)
        with (directory / f"{split}.ids").open("w", encoding="ascii", newline="") as file:
            csv.writer(file, lineterminator="\n").writerows(
                [
                    entities[example["subject"]],
                    predicates[example["predicate"]],
                    entities[example["object"]],
                    *(" ".join(str(words[word]) for word in text) for text in texts),
                    FORWARD_DIRECTION,
                    _format_replacements(replacements),
                ]
                for example, texts, replacements in split_rows
            )


def _pad_single_token_columns(rows: list[_TokenizedExample]) -> None:
    """Their reader splits each cell, and fails on a column that pandas has parsed as integers."""
    for column in zip(*(row.texts for row in rows), strict=True):
        if all(len(text) == 1 for text in column):
            column[0].append(PADDING)


def _write_vocabulary(path: Path, keys: Iterable[str]) -> dict[str, int]:
    """Return each key's line index. An object that is a value can hold a line break."""
    lines = {key: collapse_whitespace(key) for key in dict.fromkeys(keys)}
    indices = {line: index for index, line in enumerate(dict.fromkeys(lines.values()))}
    write_lines(path, indices)
    return {key: indices[line] for key, line in lines.items()}


def _format_replacements(replacements: Replacements) -> str:
    """Their reader calls `eval` on this cell in Python 2, so each text is a Unicode literal."""
    return f"[{', '.join(f'(u{text!a}, u{token!a})' for text, token in replacements)}]"
