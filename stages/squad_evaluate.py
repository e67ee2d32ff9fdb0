"""Every system's scores."""

from askmill.config.params import Params
from askmill.io.metadata import group_by_column
from askmill.project.paths import TABLES
from askmill.project.scores import record_java_status, write_scores
from askmill.project.stage import run_stage
from askmill.project.tables import read_table, stream_table
from askmill.runtime.counts import Counts
from askmill.scoring.breakdowns import BreakdownRow, iter_breakdowns
from askmill.squad import evaluation
from askmill.squad.predictions import read_predictions
from askmill.squad.tables import EXAMPLES, KEY_SENTENCES, METADATA
from askmill.text.parsing.language import get_parser_language


def main(params: Params) -> Counts:
    variants, language = params.squad.variants, get_parser_language(params.parser.model)
    predictions = read_predictions(TABLES, [*variants, *params.squad.outside])
    examples, metadata = read_table(EXAMPLES), group_by_column(stream_table(METADATA))
    sentences = {row["id"]: row["text"] for row in read_table(KEY_SENTENCES, "id", "text")}
    scorers = evaluation.load_scorers(params.squad.answering_model, params.squad.bertscore_model)
    results, breakdowns = {}, list[BreakdownRow]()
    for split in params.squad.score_on:
        rows = [row for row in examples if row["split"] == split]
        questions = evaluation.align_questions(rows, predictions)
        runs = evaluation.build_runs(rows, questions)
        results[split] = evaluation.evaluate_systems(rows, sentences, runs, language)
        for system, seeds in questions.items():
            results[split][system] |= {name: score(rows, seeds) for name, score in scorers.items()}
        dimensions = {**evaluation.label_examples(rows, language), **metadata}
        breakdowns += iter_breakdowns(runs, dimensions, split)
    own_scores = {
        split: {name: systems[name][evaluation.MAIN_PROTOCOL] for name in variants}
        for split, systems in results.items()
    }
    prediction_count = sum(map(len, predictions.values()))
    return write_scores("squad", results, own_scores, breakdowns, prediction_count)


if __name__ == "__main__":
    record_java_status()
    run_stage(main)
