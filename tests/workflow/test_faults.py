"""Stages that are killed, find the disk full, or run on other workers give the same output."""

import json
import os
import random
import shutil
import signal
import subprocess
import sys
import time
from contextlib import ExitStack
from pathlib import Path

import pandas as pd
import pytest
from distributed import Client
from transformers import AutoModelForSeq2SeqLM

pytestmark = pytest.mark.slow

KILL_COUNT = int(os.environ.get("KILLS", "2"))
SHARDED = {
    "squad_key_sentences": "data/processed/squad/key_sentences.parquet",
    "kb_entities": "data/processed/kb/entities.parquet",
    "wiki_extract": "data/processed/kb/articles.parquet",
    "kb_align": "data/processed/kb/alignments.parquet",
    "kb_patterns": "data/processed/kb/patterns.parquet",
}
TRAINING = {
    "squad_train_seed both 0": "models/squad/both/seed-0",
    "kb_transe": "models/kb/transe",
    "kb_train predicate 0 context_copy": "models/kb/predicate-0-context_copy",
}
OUTPUTS = SHARDED | TRAINING
STAGES_WITHOUT_TORCH = """squad_ingest squad_triples squad_evaluate kb_ingest kb_entities
wiki_extract kb_align kb_contexts kb_types kb_folds kb_evaluate""".split()


def build_command(stage, **settings):
    script = Path(__file__).with_name("watched_stage.py")
    return ["python", script, json.dumps(settings), *stage.split()]


def run_watched(project, stage, settings=None, **environment):
    output = project.run(*build_command(stage, **settings or {}), **environment)
    return json.loads(output.splitlines()[-1]) | {"output": output}


def read_content(path):
    if path.is_file():
        return pd.read_parquet(path).to_json()
    files = (file for file in path.rglob("*") if file.is_file())
    return {file.relative_to(path): file.read_bytes() for file in files}


def pop_output(path):
    """Delete an output, as DVC does before it runs a stage, and return what it content."""
    content = read_content(path)
    shutil.rmtree(path) if path.is_dir() else path.unlink()
    return content


@pytest.mark.parametrize("stage", OUTPUTS)
def test_a_stage_killed_at_random_points_resumes_to_the_same_output(project, stage):
    output = project.directory / OUTPUTS[stage]
    expected = pop_output(output)
    changes = run_watched(project, stage)["changes"]
    assert pop_output(output) == expected
    # The middle always leaves state to resume from.
    for point in [
        changes // 4,
        *random.Random(stage).sample(range(1, changes + 1), KILL_COUNT - 1),
    ]:
        project.run(*build_command(stage, kill_at=point), check=False)
        assert not output.exists() or pop_output(output) == expected
        output_text = run_watched(project, stage)["output"]
        assert pop_output(output) == expected
        assert "Resuming" in output_text or point != changes // 4
        assert not list((project.directory / ".resume").iterdir())


@pytest.mark.parametrize("stage", [*OUTPUTS, "kb_ingest"])
def test_a_full_disk_stops_a_stage_with_advice_and_the_next_run_recovers(project, stage):
    output = project.directory / OUTPUTS.get(stage, "data/processed/kb/facts.parquet")
    expected = pop_output(output)
    output_text = project.run(*build_command(stage, max_file_bytes=2000), check=False)
    assert "Free some disk space" in output_text
    assert "Traceback" not in output_text
    assert not output.exists()
    run_watched(project, stage)
    assert read_content(output) == expected


def test_dvc_resumes_after_its_process_group_is_killed(project):
    killed = project.directory / "models/squad/both/seed-1"
    expected = read_content(killed)
    with project.edit_params() as params:
        params["squad"]["training"]["patience"] += 1  # which one epoch does not reach
    with project.start("dvc", "repro", "squad_train@both") as process:
        while process.poll() is None and killed.exists():
            time.sleep(0.01)
        os.killpg(process.pid, signal.SIGKILL)
    assert not killed.exists()
    assert "squad_train_seed@both-1" in project.list_run_stages("repro", "squad_train@both")
    assert read_content(killed) == expected


def test_a_checkpoint_is_not_reused_after_a_code_edit(project):
    project.run(*build_command("kb_transe", kill_at=6), check=False)
    assert list((project.directory / ".resume").rglob("checkpoint.pt"))
    with project.edit_library("kb/systems/transe.py", "< 0.5", "< 0.4"):
        assert "Resuming" not in run_watched(project, "kb_transe")["output"]


@pytest.mark.parametrize("stage", SHARDED)
def test_three_workers_give_the_tables_of_one(project, stage):
    expected = pop_output(project.directory / SHARDED[stage])
    run_watched(project, stage, ASKMILL_WORKERS="3")
    assert read_content(project.directory / SHARDED[stage]) == expected


@pytest.fixture
def cluster(project, tmp_path):
    """A real scheduler on loopback, and a way to bring its workers up to two."""
    file = tmp_path / "scheduler.json"
    common = ["--host", "127.0.0.1", "--scheduler-file", file, "--dashboard-address", "127.0.0.1:0"]
    environment = os.environ | {"PYTHONPATH": str(project.site)}
    with ExitStack() as stack:

        def start_dask(*role):
            command = [sys.executable, "-m", "dask", *role, *common, "--no-dashboard"]
            process = stack.enter_context(subprocess.Popen(command, env=environment))
            stack.callback(process.kill)
            return process

        def add_worker(total):
            worker = start_dask("worker", "--nthreads", "1", "--no-nanny")
            client.wait_for_workers(total, timeout=120)
            return worker

        start_dask("scheduler", "--port", "0")
        client = stack.enter_context(Client(scheduler_file=file, timeout=120))
        yield client.scheduler.address, add_worker


def test_a_cluster_gives_the_local_tables_also_when_a_worker_is_killed(project, cluster):
    address, add_worker = cluster
    add_worker(1)
    for stage, table in SHARDED.items():
        expected, target_worker = pop_output(project.directory / table), add_worker(2)
        run_watched(
            project,
            stage,
            {"kill_at": 3, "target_pid": target_worker.pid},
            ASKMILL_SCHEDULER=address,
        )
        assert target_worker.wait(5) == -signal.SIGKILL
        assert read_content(project.directory / table) == expected

    with project.edit_library("errors.py", "class ", "# A comment.\nclass "):
        run_watched(project, "wiki_extract", ASKMILL_SCHEDULER=address)
    with project.edit_library("errors.py", "class ", "EDITED = True\nclass "):
        output = project.run(*build_command("wiki_extract"), check=False, ASKMILL_SCHEDULER=address)
    assert "worker's code differs" in output


@pytest.mark.parametrize("stage", STAGES_WITHOUT_TORCH)
def test_a_data_stage_imports_only_fingerprinted_modules_and_no_model_library(project, stage):
    modules = set(run_watched(project, stage)["modules"])
    own_modules = {name for name in modules if name.startswith(("askmill.", "stages."))}
    assert "askmill.project.stage" in own_modules
    assert own_modules <= set(project.read_json(f"data/fingerprints/stages/{stage}.json"))
    assert not modules & {"torch", "transformers", "spacy", "stanza"}


def test_parsing_with_spacy_does_not_import_torch(project):
    modules = run_watched(project, "squad_key_sentences")["modules"]
    assert "spacy" in modules
    assert "torch" not in modules


def test_nothing_is_sent_anywhere_once_the_backbone_is_cached(project):
    with project.edit_params() as params:
        params["squad"].update(backbone="google-t5/t5-small", seeds=[0])
        params["squad"]["training"]["epochs"] = 0.01
    AutoModelForSeq2SeqLM.from_pretrained("google-t5/t5-small")
    for stage in (
        "squad_key_sentences",
        "squad_tensors",
        "squad_train_seed base 0",
        "squad_generate_seed base 0",
    ):
        assert run_watched(project, stage)["hosts"] == []
    analytics = "import dvc.analytics; print(dvc.analytics.is_enabled())"
    assert project.run("python", "-c", analytics, DVC_NO_ANALYTICS="", DVC_TEST="") == "False\n"
