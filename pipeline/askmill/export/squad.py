"""The layout of SQuAD 1.1."""

import json
from itertools import groupby
from pathlib import Path

from askmill.export.formats import Source
from askmill.export.lines import write_lines
from askmill.export.splits import read_squad_splits, select_ids, summarise_splits
from askmill.io.tables import Row
from askmill.squad.tables import SquadExampleRow


def write_squad(source: Source, directory: Path) -> str:
    splits = read_squad_splits(source.tables)
    for split, examples in splits.items():
        document = {"version": "1.1", "data": _build_articles(examples)}
        write_lines(directory / f"{split}.json", [json.dumps(document)])
    return summarise_splits(splits)


def _build_articles(examples: list[SquadExampleRow]) -> list[Row]:
    """Only adjacent rows are grouped, so that the questions keep the table's order."""
    rows = ({**row, "id": key} for row, key in zip(examples, select_ids(examples), strict=True))
    return [
        {
            "title": title or "",
            "paragraphs": [
                {"context": passage, "qas": [*map(_build_question, questions)]}
                for passage, questions in groupby(article, lambda row: row["passage"])
            ],
        }
        for title, article in groupby(rows, lambda row: row["title"])
    ]


def _build_question(row: Row) -> Row:
    answer = {"text": row["answer"], "answer_start": row["answer_start"]}
    return {"id": row["id"], "question": row["question"], "answers": [answer]}
