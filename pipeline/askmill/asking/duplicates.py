"""Finding near-duplicate questions without comparing every pair."""

import math
from collections import Counter, defaultdict

from askmill.passages.answerability import split_answer_words

MIN_DUPLICATE_F1 = 0.8
# Two questions at that F1 share at least this fraction of either one's words.
MIN_SHARED_FRACTION = MIN_DUPLICATE_F1 / (2 - MIN_DUPLICATE_F1)

# Each word with its occurrence number, so that a set intersection counts repeated words.
Tokens = frozenset[tuple[str, int]]


class QuestionSet:
    """Questions of which no two overlap by `MIN_DUPLICATE_F1`."""

    def __init__(self) -> None:
        self._postings: defaultdict[tuple[str, int], list[Tokens]] = defaultdict(list)

    def add_if_distinct(self, question: str) -> bool:
        """Return whether the question was added."""
        counts = Counter(split_answer_words(question) or [""])
        tokens = frozenset((word, n) for word, count in counts.items() for n in range(count))
        # Prefix filter: a duplicate must contain one of these, and the rarest are quickest to scan.
        by_frequency = sorted(tokens, key=lambda token: len(self._postings[token]))
        prefix = by_frequency[
            : len(tokens) - math.ceil(MIN_SHARED_FRACTION * len(tokens) - 1e-9) + 1
        ]
        if any(_is_duplicate(tokens, other) for token in prefix for other in self._postings[token]):
            return False
        for token in tokens:
            self._postings[token].append(tokens)
        return True


def _is_duplicate(first: Tokens, second: Tokens) -> bool:
    return 2 * len(first & second) / (len(first) + len(second)) >= MIN_DUPLICATE_F1
