"""The layout of lmqg's QG-Bench datasets (Ushio et al., 2022)."""

import json
from pathlib import Path

from askmill.export.formats import Source
from askmill.export.lines import collapse_whitespace, write_lines
from askmill.export.splits import (
    read_sentence_spans,
    read_squad_splits,
    select_ids,
    summarise_splits,
)
from askmill.io.tables import Row
from askmill.squad.tables import SquadExampleRow
from askmill.text.sentences import Span

SPLIT_NAMES = {"train": "train", "dev": "validation", "test": "test"}
HIGHLIGHT, SPELLED_HIGHLIGHT = "<hl>", "< hl >"
REFERENCE_COLUMNS = ("answer", "question", "paragraph", "sentence")
# Without `data_files`, `load_dataset` would also match the reference files by their names.
DATASET_CARD = """\
---
configs:
- config_name: default
  data_files:
  - {split: train, path: train.jsonl}
  - {split: validation, path: validation.jsonl}
  - {split: test, path: test.jsonl}
---

Questions in the layout of lmqg's QG-Bench, exported by Askmill."""


def write_lmqg(source: Source, directory: Path) -> str:
    splits = read_squad_splits(source.tables)
    sentences = read_sentence_spans(source.tables, splits)
    for split, examples in splits.items():
        rows = [
            _build_row(example, key, sentences[example["id"]])
            for example, key in zip(examples, select_ids(examples), strict=True)
        ]
        write_lines(directory / f"{SPLIT_NAMES[split]}.jsonl", map(json.dumps, rows))
        if split != "train":
            _write_references(rows, directory / "reference_files", SPLIT_NAMES[split])
    write_lines(directory / "README.md", [DATASET_CARD])
    return summarise_splits(splits)


def _build_row(example: SquadExampleRow, key: str, sentence_span: Span) -> Row:
    passage, start, end = example["passage"], example["answer_start"], example["answer_end"]
    sentence, offset = passage[slice(*sentence_span)], sentence_span[0]
    return {
        "question": example["question"],
        "paragraph": passage,
        "answer": example["answer"],
        "sentence": sentence,
        "paragraph_sentence": _highlight_span(passage, *sentence_span),
        "paragraph_answer": _highlight_span(passage, start, end),
        "sentence_answer": _highlight_span(sentence, start - offset, end - offset),
        # lmqg ignores these three. With them, Askmill reads the same examples back.
        "id": key,
        "title": example["title"] or "",
        "answer_start": start,
    }


def _highlight_span(text: str, start: int, end: int) -> str:
    """lmqg has no escape for a text that spells the highlight token, so that gets spaces."""
    before, span, after = (
        part.replace(HIGHLIGHT, SPELLED_HIGHLIGHT)
        for part in (text[:start], text[start:end], text[end:])
    )
    return collapse_whitespace(f"{before}{HIGHLIGHT} {span} {HIGHLIGHT}{after}")


def _write_references(rows: list[Row], directory: Path, split_name: str) -> None:
    directory.mkdir(exist_ok=True)
    for column in REFERENCE_COLUMNS:
        lines = (collapse_whitespace(row[column]) for row in rows)
        write_lines(directory / f"{column}-{split_name}.txt", lines)
