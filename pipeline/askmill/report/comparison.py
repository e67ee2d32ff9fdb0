"""Each system's questions for the same examples, for the report and the rating sheets."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Generic

import pyarrow.compute as pc

from askmill.config.params import Kb, Squad
from askmill.io.tables import RowType, Table
from askmill.kb import predictions as kb_predictions
from askmill.kb import tables as kb
from askmill.squad import predictions as squad_predictions
from askmill.squad import tables as squad


class ShownKbExample(kb.KbExampleRow):
    is_subject_named: bool


@dataclass(frozen=True)
class Comparison(Generic[RowType]):
    examples: dict[str, RowType]  # by id
    questions: dict[str, dict[str, str]]  # by system and example id
    absent_systems: Sequence[str] = ()  # those with no question for any of `examples`


def compare_squad(tables: Path, params: Squad) -> Comparison[squad.SquadExampleRow]:
    """Compare the first seed's questions, and those of the outside systems, which have no seeds."""
    predictions = squad_predictions.read_predictions(tables, [*params.variants, *params.outside])
    questions = {
        system: {
            row["id"]: row["prediction"]
            for row in rows
            if system in params.outside or row["seed"] == params.seeds[0]
        }
        for system, rows in predictions.items()
    }
    examples = _read_decoded_examples(squad.EXAMPLES, tables, questions)
    splits = {key: row["split"] for key, row in examples.items()}
    return _compare_on_one_split(examples, splits, questions)


def compare_kb(tables: Path, params: Kb) -> Comparison[ShownKbExample]:
    """Compare the questions of the first setup's first trained fold."""
    predictions = kb_predictions.read_predictions(
        tables, params.setups[0], params.trained_folds[0], [*params.systems, *params.outside]
    )
    questions = {
        system: {row["id"]: row["prediction"] for row in rows}
        for system, rows in predictions.items()
    }
    splits = {row["id"]: row["split"] for rows in predictions.values() for row in rows}
    unnamed_entities = _read_unnamed_entities(tables)
    examples: dict[str, ShownKbExample] = {
        key: {**row, "is_subject_named": row["subject"] not in unnamed_entities}
        for key, row in _read_decoded_examples(kb.EXAMPLES, tables, questions).items()
    }
    return _compare_on_one_split(examples, splits, questions)


def _read_unnamed_entities(tables: Path) -> set[str]:
    """kb/examples cannot tell: `subject_name` equals the id also for a named id such as `Oslo`."""
    entities = kb.ENTITIES.load(kb.ENTITIES.get_path(tables), ["entity", "name"])
    return set(entities["entity"].filter(pc.is_null(entities["name"])).to_pylist())


def _read_decoded_examples(
    table: Table[RowType], tables: Path, questions: dict[str, dict[str, str]]
) -> dict[str, RowType]:
    decoded_ids = set[str]().union(*questions.values())
    return {
        row["id"]: row for row in table.stream(table.get_path(tables)) if row["id"] in decoded_ids
    }


def _compare_on_one_split(
    examples: dict[str, RowType], splits: dict[str, str], questions: dict[str, dict[str, str]]
) -> Comparison[RowType]:
    """Keep the dev examples only if no test example was decoded."""
    examples = {key: row for key, row in examples.items() if splits[key] == "test"} or examples
    present = {name: rows for name, rows in questions.items() if rows.keys() & examples.keys()}
    return Comparison(examples, present, [name for name in questions if name not in present])
