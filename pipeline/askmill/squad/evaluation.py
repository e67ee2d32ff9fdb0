"""Scores for each system, under each protocol that the literature uses."""

import re
from collections import defaultdict
from collections.abc import Callable, Hashable, Mapping
from typing import Any

from askmill.scoring.breakdowns import Dimensions, label_length, label_questions
from askmill.scoring.metrics import group_items
from askmill.scoring.significance import Run, summarise_runs
from askmill.scoring.systems import Method, SystemRuns, score_systems
from askmill.scoring.tokens import TOKENIZER_NAME, tokenize_question
from askmill.squad.tables import SquadExampleRow, SquadPredictionRow

MAIN_PROTOCOL = "per_question"
METHOD = Method(TOKENIZER_NAME, default_baseline="base", are_runs_folds=False)
ANSWER_LENGTH_LIMITS = (1, 2, 4, 8)
DATE = re.compile(
    r"(?<![$£€,.])\b(?:1\d|20)\d\ds?\b(?![,.]\d)|\d(?:st|nd|rd|th)[ -]century|\d ?(?:BCE?|AD|CE)\b"
    r"|\b(?:January|February|March|April|May|June|July|August|September|October|November|December)"
    r"(?: \d|$)"
)
NUMBER = re.compile(
    r"(?<![\w-])\d|\b(?:one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve|twenty"
    r"|thirty|forty|fifty|hundred|thousand|million|billion|half)\b",
    re.IGNORECASE,
)
MAX_TYPED_ANSWER_WORDS = 6
ENGLISH_DIMENSIONS = ("question_word", "answer_type")

Questions = dict[str, list[list[str]]]  # by system: each seed's question for each example
Scorer = Callable[[list[SquadExampleRow], list[list[str]]], dict[str, Any]]


def align_questions(
    examples: list[SquadExampleRow], predictions: Mapping[str, list[SquadPredictionRow]]
) -> Questions:
    """Leave out an outside system that has no prediction for these examples."""
    questions: Questions = {}
    for system, rows in predictions.items():
        seeds: dict[int, dict[str, str]] = defaultdict(dict)
        for row in rows:
            seeds[row["seed"]][row["id"]] = row["prediction"]
        if any(examples[0]["id"] in texts for texts in seeds.values()):
            questions[system] = [[texts[row["id"]] for row in examples] for texts in seeds.values()]
    return questions


def build_runs(examples: list[SquadExampleRow], questions: Questions) -> SystemRuns:
    """Tokenise, with one item for each example, as the main protocol scores."""
    ids = [row["id"] for row in examples]
    references = [tokenize_question(row["question"]) for row in examples]
    return {
        system: [
            Run(group_items(map(tokenize_question, texts), references, ids), ids, ids)
            for texts in seeds
        ]
        for system, seeds in questions.items()
    }


def _group_run(run: Run, groups: list[Hashable]) -> Run:
    first_ids = dict(zip(reversed(groups), reversed(run.ids), strict=True))
    ids = [first_ids[group] for group in dict.fromkeys(groups)]
    predictions = (item.prediction for item in run.items)
    return Run(group_items(predictions, (i.references[0] for i in run.items), groups), ids, ids)


def evaluate_systems(
    examples: list[SquadExampleRow],
    sentences: Mapping[str, str],
    systems: SystemRuns,
    language: str = "en",
) -> dict[str, dict[str, Any]]:
    """Score one split's examples. The result is keyed by system and then by protocol."""
    protocols: dict[str, list[Hashable]] = {
        MAIN_PROTOCOL: [row["id"] for row in examples],
        "by_passage_and_answer": [(row["passage"], row["answer"]) for row in examples],
        "by_sentence": [sentences[row["id"]] for row in examples],
    }
    method = METHOD._replace(language=language)
    results: dict[str, dict[str, Any]] = {system: {} for system in systems}
    for protocol, groups in protocols.items():
        grouped = {name: [_group_run(run, groups) for run in systems[name]] for name in systems}
        for system, scores in score_systems(grouped, protocol, method).items():
            results[system][protocol] = scores
    return results


def load_scorers(answering_model: str | None, bertscore_model: str | None) -> dict[str, Scorer]:
    """Return the scorers that need a model, by their key in the results. PyTorch loads slowly."""
    scorers: dict[str, Scorer] = {}
    if answering_model:
        from askmill.passages.answerability import Answerer

        answerer = Answerer(answering_model)
        scorers["answerability"] = lambda examples, seeds: {
            **summarise_runs([answerer.score_questions(examples, texts) for texts in seeds]),
            "signature": f"model:{answering_model}",
        }
    if bertscore_model:
        from askmill.scoring.bertscore import BertScorer

        encoder = BertScorer(bertscore_model)
        scorers["bertscore"] = lambda examples, seeds: encoder.score_runs(
            ([row["question"] for row in examples], texts) for texts in seeds
        )
    return scorers


def classify_answer(answer: str) -> str:
    """Return `date`, `number`, `name` or `phrase`, by English spelling alone."""
    words = answer.split()
    if len(words) > MAX_TYPED_ANSWER_WORDS:
        return "phrase"
    if DATE.search(answer):
        return "date"
    if NUMBER.search(answer):
        return "number"
    return "name" if words[-1].lstrip("\"'“(")[:1].isupper() else "phrase"


def label_examples(examples: list[SquadExampleRow], language: str) -> Dimensions:
    dimensions = {
        **label_questions({row["id"]: row["question"] for row in examples}),
        "answer_type": {row["id"]: classify_answer(row["answer"]) for row in examples},
        "answer_length": {
            row["id"]: label_length(row["answer"], ANSWER_LENGTH_LIMITS) for row in examples
        },
        "title": {row["id"]: row["title"] for row in examples if row["title"]},
    }
    skipped = () if language == "en" else ENGLISH_DIMENSIONS
    return {name: values for name, values in dimensions.items() if name not in skipped}
