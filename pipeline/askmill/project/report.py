"""Collecting the report's content from a project's files."""

import csv
import json
import random
from collections.abc import Iterable
from itertools import product
from pathlib import Path
from typing import Any

from askmill.config.params import Kb, Params, Squad
from askmill.io.tables import Row
from askmill.kb import evaluation as kb_evaluation
from askmill.kb.tables import format_run_name
from askmill.project import paths
from askmill.project.report_example import build_worked_example
from askmill.report.breakdowns import build_breakdowns
from askmill.report.comparison import Comparison, compare_kb, compare_squad
from askmill.report.curves import build_curve_charts
from askmill.report.descriptions import describe_kb_systems, describe_squad_systems
from askmill.report.evidence import read_contexts_with_evidence
from askmill.report.folds import count_fold_contents
from askmill.report.published import SQUAD_PUBLISHED, list_kb_published, list_squad_published
from askmill.report.scores import ScoreTable, build_score_tables
from askmill.report.stages import build_stage_rows
from askmill.scoring.benchmarks import is_du_test_set, is_simple_questions
from askmill.scoring.breakdowns import BREAKDOWNS
from askmill.squad import evaluation as squad_evaluation

MAX_QUESTIONS_SHOWN = 1000
SQUAD_DATA_STAGES = "squad_ingest squad_key_sentences squad_triples squad_tensors".split()
KB_DATA_STAGES = """kb_ingest kb_entities wiki_extract kb_align kb_patterns kb_contexts kb_types
kb_examples kb_folds kb_transe""".split()

Content = dict[str, Any]


def collect_report_content(params: Params) -> Content:
    """Return the templates' variables. Files of runs that `params` does not list are ignored."""
    content: Content = {
        "params": params,
        "counts": {},  # by stage
        "tasks": [],  # the squad track, and each setup of the kb track, if they have scores
        "curves": {},  # by heading, the charts that share their axes
        "anatomy": None,
        "contexts": [],
        "questions": {},  # by track
    }
    if params.squad.is_on:
        _add_squad_content(content, params.squad)
    if params.kb.is_on:
        _add_kb_content(content, params.kb)
    content["stages"] = build_stage_rows(content["counts"])
    content["curves"] = {heading: charts for heading, charts in content["curves"].items() if charts}
    return content


def _add_squad_content(content: Content, params: Squad) -> None:
    stages = [*SQUAD_DATA_STAGES, *(f"squad_train@{name}" for name in params.variants)]
    content["counts"] |= _read_counts(stages + ["squad_outside"] * bool(params.outside))
    comparison = compare_squad(paths.TABLES, params)
    is_benchmark = is_du_test_set(row["question"] for row in comparison.examples.values())
    published = {name: list_squad_published(name) for name in SQUAD_PUBLISHED if is_benchmark}
    scores = _read_json(paths.get_scores_path("squad"))
    if tables := build_score_tables(scores, squad_evaluation.MAIN_PROTOCOL, published):
        task = _build_task("squad", None, tables, describe_squad_systems(params))
        files = _list_source_files(params, tables[0].split)
        content["tasks"].append(task | {"is_benchmark": is_benchmark, "files": files})
    curves = {str(name): _read_curve(f"squad/{name}") for name in params.variants}
    content["curves"]["Questions from passages"] = build_curve_charts(curves)
    content["anatomy"] = build_worked_example(comparison, params)
    content["questions"]["squad"] = _sample_questions(comparison)


def _add_kb_content(content: Content, params: Kb) -> None:
    folds, pairs = params.trained_folds, list(product(params.setups, params.systems))
    runs = [format_run_name(setup, folds[0], system) for setup, system in pairs]
    stages = [*KB_DATA_STAGES, *(f"kb_train@{run}" for run in runs)]
    content["counts"] |= _read_counts(stages + ["kb_outside"] * bool(params.outside))
    comparison = compare_kb(paths.TABLES, params)
    subjects = (row["subject"] for row in comparison.examples.values())
    is_benchmark = is_simple_questions(content["counts"]["kb_ingest"]["read"], subjects)
    scores = _read_json(paths.get_scores_path("kb"))
    for setup in params.setups:
        setup_scores = {split: setups.get(setup, {}) for split, setups in scores.items()}
        rows = list_kb_published(setup, params.systems) if is_benchmark else []
        protocol = kb_evaluation.MAIN_PROTOCOL
        if tables := build_score_tables(setup_scores, protocol, {protocol: rows}):
            task = _build_task("kb", setup, tables, describe_kb_systems(params))
            size = count_fold_contents(paths.TABLES, setup, folds)[tables[0].split]
            content["tasks"].append(task | {"is_benchmark": is_benchmark, "size": size})
    curves = {
        (f"{system}, {setup}" if len(params.setups) > 1 else system): [
            {**row, "fold": fold}
            for fold in folds
            for row in _read_curve(f"kb/{format_run_name(setup, fold, system)}")
        ]
        for setup, system in pairs
    }
    content["curves"]["Questions from facts"] = build_curve_charts(curves)
    content["curves"]["Graph embeddings"] = build_curve_charts({"TransE": _read_curve("kb/transe")})
    content["contexts"] = read_contexts_with_evidence(paths.TABLES)
    content["questions"]["kb"] = _sample_questions(comparison)


def _build_task(
    track: str, setup: str | None, tables: list[ScoreTable], descriptions: dict[str, str]
) -> Content:
    breakdown_rows = BREAKDOWNS.read(paths.get_breakdown_path(track))
    return {
        "track": track,
        "setup": setup,
        "tables": tables,
        "descriptions": descriptions,
        "breakdowns": build_breakdowns(breakdown_rows, tables[0].split, setup),
    }


def _list_source_files(params: Squad, split: str) -> list[str]:
    """Return the input files of `split`. A split with no files of its own is a part of train."""
    if params.split.scheme == "zhao":  # swaps dev and test
        split = "dev" if split == "test" else "test"
    return (params.input.test if split == "test" else params.input.dev) or params.input.train


def _read_json(path: Path) -> Row:
    return dict(json.loads(path.read_text("utf-8")))


def _read_counts(stage_names: Iterable[str]) -> dict[str, Row]:
    return {name: _read_json(paths.get_counts_path(name)) for name in stage_names}


def _read_curve(name: str) -> list[Row]:
    return list(csv.DictReader(paths.get_curve_path(name).read_text().splitlines()))


def _sample_questions(comparison: Comparison[Any]) -> Row:
    examples = list(comparison.examples.values())
    rows = random.Random(0).sample(examples, min(MAX_QUESTIONS_SHOWN, len(examples)))
    return {"rows": rows, "total": len(examples), "systems": comparison.questions}
