"""A track's rows by split, as the data formats read them."""

from collections.abc import Iterable, Mapping, Sized
from pathlib import Path

from askmill.errors import AskmillError
from askmill.io.tables import RowType
from askmill.squad.splits import SPLITS
from askmill.squad.tables import EXAMPLES, KEY_SENTENCES, SquadExampleRow
from askmill.text.sentences import Span


def group_by_split(rows: Iterable[RowType]) -> dict[str, list[RowType]]:
    splits: dict[str, list[RowType]] = {split: [] for split in SPLITS}
    for row in rows:
        splits[row["split"]].append(row)
    return splits


def summarise_splits(splits: Mapping[str, Sized]) -> str:
    train, dev, test = (len(splits[split]) for split in SPLITS)
    return f"{train:,} train, {dev:,} dev and {test:,} test questions"


def read_squad_splits(tables: Path) -> dict[str, list[SquadExampleRow]]:
    if not (examples := EXAMPLES.read(path := EXAMPLES.get_path(tables))):
        raise AskmillError(f"{path} has no rows. List files in squad.input, and run `dvc repro`.")
    return group_by_split(examples)


def read_sentence_spans(
    tables: Path, splits: Mapping[str, list[SquadExampleRow]]
) -> dict[str, Span]:
    """Each example's key sentence by id, widened to hold an answer that crosses its boundary."""
    path = KEY_SENTENCES.get_path(tables)
    sentences = {row["id"]: row for row in KEY_SENTENCES.stream(path, ["id", "start", "end"])}
    spans = {}
    for example in (row for rows in splits.values() for row in rows):
        if not (sentence := sentences.get(example["id"])):
            raise AskmillError(f"{path} lacks the example {example['id']}. Run `dvc repro`.")
        start = min(sentence["start"], example["answer_start"])
        spans[example["id"]] = start, max(sentence["end"], example["answer_end"])
    return spans


def select_ids(examples: list[SquadExampleRow]) -> list[str]:
    """The source ids if each row has a distinct one, and otherwise Askmill's ids.

    The two kinds are never mixed, because a file of predictions is joined by one of them.
    """
    source_ids = [row["source_id"] for row in examples if row["source_id"]]
    return source_ids if len(set(source_ids)) == len(examples) else [row["id"] for row in examples]
