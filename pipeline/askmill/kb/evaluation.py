"""Scores with the subject's name restored, and with the subject as one placeholder token."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal, NamedTuple, get_args

from askmill.config.params import Setup
from askmill.kb.tables import KbExampleRow, KbPredictionRow
from askmill.kb.words import SUBJECT, split_words
from askmill.scoring.breakdowns import Dimensions, label_questions
from askmill.scoring.metrics import group_items
from askmill.scoring.significance import Run
from askmill.scoring.systems import Method, SystemRuns, score_systems

MAIN_PROTOCOL = "restored"
EXAMPLE_COLUMNS = ("id", "question", "question_placeholder", *get_args(Setup))
METHOD = Method("words-lower", default_baseline="select", are_runs_folds=True)


class Protocol(NamedTuple):
    prediction_column: Literal["prediction", "prediction_placeholder"]
    reference_column: Literal["question", "question_placeholder"]
    tokenize: Callable[[str], str]


def _tokenize_restored(text: str) -> str:
    return " ".join(split_words(text))


def _tokenize_with_placeholder(text: str) -> str:
    """METEOR would split the brackets off [S], and count the placeholder three times."""
    return _tokenize_restored(text.replace(SUBJECT, " subjectplaceholder "))


PROTOCOLS = {
    "restored": Protocol("prediction", "question", _tokenize_restored),
    "placeholder": Protocol(
        "prediction_placeholder", "question_placeholder", _tokenize_with_placeholder
    ),
}


def build_runs(
    predictions: Sequence[Mapping[str, list[KbPredictionRow]]],
    examples: Mapping[str, KbExampleRow],
    setup: Setup,
    split: str,
    protocol: str = MAIN_PROTOCOL,
) -> SystemRuns:
    """`predictions` has each fold's rows by system. A system that lacks `split` is left out.

    The resampled unit is the held-out group: a system tends to generate one template for a group,
    so its rows are not independent.
    """
    prediction_column, reference_column, tokenize = PROTOCOLS[protocol]
    systems: dict[str, list[Run]] = {}
    for fold in predictions:
        for system, all_rows in fold.items():
            if rows := [row for row in all_rows if row["split"] == split]:
                ids = [row["id"] for row in rows]
                texts = (tokenize(row[prediction_column]) for row in rows)
                references = (tokenize(examples[key][reference_column]) for key in ids)
                items, units = (
                    group_items(texts, references, ids),
                    [examples[k][setup] for k in ids],
                )
                systems.setdefault(system, []).append(Run(items, ids, units))
    return systems


def evaluate_folds(
    predictions: Sequence[Mapping[str, list[KbPredictionRow]]],
    examples: Mapping[str, KbExampleRow],
    setup: Setup,
    split: str,
    bertscore_model: str | None = None,
) -> dict[str, dict[str, Any]]:
    """Return the mean and standard deviation over the folds, by system and then by protocol."""
    results: dict[str, dict[str, Any]] = {}
    for protocol in PROTOCOLS:
        systems = build_runs(predictions, examples, setup, split, protocol)
        for system, scores in score_systems(systems, protocol, METHOD).items():
            results.setdefault(system, {})[protocol] = scores
    if bertscore_model:
        from askmill.scoring.bertscore import BertScorer  # PyTorch is slow to import

        encoder = BertScorer(bertscore_model)
        for system, scores in results.items():
            folds = ([row for row in fold[system] if row["split"] == split] for fold in predictions)
            scores["bertscore"] = encoder.score_runs(
                ([examples[row["id"]]["question"] for row in rows], [r["prediction"] for r in rows])
                for rows in folds
            )
    return results


def label_examples(
    examples: Mapping[str, KbExampleRow], context_sources: Mapping[str, str]
) -> Dimensions:
    """`context_sources` says, by predicate, whether its context is mined or is its label."""
    return {
        **label_questions({key: row["question"] for key, row in examples.items()}),
        "answer_type": {key: row["object_type"] for key, row in examples.items()},
        "predicate": {key: row["predicate"] for key, row in examples.items()},
        "context_source": {key: context_sources[row["predicate"]] for key, row in examples.items()},
    }
