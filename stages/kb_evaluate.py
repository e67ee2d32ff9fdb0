"""Every system's scores, over the trained folds."""

from typing import Any

from askmill.config.params import Params
from askmill.io.metadata import group_by_column
from askmill.kb import evaluation
from askmill.kb.predictions import read_predictions
from askmill.kb.tables import EXAMPLES, METADATA, PREDICATE_CONTEXTS
from askmill.project.paths import TABLES
from askmill.project.scores import record_java_status, write_scores
from askmill.project.stage import run_stage
from askmill.project.tables import read_table, stream_table
from askmill.runtime.counts import Counts
from askmill.scoring.breakdowns import BreakdownRow, iter_breakdowns


def main(params: Params) -> Counts:
    setups, splits = params.kb.setups, params.kb.score_on
    systems = [*params.kb.systems, *params.kb.outside]
    examples = {row["id"]: row for row in read_table(EXAMPLES, *evaluation.EXAMPLE_COLUMNS)}
    sources = {row["predicate"]: row["source"] for row in stream_table(PREDICATE_CONTEXTS)}
    metadata = group_by_column(stream_table(METADATA))
    dimensions = {**evaluation.label_examples(examples, sources), **metadata}
    results: dict[str, Any] = {split: {} for split in splits}
    breakdowns, prediction_count = list[BreakdownRow](), 0
    for setup in setups:
        folds = [read_predictions(TABLES, setup, fold, systems) for fold in params.kb.trained_folds]
        prediction_count += sum(len(rows) for fold in folds for rows in fold.values())
        for split in splits:
            results[split][setup] = evaluation.evaluate_folds(
                folds, examples, setup, split, params.kb.bertscore_model
            )
            runs = evaluation.build_runs(folds, examples, setup, split)
            breakdowns += iter_breakdowns(runs, dimensions, split, setup)
    own_scores = {
        split: {
            name: scores[setups[0]][name][evaluation.MAIN_PROTOCOL] for name in params.kb.systems
        }
        for split, scores in results.items()
    }
    return write_scores("kb", results, own_scores, breakdowns, prediction_count)


if __name__ == "__main__":
    record_java_status()
    run_stage(main)
