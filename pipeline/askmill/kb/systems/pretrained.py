"""A pretrained encoder-decoder that reads a fact's contexts and its predicate's label as text.

It sees no entity, so it needs no TransE vector, and facts with equal texts are decoded once.
"""

import random
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path

from askmill.config.params import Decoding
from askmill.io.tables import Row
from askmill.kb.ids import derive_label, has_path
from askmill.kb.systems.interface import Run, TrainingResult
from askmill.kb.systems.recipes import Recipe
from askmill.kb.tables import FoldExample
from askmill.kb.words import OBJECT, SUBJECT, join_tokens, split_words
from askmill.nn.seq2seq.generation import Generator, generate_questions, load_generator
from askmill.nn.seq2seq.modules import NO_MODULES
from askmill.nn.seq2seq.vocabulary import Vocabulary, load_vocabulary
from askmill.runtime.counts import Counts

# Everything else that the model reads and writes is in lower case.
SUBJECT_SPELLING = "X"
MAX_TOKENS = 128
NO_STRUCTURE = {"answer_first": 0, "answer_last": 0, "mask_rows": [], "mask_columns": []}


def verbalize_fact(example: Row, recipe: Recipe) -> str:
    """`X is a singer. people, person: place of birth. X born in town.`"""
    subject_type, label = example["subject_type"], example["predicate_label"]
    domain, predicate_type = (derive_label(example["predicate"], part) for part in (-3, -2))
    if not has_path(example["predicate"]):
        domain = predicate_type = subject_type
    parts = [f"{SUBJECT} is a {subject_type}", f"{domain}, {predicate_type}: {label}"]
    if "predicate_context" in recipe.reads:
        parts.append(example["predicate_context"].replace(OBJECT, example["object_type"]))
    return ". ".join(parts).replace(SUBJECT, SUBJECT_SPELLING) + "."


def _build_input_texts(examples: Sequence[Row], recipe: Recipe) -> list[tuple[str, str]]:
    return [(example["object_type"], verbalize_fact(example, recipe)) for example in examples]


def build_input_rows(texts: list[tuple[str, str]], vocabulary: Vocabulary) -> list[Row]:
    """Encode each fact's answer type and text."""
    answers, contexts = (vocabulary.encode([pair[side] for pair in texts]) for side in (0, 1))
    token_ids = (
        [*vocabulary.build_input_prefix(answer.ids), *context.ids][: MAX_TOKENS - 1]
        for answer, context in zip(answers, contexts, strict=True)
    )
    return [{"input_ids": [*ids, vocabulary.end_id], **NO_STRUCTURE} for ids in token_ids]


def sample_per_predicate(
    examples: list[FoldExample], per_predicate: int, seed: int, rejected: Counter[str]
) -> list[FoldExample]:
    """Sample questions that name their subject. Predicate coverage matters more than row count."""
    requires_mention = any(example["subject_mention"] for example in examples)
    eligible = []
    for example in examples:
        if requires_mention and not example["subject_mention"]:
            rejected["subject_not_in_question"] += 1
        else:
            eligible.append(example)
    groups: dict[str, list[FoldExample]] = defaultdict(list)
    for example in random.Random(seed).sample(eligible, len(eligible)):
        if len(group := groups[example["predicate"]]) < per_predicate:
            group.append(example)
        else:
            rejected["not_sampled"] += 1
    return [example for group in groups.values() for example in group]


def build_training_rows(
    examples: Sequence[Row], recipe: Recipe, vocabulary: Vocabulary
) -> list[Row]:
    texts = _build_input_texts(examples, recipe)
    questions = [
        join_tokens(recipe.tokenize_question(example), SUBJECT_SPELLING) for example in examples
    ]
    labels = vocabulary.encode_labels(questions, MAX_TOKENS)
    return [
        {**row, "labels": ids}
        for row, ids in zip(build_input_rows(texts, vocabulary), labels, strict=True)
    ]


def generate_tokens(
    model: Generator, examples: Sequence[Row], recipe: Recipe, params: Decoding
) -> list[list[str]]:
    """Return each question's tokens, with [S] for the subject."""
    texts = _build_input_texts(examples, recipe)
    distinct_texts = sorted(set(texts))
    questions = generate_questions(
        model, build_input_rows(distinct_texts, model.vocabulary), params
    )
    tokens = dict(zip(distinct_texts, map(_tokenize_output, questions), strict=True))
    return [tokens[text] for text in texts]


def _tokenize_output(question: str) -> list[str]:
    first, *rest = map(split_words, re.split(rf"\b{SUBJECT_SPELLING}\b", question))
    return [*first, *(token for part in rest for token in (SUBJECT, *part))]


def train_model(
    run: Run, train: list[FoldExample], dev: list[FoldExample], checkpoint: Path
) -> TrainingResult:
    # `askmill ask` starts faster without these.
    from askmill.nn.seq2seq.model import QuestionModel, load_backbone
    from askmill.nn.seq2seq.storage import save_question_model
    from askmill.nn.training.loop import Trainer

    params, seed = run.params.pretrained, run.params.seed
    vocabulary = load_vocabulary(params.backbone, "cloze", MAX_TOKENS)
    backbone = load_backbone(params.backbone, params.training.dropout, freeze_embeddings=True)
    model = QuestionModel(backbone, vocabulary, NO_MODULES)
    rejected: Counter[str] = Counter()
    train_sample = sample_per_predicate(train, params.rows_per_predicate, seed, rejected)
    dev_sample = sample_per_predicate(dev, params.rows_per_predicate, seed, Counter())
    trainer = Trainer(model, params.training, seed, checkpoint)
    curve = trainer.fit(
        build_training_rows(train_sample, run.recipe, vocabulary),
        build_training_rows(dev_sample, run.recipe, vocabulary),
    )
    if trainer.accelerator.is_main_process:
        save_question_model(model, run.model_directory, {"track": "kb", "system": run.system})
    return TrainingResult(Counts(len(train), len(train_sample), rejected), curve)


def generate_outputs(run: Run, examples: list[FoldExample]) -> list[list[str]]:
    params = run.params.pretrained.decoding
    return generate_tokens(
        load_generator(run.model_directory, params), examples, run.recipe, params
    )
