"""`askmill init`, `askmill profile`, and the checks that every stage runs."""

import errno
import os
import shutil
import subprocess
import sys
from collections import Counter
from importlib.metadata import version
from pathlib import Path

import pytest

from askmill.cli.main import main
from askmill.config.params import load_params, read_yaml
from askmill.config.profiles import write_yaml
from askmill.io.files import write_atomically
from askmill.project.fingerprints import RunInputs, write_stage_fingerprints
from askmill.project.scaffold import create_project
from askmill.project.stage import create_state_directory, run_stage
from askmill.runtime import fingerprints
from askmill.runtime.counts import Counts
from tests.declarations import ROOT

PARAMS = Path("params.yaml")
TRANSE_METRICS = Path("results/stages/kb_transe.json")


@pytest.fixture
def project(tmp_path, monkeypatch):
    create_project(tmp_path / "project", None, None)
    monkeypatch.chdir(tmp_path / "project")


@pytest.fixture
def run_as_stage(project, monkeypatch):
    """Run `action` as the body of the stage that `command` names, with an editable library."""
    library = shutil.copytree(fingerprints.LIBRARY, Path("pipeline/askmill").absolute())
    monkeypatch.setattr(fingerprints, "LIBRARY", library)

    def run_action(command, action):
        def stage(*_):
            action()
            return Counts()

        monkeypatch.setattr(sys, "argv", command.split())
        is_run = command.startswith("kb_generate")
        run_stage(stage, (lambda *_: RunInputs(["kb.seed"])) if is_run else None)

    return run_action


def set_param(dotted_key, value, path=PARAMS):
    *sections, key = dotted_key.split(".")
    section = document = read_yaml(path)
    for name in sections:
        section = section[name]
    section[key] = value
    write_yaml(document, path)


def append_line(name, line="EDITED = True"):
    with Path(name).open("a") as file:
        file.write(f"{line}\n")


def test_a_profile_refuses_to_overwrite_edits_and_lists_only_them(project):
    set_param("kb.seed", 7)
    edited = PARAMS.read_text()
    with pytest.raises(SystemExit, match=r"params.yaml:\n  kb.seed: 7 -> 0\nCopy"):
        main(["profile", "reduced"])
    assert PARAMS.read_text() == edited
    main(["profile", "reduced", "--force"])
    assert read_yaml(PARAMS)["kb"]["seed"] == 0


def test_switching_or_editing_profiles_is_not_an_edit_of_params(project):
    for name in ("reduced", "paper", "reduced"):
        main(["profile", name])
    set_param("kb.transe.dimension", 50, Path("profiles/reduced.yaml"))
    main(["profile", "reduced"])
    assert read_yaml(PARAMS)["kb"]["transe"]["dimension"] == 50


@pytest.mark.parametrize("name", ["new/project", "."])
def test_init_on_a_full_disk_leaves_nothing_behind(tmp_path, monkeypatch, name):
    copy_file, copied = shutil.copyfile, []

    def copy_until_full(source, destination, **_):
        if len(copied) == 20:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
        copied.append(copy_file(source, destination))

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(shutil, "copyfile", copy_until_full)
    with pytest.raises(SystemExit, match=r"was not created.*No space left on device. Free some"):
        main(["init", name])
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(("code", "mentions_disk"), [(errno.EACCES, False), (errno.ENOSPC, True)])
def test_only_a_full_disk_is_reported_as_one(run_as_stage, code, mentions_disk):
    def fail():
        raise OSError(code, os.strerror(code), "models")

    with pytest.raises(SystemExit, match=os.strerror(code)) as exit_info:
        run_as_stage("kb_transe", fail)
    assert ("disk" in str(exit_info.value)) == mentions_disk


@pytest.mark.parametrize(
    ("command", "edit", "cause"),
    [
        ("kb_transe", lambda: set_param("kb.transe.dimension", 8), "kb.transe.dimension"),
        ("kb_transe", lambda: append_line("pipeline/askmill/kb/systems/transe.py"), "transe"),
        ("kb_ingest", lambda: append_line("data/sample/kb/facts.txt"), "facts.txt"),
        ("kb_ingest", lambda: append_line("data/sample/kb/new.txt"), "new.txt"),
        ("wiki_extract", lambda: Path("data/sample/wikipedia.xml").unlink(), "wikipedia.xml"),
        ("kb_generate predicate 0 select", lambda: set_param("kb.seed", 1), "kb.seed"),
    ],
)
def test_a_stage_fails_if_its_input_changes_while_it_runs(run_as_stage, command, edit, cause):
    with pytest.raises(SystemExit, match=f"{cause} changed while the stage ran"):
        run_as_stage(command, edit)
    assert not Path("results").exists()


@pytest.mark.parametrize(
    "edit",
    [
        lambda: set_param("kb.training.epochs", 1),
        lambda: append_line("pipeline/askmill/kb/systems/transe.py", "# A comment."),
        lambda: append_line("pipeline/askmill/kb/dataset/folds.py"),
    ],
)
def test_a_stage_ignores_changes_that_dvc_ignores(run_as_stage, edit):
    run_as_stage("kb_transe", edit)
    assert TRANSE_METRICS.exists()


@pytest.mark.parametrize(
    ("edit", "is_reused"),
    [
        (lambda: append_line("pipeline/askmill/kb/sources/ingest.py", "# A comment."), True),
        (lambda: append_line("pipeline/askmill/kb/systems/transe.py"), True),
        (lambda: set_param("kb.seed", 1), True),
        (lambda: append_line("pipeline/askmill/kb/sources/ingest.py"), False),
        (lambda: set_param("kb.input.facts", []), False),
        (lambda: append_line("data/sample/kb/facts.txt"), False),
    ],
)
def test_resume_state_is_reused_only_for_the_same_inputs(run_as_stage, edit, is_reused):
    def write_shard_and_interrupt():
        (create_state_directory() / "shard").touch()
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        run_as_stage("kb_ingest", write_shard_and_interrupt)
    edit()
    shards = []
    run_as_stage("kb_ingest", lambda: shards.extend(Path(".resume").rglob("shard")))
    assert bool(shards) == is_reused
    assert not list(Path(".resume").iterdir())


def test_a_stage_updates_a_fingerprint_that_predates_an_edit(run_as_stage):
    path = Path("data/fingerprints/stages/kb_transe.json")
    run_as_stage("kb_transe", lambda: None)
    outdated = path.read_text()
    append_line("stages/kb_transe.py")
    run_as_stage("kb_transe", lambda: None)
    assert path.read_text() != outdated


@pytest.mark.parametrize(
    ("stage", "key", "value"),
    [
        ("squad_ingest", "squad.input.test", ["../../outside.txt"]),
        ("kb_entities", "kb.input.entities", ["../../outside.txt"]),
        ("kb_fingerprint", "kb.word_vectors.file", "../../outside.txt"),
    ],
)
def test_an_input_file_outside_its_directory_is_fingerprinted(project, stage, key, value):
    set_param(key, value)
    contents = []
    for _ in range(2):
        append_line("data/outside.txt")
        write_stage_fingerprints(load_params(PARAMS))
        contents.append(Path(f"data/fingerprints/stages/{stage}.json").read_text())
    assert contents[0] != contents[1]


def test_a_track_that_is_switched_on_by_hand_needs_a_second_run(run_as_stage):
    switches = Path(".tracks.yaml")
    main(["profile", "squad"])
    assert read_yaml(switches)["tracks"] == {"squad": ["on"], "kb": []}
    set_param("kb.input.facts", ["facts.txt"])
    with pytest.raises(SystemExit, match="switches on the kb track"):
        run_as_stage("kb_transe", lambda: None)
    assert read_yaml(switches)["tracks"] == {"squad": ["on"], "kb": ["on"]}
    run_as_stage("kb_transe", lambda: None)


def test_a_new_project_is_thin_and_pins_the_library(project):
    assert sum(len(path.read_text().splitlines()) for path in Path().rglob("*.py")) < 1500
    assert Path("requirements.txt").read_text() == f"askmill=={version('askmill')}\n"
    assert "dvc repro" in Path("README.md").read_text()


def test_a_second_process_waits_for_the_first_to_exit(project):
    script = """
import sys
from askmill.project.stage import run_stage

def block_until_stdin_closes(_):
    print("started", flush=True)
    sys.stdin.read()

sys.argv = ["kb_transe"]
run_stage(block_until_stdin_closes)
"""

    def start_stage():
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
        environment = os.environ | {"PYTHONPATH": str(ROOT / "pipeline")}
        return subprocess.Popen([sys.executable, "-c", script], env=environment, text=True, **pipes)

    with start_stage() as first:
        assert first.stdout.readline() == "started\n"
        with start_stage() as second:
            assert "waiting for another process" in second.stdout.readline()
            first.kill()
            assert second.stdout.readline() == "started\n"


def test_dvc_checkout_restores_an_output_that_was_edited_in_place(tmp_path):
    (tmp_path / ".dvc").mkdir()
    shutil.copy(ROOT / ".dvc/config", tmp_path / ".dvc")
    (tmp_path / "dvc.yaml").write_text("stages: {one: {cmd: echo original > out, outs: [out]}}")
    dvc = [sys.executable, "-m", "dvc"]
    for command in (["git", "init"], [*dvc, "repro"]):
        subprocess.run(command, cwd=tmp_path, check=True)
    (tmp_path / "out").chmod(0o644)
    (tmp_path / "out").write_text("edited\n")
    subprocess.run([*dvc, "checkout", "--force"], cwd=tmp_path, check=True)
    assert (tmp_path / "out").read_text() == "original\n"


def test_an_atomic_file_never_replaces_a_directory(tmp_path):
    (tmp_path / "set.parquet/part").mkdir(parents=True)
    with pytest.raises(IsADirectoryError), write_atomically(tmp_path / "set.parquet") as temp_path:
        temp_path.touch()
    assert (tmp_path / "set.parquet/part").exists()


@pytest.mark.parametrize("counts", [Counts(3, 1, Counter(a=1)), Counts(3, 4, Counter(a=-1))])
def test_counts_that_do_not_add_up_are_not_published(counts):
    with pytest.raises(ValueError, match="read must equal kept plus rejected"):
        counts.build_metrics()
