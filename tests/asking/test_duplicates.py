from hypothesis import given
from hypothesis import strategies as st

from askmill.asking import duplicates
from askmill.asking.duplicates import MIN_DUPLICATE_F1, QuestionSet
from askmill.passages.answerability import compute_overlap_f1

QUESTIONS = st.lists(st.sampled_from(["who", "built", "the", "mill", "Oss", "in", "?"]), max_size=9)


@given(st.lists(QUESTIONS.map(" ".join), max_size=30))
def test_the_index_keeps_what_comparing_every_pair_keeps(questions):
    expected = []
    for question in questions:
        if all(compute_overlap_f1(question, other) < MIN_DUPLICATE_F1 for other in expected):
            expected.append(question)
    assert list(filter(QuestionSet().add_if_distinct, questions)) == expected


def test_comparisons_grow_linearly(monkeypatch):
    calls = []
    monkeypatch.setattr(duplicates, "_is_duplicate", lambda *pair: calls.append(pair))
    questions = [f"Who built mill{n % 100} in town{n // 100} at pier{n}?" for n in range(1000)]
    assert all(map(QuestionSet().add_if_distinct, questions))
    assert len(calls) < 60 * len(questions)
