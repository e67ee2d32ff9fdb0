import pytest

from askmill.scoring import metrics
from askmill.squad.evaluation import align_questions, build_runs, classify_answer, evaluate_systems


def test_squad_scores_cover_each_protocol_seed_and_system(monkeypatch):
    monkeypatch.setattr(metrics, "start_meteor", lambda _: None)
    questions = {"1": "Who cast the bell?", "2": "Which smith made that thing?"}
    examples = [{"id": i, "question": q, "passage": "p", "answer": i} for i, q in questions.items()]
    exact = [{"id": i, "seed": 0, "prediction": q} for i, q in questions.items()]
    first_only = [row | {"seed": 1, "prediction": questions["1"]} for row in exact]
    other_split = [{"id": "3", "seed": 0, "prediction": "Why?"}]
    predictions = {"both": exact + first_only, "base": exact, "theirs": other_split}
    runs = build_runs(examples, align_questions(examples, predictions))
    results = evaluate_systems(examples, dict.fromkeys(questions, "s"), runs)
    assert [*results] == ["both", "base"]
    assert results["both"]["by_sentence"]["bleu_4"] == 100
    assert results["both"]["by_sentence"]["item_count"] == 1
    assert results["both"]["per_question"]["bleu_4_sd"] > 0
    assert results["both"]["by_passage_and_answer"]["bleu_4_gain_low"] < 0
    base = results["base"]["per_question"]
    assert "p_value" not in base
    assert (base["runner_up"], base["bleu_4_lead"]) == (
        "both",
        -results["both"]["per_question"]["bleu_4_gain"],
    )
    assert base["signature"].startswith("protocol:per_question|tokenizer:treebank-lower|")


@pytest.mark.parametrize(
    ("expected", "answers"),
    [
        ("date", ["1846", "the 1970s", "May 4", "late October", "the 12th century", "44 BC"]),
        ("number", ["$1500", "1,846", "three", "45%", "2 million people"]),
        ("name", ["Ada Brenn", "the river Oss", "May Day", "B-52"]),
        ("phrase", ["a wool mill", "It was built in 1846 by the smith of Tarvik"]),
    ],
)
def test_answers_are_typed_by_their_spelling(expected, answers):
    assert {answer: classify_answer(answer) for answer in answers} == dict.fromkeys(
        answers, expected
    )


def test_meteor_is_null_with_the_reason_for_another_language():
    examples = [{"id": "1", "question": "Wer goss die Glocke?", "passage": "p", "answer": "a"}]
    runs = build_runs(examples, {"base": [["Wer goss die Glocke?"]]})
    scores = evaluate_systems(examples, {"1": "s"}, runs, "de")["base"]["per_question"]
    assert (scores["bleu_4"], scores["meteor"]) == (100, None)
    assert "for English" in scores["meteor_reason"]
