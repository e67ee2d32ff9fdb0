import pytest

from askmill.config.params import SquadInput
from askmill.io.files import write_json
from askmill.kb.systems.recipes import RECIPES
from askmill.project import paths
from askmill.report.breakdowns import build_breakdowns
from askmill.report.descriptions import KB_SYSTEMS, describe_squad_systems
from askmill.report.scores import build_score_tables
from askmill.scoring.benchmarks import is_du_test_set, is_simple_questions
from askmill.scoring.breakdowns import BREAKDOWNS
from askmill.squad.ingest import ingest_questions
from tests.report.project import (
    build_scores,
    build_test_keys,
    edit_params,
    render_report,
    write_kb_scores,
    write_outside_system,
)


def test_the_summary_says_what_won_and_on_what(project):
    summary = render_report()["summary"]
    assert "theirs wins, with a significant lead" in summary
    assert "24.50 BLEU-4, by the protocol per_question" in summary
    assert "4.50 ahead of both (95% interval +3.50 to +5.50, p ≤ 0.001)." in summary
    assert "22 test questions from test.json in data/sample/squad" in summary
    assert "training split has 108 questions" in summary
    assert "96 test questions about 4 predicates held out of training, in 1 of 10 folds" in summary
    assert "There is one seed" in summary


def test_the_summary_names_a_compared_system_that_has_only_one_run(project):
    edit_params("squad", seeds=[0, 1, 2])
    systems = {
        "both": {"per_question": build_scores(20, run_count=3, bleu_4_sd=0.25)},
        "theirs": {
            "per_question": build_scores(21, **build_test_keys("runner_up", "both", 1, 0.3))
        },
    }
    write_json(paths.get_scores_path("squad"), {"test": systems})
    sections = render_report()
    assert "There is one run of theirs, whose" in sections["summary"]
    assert "the mean of 3 seeds" in sections["scores"]
    assert "SD 0.25" in sections["scores"]


@pytest.mark.parametrize(
    ("p_value", "expected"),
    [
        (0.049, "context_copy wins, with a significant lead"),
        (0.05, "No clear winner: the lead of context_copy may be chance"),
        (None, "context_copy leads, but the lead cannot be tested"),
    ],
)
def test_the_kb_verdict_follows_its_paired_test(project, p_value, expected):
    write_kb_scores(p_value)
    sections = render_report()
    assert expected in sections["summary"]
    assert "None" not in sections["summary"] + sections["scores"]


def test_the_winner_is_compared_with_the_runner_up_and_with_the_baseline(project):
    tests = build_test_keys("baseline", "select", 9, 0.002)
    systems = {
        "select": build_scores(20),
        "bm25": build_scores(28, **build_test_keys("baseline", "select", 8, 0.002)),
        "context_copy": build_scores(29, **tests, **build_test_keys("runner_up", "bm25", 1, 0.3)),
    }
    scores = {name: {"restored": systems[name]} for name in systems}
    write_json(paths.get_scores_path("kb"), {"test": {"predicate": scores}})
    summary = render_report()["summary"]
    assert "No clear winner: the lead of context_copy" in summary
    assert "1.00 ahead of bm25" in summary
    assert "9.00 ahead of the baseline, select" in summary


def test_systems_and_the_main_protocol_are_explained(project):
    scores = render_report()["scores"]
    assert "both google-t5/t5-small, fine-tuned with attention biased" in scores
    assert "theirs An outside system, whose questions were read from theirs.csv" in scores
    assert "The main protocol is per_question. Each generated question is compared" in scores
    assert "The main protocol is restored." in scores


def test_every_kb_system_has_a_description():
    assert RECIPES.keys() - {"prompted"} == KB_SYSTEMS.keys()


def test_a_prompted_system_and_a_users_system_are_described(params):
    squad = params.squad.model_copy(update={"variants": ["prompted", "mine"]})
    descriptions = describe_squad_systems(squad)
    assert squad.prompted.model in descriptions["prompted"]
    assert descriptions["mine"] == "A system of this project, in systems/mine.py."


def test_an_outside_system_that_covers_only_dev_is_scored_there(project):
    write_outside_system("dev")
    scores = {"per_question": build_scores(20)}
    write_json(
        paths.get_scores_path("squad"), {"dev": {"theirs": scores}, "test": {"both": scores}}
    )
    sections = render_report()
    assert "both is the only system" in sections["summary"]
    assert "No predictions for this split: theirs." in sections["scores"]
    assert "per_question, dev split" in sections["scores"]
    assert "theirs" not in sections["questions-squad"]


def test_a_track_without_systems_has_no_verdict(project):
    edit_params("kb", systems=[])
    write_json(paths.get_scores_path("kb"), {"test": {"predicate": {}}})
    assert "from facts" not in render_report()["summary"]


def test_bertscore_and_answerability_are_columns_of_the_main_table(project):
    model_scores = {"bertscore": {"f1": 81.25}, "answerability": {"f1": 63.5}}
    systems = {"both": {"per_question": build_scores(20), **model_scores}}
    write_json(paths.get_scores_path("squad"), {"test": systems})
    scores = render_report()["scores"]
    assert "ROUGE-L BERTScore Answerability" in scores
    assert "50.00 81.25 63.50" in scores


def build_breakdown_row(dimension, value, question_count, system="both", split="test"):
    keys = {"split": split, "setup": None, "system": system, "dimension": dimension, "value": value}
    return keys | {"question_count": question_count, "bleu_4": 1.5 * question_count, "rouge_l": 0.0}


def test_a_breakdown_has_the_most_frequent_values_of_the_scored_split():
    rows = [build_breakdown_row("domain", f"d{count}", count) for count in range(1, 10)]
    rows += [build_breakdown_row("domain", "dev only", 99, split="dev")]
    rows += [build_breakdown_row("input_file", "test.json", 45)]
    [breakdown] = build_breakdowns(rows, "test", None)
    assert [row["value"] for row in breakdown.rows] == ["d9", "d8", "d7", "d6", "d5", "d4"]
    assert breakdown.value_count == 9


def test_length_ranges_are_in_numeric_order():
    counts = {"7 to 9 words": 30, "10 to 12 words": 20, "1 to 6 words": 10}
    rows = [build_breakdown_row("question_length", *item) for item in counts.items()]
    [breakdown] = build_breakdowns(rows, "test", None)
    assert [row["question_count"] for row in breakdown.rows] == [10, 30, 20]


def test_a_breakdown_has_a_column_for_each_system(project):
    rows = [
        build_breakdown_row("question_word", "who", 12),
        build_breakdown_row("question_word", "who", 12, "theirs") | {"bleu_4": 7.0},
        build_breakdown_row("question_word", "why", 10),
    ]
    BREAKDOWNS.write(paths.get_breakdown_path("squad"), rows)
    assert "Questions theirs both who 12 7.00 18.00 why 10 – 15.00" in render_report()["scores"]


@pytest.mark.parametrize("is_benchmark", [False, True])
def test_published_rows_stand_only_beside_their_test_set(project, monkeypatch, is_benchmark):
    for name in ("is_du_test_set", "is_simple_questions"):
        monkeypatch.setattr(f"askmill.project.report.{name}", lambda *_: is_benchmark)
    scores = render_report()["scores"]
    assert ("lmqg t5-small Published" in scores) == is_benchmark
    assert ("context_copy Published" in scores) == is_benchmark


def test_published_rows_are_not_beside_the_dev_split():
    scores = {"dev": {"base": {"per_question": build_scores(20)}}}
    published = {"per_question": [{"name": "lmqg", "bleu_4": 19.74}]}
    [table] = build_score_tables(scores, "per_question", published)
    assert (table.split, table.published) == ("dev", [])


def test_dus_test_set_is_recognised_after_ingest_and_only_whole(shared, params):
    files = {"train": ["dev-v1.1.json.gz"], "dev": [], "test": ["du-test-v1.1.json.gz"]}
    examples = ingest_questions(SquadInput(dir=shared / "squad", **files), params.squad.split)[0]
    questions = [row["question"] for row in examples if row["split"] == "test"]
    assert is_du_test_set(reversed(questions))
    assert not is_du_test_set(questions[1:])


def test_simple_questions_is_recognised_only_whole():
    assert is_simple_questions(108_442, ["m.0abc"])
    assert not is_simple_questions(81_297, ["m.0abc"])
    assert not is_simple_questions(108_442, ["Q42"])
