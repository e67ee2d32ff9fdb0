import csv
import hashlib
import io
import json
import shutil
from contextlib import contextmanager

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from askmill.cli.main import main
from askmill.cli.printing import print_questions
from askmill.config.profiles import write_yaml
from askmill.experiments import comparison, snapshots
from askmill.experiments.formats import (
    Layout,
    format_csv,
    format_latex,
    format_markdown,
    format_text,
)
from askmill.kb import evaluation as kb_evaluation
from askmill.kb import predictions as kb_predictions
from askmill.kb import tables as kb
from askmill.scoring import metrics
from askmill.squad import evaluation
from askmill.squad.tables import EXAMPLES, PREDICTIONS
from tests.declarations import ROOT

QUESTIONS = [f"Who built the mill number {index} in Tarvik?" for index in range(30)]


def write_run(directory, params, track, results):
    """Write the scores, and the params and dvc.lock that a run leaves."""
    (path := directory / f"results/{track}.json").parent.mkdir(parents=True)
    path.write_text(json.dumps(results))
    output = {"path": f"results/{track}.json", "md5": hashlib.md5(path.read_bytes()).hexdigest()}
    stages = {
        f"{track}_evaluate@on": {"outs": [output]},
        f"{track}_fingerprint@on": {"params": {"params.yaml": {track: params[track]}}},
    }
    write_yaml({"stages": stages}, directory / "dvc.lock")
    write_yaml(params, directory / "params.yaml")


@pytest.fixture
def run_compare(tmp_path, monkeypatch, capsys):
    """Each directory of `tmp_path` stands for an experiment."""
    monkeypatch.setattr(metrics, "start_meteor", lambda _: None)
    open_snapshot = contextmanager(lambda name: (yield snapshots.Snapshot(name, tmp_path / name)))
    monkeypatch.setattr(comparison, "open_snapshot", open_snapshot)

    def run(*arguments):
        main(["compare", *arguments])
        return capsys.readouterr().out

    return run


@pytest.fixture
def write_experiment(tmp_path, params, run_compare):
    def write(name, correct_counts, questions=QUESTIONS, splits=("test",), **changes):
        examples = [
            dict.fromkeys(EXAMPLES.schema.names)
            | {"id": text, "question": text, "passage": "p", "split": splits[0]}
            for text in questions
        ]
        tables = tmp_path / name / "data/processed"
        EXAMPLES.write(EXAMPLES.get_path(tables), examples)
        predictions = {
            system: [
                {"id": text, "seed": 0, "prediction": text if index < count else "Who is it?"}
                for index, text in enumerate(questions)
            ]
            for system, count in correct_counts.items()
        }
        for system, rows in predictions.items():
            PREDICTIONS.write(PREDICTIONS.get_path(tables, system), rows)
        runs = evaluation.build_runs(examples, evaluation.align_questions(examples, predictions))
        scores = evaluation.evaluate_systems(examples, {text: text for text in questions}, runs)
        values = params.model_dump(mode="json")
        values["squad"] |= changes
        write_run(tmp_path / name, values, "squad", dict.fromkeys(splits, scores))
        return scores

    return write


def read_records(output):
    return {f"{r['experiment']}:{r['system']}": r for r in csv.DictReader(io.StringIO(output))}


def test_experiments_are_tested_against_the_chosen_baseline(write_experiment, run_compare):
    stored = write_experiment("a", {"both": 25, "base": 10})["both"]["per_question"]
    write_experiment("b", {"both": 24}, QUESTIONS, relations="nominal")
    records = read_records(run_compare("a", "b", "--format", "csv"))
    assert float(records["a:both"]["bleu_4_gain_low"]) == stored["bleu_4_gain_low"]
    assert records["a:both"]["signature"] == stored["signature"]
    assert float(records["b:both"]["p_value"]) < 0.01
    assert [name for name in records["b:both"] if "." in name] == ["squad.relations"]
    records = read_records(run_compare("a", "b", "--format", "csv", "--baseline", "a:both"))
    assert float(records["b:both"]["p_value"]) > 0.2
    assert "relations=nominal" in run_compare("a", "b")


def test_runs_on_different_rows_are_not_paired(write_experiment, run_compare):
    write_experiment("a", {"base": 10})
    write_experiment("b", {"base": 20}, QUESTIONS[5:])
    assert "test rows differ (25 and 30 rows, 25 of them shared)" in run_compare("a", "b")
    assert run_compare("a", "b").count("|references:") == 2
    assert not read_records(run_compare("a", "b", "--format", "csv"))["b:base"]["p_value"]


def test_the_params_are_those_of_the_run_and_not_a_later_edit(
    tmp_path, write_experiment, run_compare, caplog
):
    for name in "ab":
        write_experiment(name, {"base": 10})
    path = tmp_path / "b/params.yaml"
    path.write_text(path.read_text().replace("relations: core", "relations: all"))
    assert "relations" not in run_compare("a", "b")
    assert "b: squad.relations changed after the last run" in caplog.text


@pytest.mark.parametrize(
    ("path", "message"),
    [
        ("data/processed/squad/predictions/base.parquet", "is older than its tables"),
        ("results/squad.json", "is not the file that dvc.lock records"),
    ],
)
def test_outdated_scores_are_refused(tmp_path, write_experiment, run_compare, path, message):
    write_experiment("a", {"base": 10})
    write_experiment("b", {"base": 20})
    shutil.copy(tmp_path / "b" / path, tmp_path / "a" / path)
    for options in ([], ["--by", "title"]):
        with pytest.raises(SystemExit, match=message):
            run_compare("a", *options)


def test_scores_are_refused_once_a_seed_is_decoded_again(tmp_path, write_experiment, run_compare):
    write_experiment("a", {"base": 10})
    rows = [{"id": text, "seed": 0, "prediction": text} for text in QUESTIONS]
    PREDICTIONS.write(tmp_path / "a/results/seeds/predictions/base/seed-0.parquet", rows)
    with pytest.raises(SystemExit, match="is older than its tables"):
        run_compare("a")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["a", "--baseline", "nope"], "matches none of a:base"),
        (["a", "b"], "a has test; b has dev"),
        (["a", "--track", "kb"], "a has no kb scores"),
    ],
)
def test_an_impossible_comparison_names_its_cause(
    write_experiment, run_compare, arguments, message
):
    write_experiment("a", {"base": 10})
    write_experiment("b", {"base": 10}, splits=("dev",))
    with pytest.raises(SystemExit, match=message):
        run_compare(*arguments)


def test_kb_systems_are_tested_from_a_releases_tables(tmp_path, params, run_compare):
    tables = shutil.copytree(ROOT / "tests/releases/0.3.0/tables", tmp_path / "a/data/processed")
    folds = [kb_predictions.read_predictions(tables, "predicate", 0, ["bm25", "select"])]
    examples = {row["id"]: row for row in kb.EXAMPLES.read(kb.EXAMPLES.get_path(tables))}
    scores = kb_evaluation.evaluate_folds(folds, examples, "predicate", "test")
    write_run(tmp_path / "a", params.model_dump(mode="json"), "kb", {"test": {"predicate": scores}})
    record = read_records(run_compare("a", "--format", "csv"))["a:bm25"]
    assert record["baseline"] == "a:select"
    assert float(record["p_value"]) == scores["bm25"]["restored"]["p_value"]


@settings(max_examples=40)
@given(st.lists(st.lists(st.text("ab =.\n", max_size=150), min_size=3, max_size=3), min_size=1))
def test_a_table_is_at_most_120_columns_wide(rows):
    numbers = dict.fromkeys(["BLEU-4", "95% CI", "METEOR", "ROUGE-L", "Gain"], "20.00 ± 1.00")
    cells = [dict(zip(["Experiment", "Params", "System"], r, strict=True)) | numbers for r in rows]
    output = format_text([Layout("t", cells, 3, ["note " * 60], [])])
    assert max(map(len, output.splitlines())) <= 120


def test_a_users_text_stays_text_in_each_format():
    text = "=a|b_c\\input{x}\x1b<i>&"
    layouts = [Layout("t", [{"Value": text}], 1, [], [{"value": text, "gain": -1.5}])]
    assert "\x1b" not in format_text(layouts)
    assert r"=a\|b_c\\input{x}\<i\>\&" in format_markdown(layouts)
    assert r"=a\textbar{}b\_c\textbackslash{}input\{x\}\ensuremath{<}" in format_latex(layouts)
    assert format_csv(layouts).endswith(f"'{text},-1.5")


@pytest.mark.parametrize("text", ["1,846", "1,846.50", "False", "007"])
def test_a_cell_that_looks_like_a_value_is_printed_unchanged(capsys, text):
    assert format_text([Layout("t", [{"Value": text}], 1, [], [])]).endswith(f"\n{text}")
    print_questions([{"question": "Which?", "answer": text}])
    assert capsys.readouterr().out.split()[-1] == text
