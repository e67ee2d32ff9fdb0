import pytest

from askmill.kb.evaluation import PROTOCOLS, build_runs, evaluate_folds
from askmill.kb.outside import iter_outside_rows
from askmill.kb.predictions import read_predictions
from askmill.kb.tables import OUTSIDE
from askmill.runtime.counts import Counts
from askmill.scoring import metrics
from askmill.scoring.metrics import Item

CORRECT, WRONG = "where was [S] born ?", "who else wrote that song"
EXAMPLES = {
    str(index): {
        "id": str(index),
        "subject_name": "Brenn",
        "subject_mention": "brenn",
        "question": "Where was Brenn born?",
        "question_placeholder": CORRECT,
        "predicate": f"p{index % 2}",
        "subject_type": "person",
    }
    for index in range(40)
}


@pytest.fixture(autouse=True)
def disable_meteor(monkeypatch):
    monkeypatch.setattr(metrics, "start_meteor", lambda _: None)


def build_predictions(*templates, subject_name="Brenn"):
    """Return a prediction for each example, cycling through `templates`."""
    texts = {key: templates[int(key) % len(templates)] for key in EXAMPLES}
    return [
        {
            "id": key,
            "split": "test",
            "prediction": text.replace("[S]", subject_name),
            "prediction_placeholder": text,
        }
        for key, text in texts.items()
    ]


def score_folds(folds, setup):
    return evaluate_folds([{"a": rows} for rows in folds], EXAMPLES, setup, "test")["a"]


def test_each_protocol_tokenizes_its_own_columns():
    folds = [{"a": build_predictions("Who is [S]?")[:1]}]
    items = {
        name: build_runs(folds, EXAMPLES, "predicate", "test", name)["a"][0].items
        for name in PROTOCOLS
    }
    assert items == {
        "restored": [Item("who is brenn ?", ["where was brenn born ?"])],
        "placeholder": [
            Item("who is subjectplaceholder ?", ["where was subjectplaceholder born ?"])
        ],
    }


def test_only_the_restored_protocol_scores_the_subjects_name():
    scores = score_folds([build_predictions(CORRECT, subject_name="Oss")], "predicate")
    assert (scores["restored"]["bleu_1"], scores["placeholder"]["bleu_1"]) == (80, 100)


def test_scores_and_intervals_are_averaged_over_folds():
    folds = [build_predictions(CORRECT), build_predictions(WRONG)]
    scores = score_folds(folds, "predicate")["restored"]
    assert (scores["bleu_4"], scores["bleu_4_sd"]) == (50, 70.711)
    assert (scores["bleu_4_low"], scores["bleu_4_high"]) == (50, 50)


@pytest.mark.parametrize(
    ("setup", "expected"), [("predicate", (0, 100)), ("subject_type", (50, 50))]
)
def test_the_interval_resamples_the_groups_of_the_setup(setup, expected):
    scores = score_folds([build_predictions(CORRECT, WRONG)], setup)["restored"]
    assert (scores["bleu_4_low"], scores["bleu_4_high"]) == expected


def test_an_outside_system_is_scored_in_each_fold_like_our_own(tmp_path, save):
    path = save("theirs.csv", "id,prediction\nx,Where was Brenn born?\ny,Where was [S] born?\n")
    folds = [(0, "0", "test"), (0, "1", "dev"), (1, "1", "test"), (1, "2", "dev")]
    scored = [{"setup": "predicate", "fold": f, "id": key, "split": s} for f, key, s in folds]
    rows = iter_outside_rows({"theirs": path}, EXAMPLES, {"0": "x", "1": "y"}, scored, Counts())
    OUTSIDE.write(OUTSIDE.get_path(tmp_path), rows)
    predictions = [read_predictions(tmp_path, "predicate", fold, ["theirs"]) for fold in (0, 1)]
    scores = evaluate_folds(predictions, EXAMPLES, "predicate", "test")["theirs"]
    assert [(row["bleu_4"], row["run_count"]) for row in scores.values()] == [(100, 2)] * 2
    assert not evaluate_folds(predictions, EXAMPLES, "predicate", "dev")
