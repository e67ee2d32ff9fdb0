"""Reading the questions of variants and of outside systems alike."""

from collections.abc import Sequence
from pathlib import Path

from askmill.squad.tables import OUTSIDE, PREDICTIONS, SquadPredictionRow


def read_predictions(tables: Path, systems: Sequence[str]) -> dict[str, list[SquadPredictionRow]]:
    """An outside system has the one seed 0."""
    outside: dict[str, list[SquadPredictionRow]] = {}
    if (path := OUTSIDE.get_path(tables)).exists():
        for row in OUTSIDE.stream(path):
            prediction = SquadPredictionRow(id=row["id"], seed=0, prediction=row["prediction"])
            outside.setdefault(row["system"], []).append(prediction)
    return {
        name: outside.get(name) or PREDICTIONS.read(PREDICTIONS.get_path(tables, name))
        for name in systems
    }
