import pytest

from askmill.scoring import metrics
from askmill.scoring.breakdowns import iter_breakdowns, label_length, label_questions
from askmill.scoring.signatures import build_signature
from tests.scoring.test_significance import CORRECT, WRONG, build_noisy_items, build_run


def test_a_group_scores_as_it_would_alone(monkeypatch):
    monkeypatch.setattr(metrics, "start_meteor", lambda _: None)
    items = build_noisy_items(0.2, 0)
    domains = {str(index): "law" for index in range(50)}
    other, law = iter_breakdowns({"a": [build_run(items)]}, {"domain": domains, "x": {}}, "test")
    expected = metrics.score_items(items[:50])
    assert [(row["value"], row["question_count"]) for row in (law, other)] == [
        ("law", 50),
        ("(none)", 150),
    ]
    for name in ("bleu_4", "rouge_l"):
        assert law[name] == pytest.approx(expected[name], abs=1e-3)


def test_a_group_is_averaged_over_the_folds_that_have_it():
    folds = [build_run([CORRECT, CORRECT]), build_run([WRONG])]
    rows = iter_breakdowns({"a": folds}, {"predicate": {"0": "p", "1": "q"}}, "test")
    assert {row["value"]: row["bleu_4"] for row in rows} == {"p": 50, "q": 100}


def test_questions_are_labelled_by_their_first_question_word():
    questions = ["To whom, when?", "HOW MANY bells?", "Name the whole show.", "In which year?"]
    words = label_questions({text: text for text in questions})["question_word"]
    assert [*words.values()] == ["who", "how many", "other", "which"]


def test_lengths_are_labelled_by_range():
    labels = [label_length("a " * count, (1, 2, 4)) for count in (1, 2, 4, 5)]
    assert labels == ["1 word", "2 words", "3 to 4 words", "5 or more words"]


def test_a_signature_follows_the_references_but_not_their_order_or_the_seeds():
    items = build_noisy_items(0.2, 0)
    signature = build_signature("p", "t", [items])
    assert signature == build_signature("p", "t", [items[::-1], build_noisy_items(0.3, 1)])
    assert signature != build_signature("p", "t", [items[1:]])
