"""Scores by a property of the questions, reduced to each dimension's most frequent values."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

from askmill.io.tables import Row

MAX_VALUES = 6


@dataclass(frozen=True)
class Breakdown:
    dimension: str
    value_count: int
    rows: list[Row]  # each has `value`, `question_count`, and `bleu_4` by system


def build_breakdowns(rows: Iterable[Row], split: str, setup: str | None) -> list[Breakdown]:
    """A dimension with one value is omitted, as it repeats the overall score."""
    groups: dict[str, dict[str, list[Row]]] = defaultdict(lambda: defaultdict(list))
    for row in rows:
        if (row["split"], row["setup"]) == (split, setup):
            groups[row["dimension"]][row["value"]].append(row)
    breakdowns = []
    for dimension, values in groups.items():
        merged = sorted(map(_merge_systems, values.values()), key=lambda r: -r["question_count"])
        if len(merged) > 1:
            breakdowns.append(Breakdown(dimension, len(merged), _sort_ranges(merged[:MAX_VALUES])))
    return breakdowns


def _sort_ranges(rows: list[Row]) -> list[Row]:
    """Sort by number if every value starts with one, as `7 to 9 words` does."""
    if all(row["value"].partition(" ")[0].isdecimal() for row in rows):
        return sorted(rows, key=lambda row: int(row["value"].partition(" ")[0]))
    return rows


def _merge_systems(rows: list[Row]) -> Row:
    return {
        "value": rows[0]["value"],
        "question_count": max(row["question_count"] for row in rows),
        "bleu_4": {row["system"]: row["bleu_4"] for row in rows},
    }
