"""The whole workflow, through DVC."""

import shutil

import pandas as pd
import pytest

from tests import tiny
from tests.declarations import ROOT

pytestmark = pytest.mark.slow


def test_both_tracks_reach_scores_and_curves(project):
    assert "bleu_4_sd" in project.read_json("results/squad.json")["test"]["both"]["by_sentence"]
    assert (
        project.read_json("results/kb.json")["test"]["predicate"]["context_copy"]["restored"][
            "bleu_1"
        ]
        > 20
    )
    contexts = pd.read_parquet(project.directory / "data/processed/kb/predicate_contexts.parquet")
    assert (
        contexts.set_index("predicate").context["people.person.place_of_birth"] == "[S] born in [O]"
    )
    metrics = project.run("dvc", "metrics", "show")
    assert "kb.test_bleu_4" in metrics
    assert max(map(len, metrics.splitlines())) <= 120
    assert "dev_loss" in project.run("dvc", "plots", "show", "--json")


def test_a_second_run_does_nothing_whatever_the_worker_count(project):
    for cache in list(project.directory.rglob("__pycache__")):
        shutil.rmtree(cache)
    assert project.list_run_stages("repro", ASKMILL_WORKERS="3") == set()


def test_an_experiment_drops_a_variant_and_shows_its_params(project):
    project.run("dvc", "exp", "run", "-S", "squad.variants=[base]", "-S", "squad.relations=nominal")
    assert "squad_train@both" not in (project.directory / "results/report.html").read_text()
    assert list(project.read_json("results/squad.json")["test"]) == ["base"]
    output = project.run("dvc", "exp", "show", "--csv")
    assert ",nominal," in output
    assert ",core," in output


def test_prophetnet_runs_with_the_papers_settings(project, tmp_path):
    letters = [prefix + letter for prefix in ("", "##") for letter in "etaoinshrdlucmwf?"]
    tiny.save_prophetnet(tmp_path, letters)
    changes = {
        "backbone": tmp_path,
        "max_tokens": 64,
        "prompt": "plain",
        "variants": "[both]",
        "seeds": "[0]",
        "freeze_embeddings": "false",
        "structure.localness_layers": "[0]",
        "structure.mask_sum": "plain",
        "training.label_smoothing": 0.1,
        "training.dropout": 0.1,
    }
    options = [f"--set-param=squad.{key}={value}" for key, value in changes.items()]
    assert "squad_evaluate" in project.list_run_stages("exp", "run", *options, "squad_evaluate")
    assert not (project.directory / "results/report.html").exists()
    assert project.read_json("models/squad/both/seed-0/config.json")["model_type"] == "prophetnet"


def test_a_temporary_run_reads_input_by_an_awkward_absolute_path(project, tmp_path):
    directory = shutil.copytree(ROOT / "data/sample/squad", tmp_path / "my data" / "Ann's set (v2)")
    change = f'squad.input.dir="{directory}"'
    assert project.list_run_stages("exp", "run", "--temp", "-S", change, "squad_ingest") == {
        "squad_ingest"
    }


def test_a_malformed_file_stops_its_stage_and_leaves_no_table(project):
    with (project.directory / "data/sample/kb/facts.txt").open("a") as facts:
        facts.write("m.a only\n")
    assert "facts.txt, line 241" in project.run("dvc", "repro", "kb_ingest", check=False)
    assert not list((project.directory / "data/processed/kb").glob("*facts*"))


def test_two_processes_train_as_one_does(project):
    def read_curve():
        return pd.DataFrame(project.read_json("results/seeds/training/both/seed-0.json")["curve"])

    expected = read_curve()
    project.run(
        "dvc",
        "repro",
        "--force",
        "--single-item",
        "squad_train_seed@both-0",
        ASKMILL_TRAIN_PROCESSES="2",
    )
    pd.testing.assert_frame_equal(read_curve(), expected, rtol=2e-3)
    assert not list((project.directory / ".resume").iterdir())


def test_a_queued_experiment_runs_the_code_that_was_queued(project):
    module = project.directory / "stages/squad_triples.py"
    committed = module.read_text()
    module.write_text(committed.replace("params.squad.relations", '"all"'))
    project.run("dvc", "exp", "run", "--queue", "--name", "queued", "squad_triples")
    module.write_text("raise SystemExit('edited after queueing')\n")
    project.run("dvc", "exp", "run", "--run-all")
    module.write_text(committed)
    project.run("dvc", "exp", "apply", "queued")
    relations = set(
        pd.read_parquet(project.directory / "data/processed/squad/triples.parquet").relation
    )
    assert "det" in relations
