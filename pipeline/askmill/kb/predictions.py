"""Predictions that were written as plain text, and reading own and outside systems alike."""

from collections.abc import Sequence
from pathlib import Path

import pyarrow.compute as pc

from askmill.io.tables import Row
from askmill.kb.tables import OUTSIDE, PREDICTIONS, KbPredictionRow, format_run_name
from askmill.kb.words import SUBJECT, insert_placeholder, split_words


def build_text_prediction(example: Row, split: str, text: str) -> KbPredictionRow:
    """`text` names the subject, or has [S] for it."""
    name = example["subject_name"]
    question = text.replace(SUBJECT, name)
    tokens, _ = insert_placeholder(split_words(question), [name, example["subject_mention"] or ""])
    return {
        "id": example["id"],
        "split": split,
        "prediction": question,
        "prediction_placeholder": " ".join(tokens),
    }


def read_predictions(
    tables: Path, setup: str, fold: int, systems: Sequence[str]
) -> dict[str, list[KbPredictionRow]]:
    outside: dict[str, list[KbPredictionRow]] = {}
    if (path := OUTSIDE.get_path(tables)).exists():
        is_in_fold = (pc.field("setup") == setup) & (pc.field("fold") == fold)
        table = OUTSIDE.load(path)
        outside = {name: [] for name in table["system"].unique().to_pylist()}
        for row in table.filter(is_in_fold).drop_columns(["setup", "fold"]).to_pylist():
            outside[row.pop("system")].append(row)
    return {
        name: outside[name]
        if name in outside
        else PREDICTIONS.read(PREDICTIONS.get_path(tables, format_run_name(setup, fold, name)))
        for name in systems
    }
