"""Scores on parts of a split, such as the questions of one file or with one question word."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Annotated, TypedDict

import numpy as np
from pycocoevalcap.rouge.rouge import Rouge

from askmill.io.tables import Table
from askmill.scoring.significance import (
    DECIMALS,
    Floats,
    Run,
    compute_bleu_4,
    compute_bleu_statistics,
    sum_by_label,
)
from askmill.scoring.systems import SystemRuns

QUESTION_WORD = re.compile(r"\b(how many|how much|how|what|when|where|which|who|why)(?:m|se)?\b")
QUESTION_LENGTH_LIMITS = (6, 9, 12, 16)
MAX_VALUE_COUNT = 2000  # above it, a column identifies rows rather than groups them
NO_VALUE = "(none)"

Dimensions = Mapping[str, Mapping[str, str]]  # each example's value, by dimension and then by id


class BreakdownRow(TypedDict):
    split: Annotated[str, "dev or test"]
    setup: Annotated[str | None, "The kb setup, or null"]
    system: Annotated[str, "The variant or system"]
    dimension: Annotated[str, "What the questions are grouped by"]
    value: Annotated[str, "What this group's questions share"]
    question_count: Annotated[int, "How many they are"]
    bleu_4: Annotated[float, "The mean over the seeds or folds that have the value"]
    rouge_l: Annotated[float, "The same mean"]


BREAKDOWNS = Table(
    "breakdowns",
    "A system's scores on a group of questions, under the main protocol",
    BreakdownRow,
    key=("split", "setup", "system", "dimension", "value"),
)


def label_length(text: str, limits: tuple[int, ...]) -> str:
    """Return the range of word counts, such as `7 to 9 words`. `limits` are inclusive maxima."""
    length, low = len(text.split()), 1
    for high in limits:
        if length <= high:
            return f"{low} to {high} words" if low < high else f"{low} word" + "s" * (low > 1)
        low = high + 1
    return f"{low} or more words"


def label_questions(references: Mapping[str, str]) -> Dimensions:
    """Return the dimensions that both tracks take from the reference question."""
    matches = {key: QUESTION_WORD.search(text.lower()) for key, text in references.items()}
    return {
        "question_word": {key: match[1] if match else "other" for key, match in matches.items()},
        "question_length": {
            key: label_length(text, QUESTION_LENGTH_LIMITS) for key, text in references.items()
        },
    }


def iter_breakdowns(
    systems: SystemRuns, dimensions: Dimensions, split: str, setup: str | None = None
) -> Iterator[BreakdownRow]:
    """Yield each dimension's values, the most frequent first."""
    for system, runs in systems.items():
        ids = sorted({key for run in runs for key in run.ids})
        statistics = [*map(_compute_item_statistics, runs)]
        for dimension, values in dimensions.items():
            counts = dict(Counter(values.get(key, NO_VALUE) for key in ids).most_common())
            if len(counts) > MAX_VALUE_COUNT or [*counts] == [NO_VALUE]:
                continue
            totals = np.stack(
                [
                    sum_by_label(rows, [values.get(key, NO_VALUE) for key in run.ids], [*counts])
                    for run, rows in zip(runs, statistics, strict=True)
                ],
                axis=1,
            )
            for (value, count), by_run in zip(counts.items(), totals, strict=True):
                present = by_run[by_run[:, -1] > 0]
                yield {
                    "split": split,
                    "setup": setup,
                    "system": system,
                    "dimension": dimension,
                    "value": value,
                    "question_count": count,
                    "bleu_4": round(float(compute_bleu_4(present[:, :-2]).mean()), DECIMALS),
                    "rouge_l": round(float((present[:, -2] / present[:, -1]).mean()), DECIMALS),
                }


def _compute_item_statistics(run: Run) -> Floats:
    """The columns are BLEU's statistics, ROUGE-L, and a one, whose sum is the item count."""
    rouge = [100 * Rouge().calc_score([item.prediction], item.references) for item in run.items]
    return np.column_stack([compute_bleu_statistics(run.items), rouge, np.ones(len(rouge))])
