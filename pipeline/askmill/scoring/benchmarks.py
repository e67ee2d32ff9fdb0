"""Recognising the data on which published scores were measured."""

import hashlib
from collections.abc import Iterable

DU_TEST_FINGERPRINT = "26546256b5bf7b7c"
SIMPLE_QUESTIONS_ROW_COUNT = 108_442


def is_du_test_set(questions: Iterable[str]) -> bool:
    """Compare the text of the questions, since ids and order differ between copies of the set."""
    normalized = sorted(" ".join(question.split()) for question in questions)
    return hashlib.sha256("\n".join(normalized).encode()).hexdigest()[:16] == DU_TEST_FINGERPRINT


def is_simple_questions(row_count: int, subjects: Iterable[str]) -> bool:
    """`row_count` includes rejected rows. Every subject of SimpleQuestions has a Freebase id."""
    return row_count == SIMPLE_QUESTIONS_ROW_COUNT and all(
        subject.startswith("m.") for subject in subjects
    )
