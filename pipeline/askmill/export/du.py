"""The processed files of Du et al. (2017): aligned lines of lower-case Penn Treebank tokens."""

from functools import lru_cache
from pathlib import Path

from askmill.export.formats import Source
from askmill.export.lines import collapse_whitespace, write_lines
from askmill.export.splits import read_sentence_spans, read_squad_splits, summarise_splits
from askmill.scoring.tokens import tokenize_question
from askmill.text.sentences import find_sentence_spans


def write_du(source: Source, directory: Path) -> str:
    splits = read_squad_splits(source.tables)
    sentences = read_sentence_spans(source.tables, splits)
    for split, rows in splits.items():
        files = {
            "src": (_tokenize_text(row["passage"][slice(*sentences[row["id"]])]) for row in rows),
            "tgt": (tokenize_question(collapse_whitespace(row["question"])) for row in rows),
            "para": (_tokenize_text(row["passage"]) for row in rows),
            "id": (row["id"] for row in rows),
        }
        for prefix, lines in files.items():
            write_lines(directory / f"{prefix}-{split}.txt", lines)
    return summarise_splits(splits)


@lru_cache(maxsize=1024)
def _tokenize_text(text: str) -> str:
    """One sentence at a time, because the tokeniser splits off only the last full stop."""
    sentences = (collapse_whitespace(text[start:end]) for start, end in find_sentence_spans(text))
    return " ".join(map(tokenize_question, sentences))
