"""A user's predictions and references, joined by id where both have ids, and otherwise by line."""

import logging
from collections.abc import Callable, Hashable, Sequence
from pathlib import Path
from typing import NamedTuple

from askmill.errors import AskmillError, build_input_error
from askmill.scoring.metrics import Item, group_items
from askmill.scoring.text_columns import ID_NAMES, Column, read_column

GENERIC_NAMES = ("question", "questions", "query", "text")

logger = logging.getLogger(__name__)


class ColumnNames(NamedTuple):
    """The accepted names of each column, by priority."""

    id: Sequence[str] = ID_NAMES
    prediction: Sequence[str] = (
        *"prediction predictions predicted_question predicted".split(),
        *"generated_question generated_text generated hypothesis".split(),
        *"model_output output".split(),
        *GENERIC_NAMES,
    )
    reference: Sequence[str] = (
        *"reference references reference_question gold target".split(),
        *GENERIC_NAMES,
    )
    group: Sequence[str] = ("group", "sentence", "context", "passage", "text")


def read_items(
    predictions: Path,
    references: Path,
    groups: Path | None,
    tokenize: Callable[[str], str],
    names: ColumnNames,
) -> list[Item]:
    reference_column = read_column(references, names.reference, names.id)
    entries = reference_column.entries
    while entries and not entries[-1].text and entries[-1].id is None:
        entries.pop()
    if not entries:
        raise build_input_error(references, 1, "the reference is empty")
    if empty := [entry for entry in entries if not entry.text]:
        raise build_input_error(references, empty[0].line, "the reference is empty")

    prediction_column = read_column(predictions, names.prediction, names.id)
    _check_prediction_column(prediction_column, reference_column)
    id_names = prediction_column.id_name, reference_column.id_name
    if names.id != ID_NAMES and (None in id_names or names.id[0] not in id_names):
        raise AskmillError(
            f"{predictions} and {references} must both have an id column, and one of them the "
            f"column {names.id[0]!r}."
        )
    predicted = _align_texts(prediction_column, reference_column)
    keys: Sequence[Hashable] = range(len(entries))
    if groups:
        keys = _align_texts(read_column(groups, names.group, names.id), reference_column)
    elif prediction_column.has_ids and reference_column.has_ids:
        keys = [entry.id for entry in entries]  # rows with one id are one item's references
    expected = (tokenize(entry.text) for entry in entries)
    return group_items(map(tokenize, predicted), expected, keys)


def _check_prediction_column(column: Column, references: Column) -> None:
    """A generic name such as `question` may be the column of the references."""
    if column.name and column.name == references.name and column.path.samefile(references.path):
        raise AskmillError(
            f"{column.path}: the column {column.name!r} would be scored against itself. Name the "
            "predictions with --prediction-column."
        )
    if column.name in GENERIC_NAMES:
        logger.warning("The predictions are the column %r of %s.", column.name, column.path)


def _align_texts(column: Column, references: Column) -> list[str]:
    """Return the text of `column` for each reference."""
    if column.has_ids and references.has_ids:
        return _join_by_id(column, references)
    if column.has_ids or references.has_ids:
        for table in (column, references):
            if name := table.unused_id_name:
                raise AskmillError(
                    f"{table.path} has the column {name!r}, and the other file has ids. Join them "
                    f"with --id-column {name}, or delete the column to match the rows in order."
                )
        logger.warning(
            "Only one of %s and %s has an id column, so their rows are matched in order.",
            column.path,
            references.path,
        )
    texts, count = [entry.text for entry in column.entries], len(references.entries)
    # A prediction may be empty, so only blank lines past the last reference are ignored.
    if len(texts) < count or any(texts[count:]):
        raise AskmillError(
            f"{column.path} has {len(texts)} lines, but {references.path} has {count}."
        )
    return texts[:count]


def _join_by_id(column: Column, references: Column) -> list[str]:
    reference_ids = {entry.id for entry in references.entries}
    texts: dict[str | None, str] = {}
    for line, row_id, text in column.entries:
        if not row_id:
            raise build_input_error(column.path, line, "the id is empty")
        if row_id not in reference_ids:
            raise build_input_error(
                column.path, line, f"the id {row_id!r} is not in {references.path}"
            )
        if texts.setdefault(row_id, text) != text:
            raise build_input_error(
                column.path, line, f"the id {row_id!r} repeats with another text"
            )
    for line, row_id, _ in references.entries:
        if row_id not in texts:
            raise build_input_error(
                references.path, line, f"the id {row_id!r} is not in {column.path}"
            )
    return [texts[entry.id] for entry in references.entries]
