"""Generated questions as JSON Lines, Parquet or SQuAD JSON."""

import json
import os
from collections import defaultdict
from collections.abc import Iterable, Mapping
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from askmill.asking.arguments import parse_items, parse_path
from askmill.errors import AskmillError
from askmill.io.files import write_atomically, write_json
from askmill.io.tables import VERSION_KEY, Row

SUFFIXES = (".jsonl", ".parquet", ".json")


def check_destination(path: Path, has_passages: bool, overwrite: bool) -> None:
    if path.suffix.lower() not in SUFFIXES:
        raise AskmillError(f"{path} must end in .jsonl, .parquet or, for SQuAD's layout, .json.")
    if path.suffix.lower() == ".json" and not has_passages:
        raise AskmillError("SQuAD's layout needs passages. Write facts to .jsonl or .parquet.")
    if path.is_dir():
        raise AskmillError(f"{path} exists and is a directory. Choose another name.")
    if os.path.lexists(path) and not overwrite:
        raise AskmillError(
            f"{path} exists. Choose another name, or replace it with --overwrite "
            "(overwrite=True in Python)."
        )


def write_questions(
    rows: Iterable[Mapping[str, object]], path: str | Path, overwrite: bool = False
) -> None:
    """The suffix chooses the format. An existing file is replaced only if `overwrite` is set."""
    records, path = parse_items(rows, "rows", dict), parse_path(path, "path")
    check_destination(path, all("passage" in row for row in records), overwrite)
    if path.suffix.lower() == ".json":
        write_json(path, _convert_to_squad(records, path.stem))
        return
    with write_atomically(path) as temp_path:
        if path.suffix.lower() == ".parquet":
            pq.write_table(pa.Table.from_pylist(records, metadata={VERSION_KEY: "1"}), temp_path)
        else:
            lines = (json.dumps(row, ensure_ascii=False) + "\n" for row in records)
            temp_path.write_text("".join(lines), "utf-8")


def _convert_to_squad(rows: list[Row], title: str) -> Row:
    questions = defaultdict(list)
    for number, row in enumerate(rows, 1):
        answer = {"text": row["answer"], "answer_start": row["answer_start"] - row["passage_start"]}
        question = {"id": f"{title}-{number}", "question": row["question"], "answers": [answer]}
        questions[row["passage"]].append(question)
    paragraphs = [{"context": passage, "qas": qas} for passage, qas in questions.items()]
    return {"version": "1.1", "data": [{"title": title, "paragraphs": paragraphs}]}
