"""Scoring generated questions by what an extractive answering model extracts for them."""

import re
from collections import Counter
from collections.abc import Sequence

import torch
from torch import Tensor
from tqdm import tqdm

from askmill.io.tables import iter_batches
from askmill.nn import hub
from askmill.nn.devices import select_device, use_mixed_precision
from askmill.passages.rows import PassageExample
from askmill.scoring.metrics import Scores

CONTEXT_CHARACTERS = 600  # on each side of the answer, so that the context fits in MAX_TOKENS
MAX_TOKENS, MAX_ANSWER_TOKENS = 512, 30
MAX_QUESTION_CHARACTERS = 300
ROWS_PER_BATCH = 32
ARTICLES = ("a", "an", "the")


def split_answer_words(text: str) -> list[str]:
    """Normalize as SQuAD's scorer does: lower case, without punctuation or articles."""
    words = re.sub(r"[^\w\s]", "", text.lower()).split()
    return [word for word in words if word not in ARTICLES]


def compute_overlap_f1(predicted: str, expected: str) -> float:
    left, right = Counter(split_answer_words(predicted)), Counter(split_answer_words(expected))
    word_count = left.total() + right.total()
    return 2 * (left & right).total() / word_count if word_count else 1.0


class Answerer:
    def __init__(self, name: str) -> None:
        from transformers import AutoModelForQuestionAnswering, AutoTokenizer

        self._tokenizer = hub.load_from_hub(AutoTokenizer, name, hub.TOKENIZER)
        model = hub.load_from_hub(AutoModelForQuestionAnswering, name, hub.WEIGHTS)
        self._model = model.to(select_device()).eval()

    def answer_questions(
        self, examples: Sequence[PassageExample], questions: list[str]
    ) -> list[str]:
        """Extract an answer to each question from the text around its example's answer."""
        contexts = [*map(_get_context, examples)]
        order = sorted(range(len(contexts)), key=lambda index: len(contexts[index]))
        answers = [""] * len(contexts)
        progress = tqdm(order, "Answering", disable=None, leave=False)
        for batch in iter_batches(progress, ROWS_PER_BATCH):
            spans = self._extract_spans([questions[i] for i in batch], [contexts[i] for i in batch])
            for index, answer in zip(batch, spans, strict=True):
                answers[index] = answer
        return answers

    def score_questions(self, examples: Sequence[PassageExample], questions: list[str]) -> Scores:
        expected_answers = (example["answer"] for example in examples)
        pairs = [*zip(self.answer_questions(examples, questions), expected_answers, strict=True)]
        exact_count = sum(
            split_answer_words(predicted) == split_answer_words(expected)
            for predicted, expected in pairs
        )
        f1 = sum(compute_overlap_f1(*pair) for pair in pairs)
        return {"exact_match": 100 * exact_count / len(pairs), "f1": 100 * f1 / len(pairs)}

    @torch.no_grad()
    def _extract_spans(self, questions: list[str], contexts: list[str]) -> list[str]:
        device = self._model.device
        inputs = self._tokenizer(
            [question[:MAX_QUESTION_CHARACTERS] for question in questions],
            contexts,
            padding=True,
            truncation="only_second",
            max_length=MAX_TOKENS,
            return_tensors="pt",
        )
        encodings = inputs.encodings
        with use_mixed_precision(device):
            output = self._model(**inputs.to(device))
        in_context = torch.tensor(
            [[sequence == 1 for sequence in encoding.sequence_ids] for encoding in encodings]
        )
        spans = find_best_spans(output.start_logits.cpu(), output.end_logits.cpu(), in_context)
        return [
            context[encoding.offsets[first][0] : encoding.offsets[last][1]]
            for context, encoding, (first, last) in zip(contexts, encodings, spans, strict=True)
        ]


def _get_context(example: PassageExample) -> str:
    start = max(0, example["answer_start"] - CONTEXT_CHARACTERS)
    return example["passage"][start : example["answer_end"] + CONTEXT_CHARACTERS]


def find_best_spans(starts: Tensor, ends: Tensor, allowed: Tensor) -> list[tuple[int, int]]:
    """Return the first and last token index of each row's highest-scoring span."""
    length = starts.shape[1]
    is_valid = torch.ones(length, length).triu().tril(MAX_ANSWER_TOKENS - 1).bool()
    is_valid = is_valid & allowed[:, :, None] & allowed[:, None]
    scores = (starts.float()[:, :, None] + ends.float()[:, None]).masked_fill(~is_valid, -torch.inf)
    return [divmod(index, length) for index in scores.flatten(1).argmax(1).tolist()]
