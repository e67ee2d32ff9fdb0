"""Each scored system of a snapshot, with what a paired test needs."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product
from typing import Any

from askmill.config.nested import flatten_mapping
from askmill.config.params import load_params
from askmill.errors import AskmillError
from askmill.experiments.provenance import read_scored_params, warn_about_edits
from askmill.experiments.snapshots import Snapshot
from askmill.io.tables import Table
from askmill.kb import evaluation as kb_evaluation
from askmill.kb import predictions as kb_predictions
from askmill.kb import tables as kb
from askmill.project.paths import PARAMS, TABLES, get_scores_path, get_seed_predictions_path
from askmill.scoring.signatures import build_signature
from askmill.scoring.significance import Estimate, Run, estimate_bleu_4
from askmill.scoring.systems import SystemRuns
from askmill.squad import evaluation as squad_evaluation
from askmill.squad import predictions as squad_predictions
from askmill.squad import tables as squad

METHODS = {"squad": squad_evaluation.METHOD, "kb": kb_evaluation.METHOD}
MAIN_PROTOCOLS = {"squad": squad_evaluation.MAIN_PROTOCOL, "kb": kb_evaluation.MAIN_PROTOCOL}
# These only list what is scored, which the rows show.
UNCOMPARED_KEYS = ("variants", "systems", "setups", "outside", "score_on")
BLEU_TOLERANCE = 0.002


@dataclass(frozen=True)
class Entry:
    experiment: str
    track: str
    setup: str | None
    split: str
    system: str
    params: dict[str, Any]  # by dotted key
    results: dict[str, Any]  # by protocol, as stored
    runs: list[Run]
    estimate: Estimate

    @property
    def label(self) -> str:
        return f"{self.experiment}:{self.system}"

    @property
    def signature(self) -> str:
        items = (run.items for run in self.runs)
        return build_signature(MAIN_PROTOCOLS[self.track], METHODS[self.track].tokenizer, items)


def read_results(snapshot: Snapshot, track: str) -> dict[str, Any]:
    """Return nothing for a track that is off or has not been scored."""
    if not snapshot.has_file(path := get_scores_path(track)):
        return {}
    if not getattr(load_params(snapshot.fetch_file(PARAMS)), track).is_on:
        return {}
    return dict(json.loads(snapshot.fetch_file(path).read_bytes()))


def iter_entries(snapshot: Snapshot, track: str, split: str) -> Iterator[Entry]:
    """The statistics come from the stored predictions, so every release's runs can be tested."""
    results, params = read_results(snapshot, track)[split], read_scored_params(snapshot, track)
    compared = {key: value for key, value in params[track].items() if key not in UNCOMPARED_KEYS}
    leaves = flatten_mapping({"parser": params["parser"], track: compared})
    warn_about_edits(snapshot, track, params)
    for setup, scores in ({None: results} if track == "squad" else results).items():
        try:
            if setup:
                systems = _read_kb_runs(snapshot, [*scores], split, setup, params["kb"])
            else:
                systems = _read_squad_runs(snapshot, [*scores], split, params["squad"])
        except KeyError as error:
            raise _build_outdated_error(snapshot, track) from error
        for system in scores:
            if system not in systems:
                raise _build_outdated_error(snapshot, track)
            runs, estimate = systems[system], estimate_bleu_4(systems[system])
            stored = scores[system][MAIN_PROTOCOLS[track]]["bleu_4"]
            if abs(estimate.run_scores.mean() - stored) > BLEU_TOLERANCE:
                raise _build_outdated_error(snapshot, track)
            yield Entry(
                snapshot.name, track, setup, split, system, leaves, scores[system], runs, estimate
            )


def _build_outdated_error(snapshot: Snapshot, track: str) -> AskmillError:
    return AskmillError(
        f"{snapshot.name}: {get_scores_path(track)} is older than its tables. "
        f"Run the stages up to {track}_evaluate."
    )


def _fetch_tables(snapshot: Snapshot, table: Table[Any], parts: list[str] | list[None]) -> None:
    for path in (table.get_path(TABLES, part) for part in parts):
        if snapshot.has_file(path):
            snapshot.fetch_file(path)


def _read_squad_runs(
    snapshot: Snapshot, systems: list[str], split: str, params: dict[str, Any]
) -> SystemRuns:
    _fetch_tables(snapshot, squad.PREDICTIONS, systems)
    _fetch_tables(snapshot, squad.OUTSIDE, [None])
    rows = squad.EXAMPLES.stream(snapshot.fetch_file(squad.EXAMPLES.get_path(TABLES)))
    examples = [row for row in rows if row["split"] == split]
    predictions = squad_predictions.read_predictions(snapshot.root / TABLES, systems)
    for variant, seed in product(predictions.keys() & params["variants"], params["seeds"]):
        if snapshot.has_file(path := get_seed_predictions_path(variant, seed)):
            collected = [row for row in predictions[variant] if row["seed"] == seed]
            if squad.PREDICTIONS.read(snapshot.fetch_file(path)) != collected:
                raise _build_outdated_error(snapshot, "squad")
    questions = squad_evaluation.align_questions(examples, predictions)
    return squad_evaluation.build_runs(examples, questions)


def _read_kb_runs(
    snapshot: Snapshot, systems: list[str], split: str, setup: Any, params: dict[str, Any]
) -> SystemRuns:
    folds, tables = params["trained_folds"], snapshot.root / TABLES
    names = [kb.format_run_name(setup, fold, system) for fold in folds for system in systems]
    _fetch_tables(snapshot, kb.PREDICTIONS, names)
    _fetch_tables(snapshot, kb.OUTSIDE, [None])
    path = snapshot.fetch_file(kb.EXAMPLES.get_path(TABLES))
    examples = {row["id"]: row for row in kb.EXAMPLES.read(path, [*kb_evaluation.EXAMPLE_COLUMNS])}
    predictions = [kb_predictions.read_predictions(tables, setup, fold, systems) for fold in folds]
    return kb_evaluation.build_runs(predictions, examples, setup, split)
