"""What each kind of change runs again."""

import json
import shutil

import pytest

pytestmark = pytest.mark.slow

# Without the run cache, a stage that DVC finds changed is run and never restored.
REPRO = ("repro", "--no-run-cache")


def list_changed_stages(project, *fingerprint_stages):
    """Update the fingerprints, and return the stages whose own dependencies then differ."""
    project.run("dvc", "repro", "--single-item", "fingerprint", *fingerprint_stages)
    status = json.loads(project.run("dvc", "status", "--json").splitlines()[-1])
    names = {name.removesuffix("@on") for name in status}
    return {name for name in names if not name.endswith(("fingerprint", "find_java@java"))}


def select_stages(names, *prefixes):
    return {name for name in names if name.startswith(prefixes)}


def test_comments_and_docstrings_in_every_file_rerun_nothing(project):
    paths = [*project.site.glob("askmill/**/*.py"), *project.directory.glob("stages/*.py")]
    sources = {path: path.read_text() for path in paths}
    try:
        for path, source in sources.items():
            path.write_text("# A comment.\n" + source.replace('"""', '"""Edited. ', 1))
        assert project.list_run_stages(*REPRO) == set()
    finally:
        for path, source in sources.items():
            path.write_text(source)


def test_a_function_body_reruns_the_stages_that_import_it(project):
    stage_file = project.directory / "stages/kb_contexts.py"
    stage_file.write_text(stage_file.read_text().replace("    labels =", "    labels = _ ="))
    assert project.list_run_stages(*REPRO) == {"kb_contexts"}


def test_an_upgrade_of_the_package_reruns_the_stages_whose_code_changed(project):
    with project.edit_library("kb/systems/random_match.py", "    matches =", "    matches = _ ="):
        expected = {"kb_train@predicate-0-select", "kb_generate@predicate-0-select"}
        assert project.list_run_stages(*REPRO) == expected


def test_new_relations_do_not_rerun_base(project):
    with project.edit_params() as params:
        params["squad"].update(relations="all", seeds=[0])
    stages = project.list_run_stages(*REPRO, "squad_generate")
    assert select_stages(stages, "squad_train_seed", "squad_generate_seed") == {
        "squad_train_seed@both-0",
        "squad_generate_seed@both-0",
    }
    assert not select_stages(stages, "squad_ingest", "squad_key_sentences")


@pytest.mark.parametrize(("section", "key"), [("transe", "dimension"), ("network", "decoder_size")])
def test_a_kb_setting_reruns_only_the_systems_that_read_it(project, section, key):
    with project.edit_params() as params:
        params["kb"][section][key] = 8
    stages = project.list_run_stages(*REPRO, "kb_generate")
    assert stages - {f"kb_{section}"} == {
        "kb_train@predicate-0-context_copy",
        "kb_generate@predicate-0-context_copy",
    }


def test_an_added_setup_fold_or_system_runs_only_the_new_runs(project):
    with project.edit_params() as params:
        params["kb"].update(
            setups=["predicate", "object_type"], trained_folds=[0, 1], systems=["select", "bm25"]
        )
    stages = project.list_run_stages(*REPRO, "kb_train")
    assert len(select_stages(stages, "kb_train")) == 7
    assert "kb_train@predicate-0-select" not in stages
    assert project.list_run_stages(*REPRO, "kb_generate@predicate-0-select") == set()


def test_an_added_seed_or_variant_runs_only_the_new_runs(project):
    with project.edit_params() as params:
        params["squad"].update(variants=["base", "mask"], seeds=[0, 2])
    stages = list_changed_stages(project, "squad_fingerprint")
    assert select_stages(stages, "squad_train_seed", "squad_generate_seed") == {
        f"squad_{step}_seed@{run}"
        for step in ("train", "generate")
        for run in ("base-2", "mask-0", "mask-2")
    }


@pytest.mark.parametrize("leaks", [False, True])
def test_an_added_test_file_retrains_only_if_a_training_row_leaks(project, leaks):
    directory = project.directory / "data/sample/squad"
    training_passages = project.read_table("squad/examples").query("split == 'train'").passage
    passage = training_passages.iloc[0] if leaks else "Oss built the mill in Tarvik."
    row = {"context": passage, "question": "Which word is first?", "answer": passage.split()[0]}
    (directory / "more.jsonl").write_text(json.dumps(row))
    with project.edit_params() as params:
        params["squad"]["input"]["test"].append("more.jsonl")
    project.run("dvc", "repro", "squad_fingerprint")
    stages = list_changed_stages(project)
    (directory / "more.jsonl").unlink()
    assert len(select_stages(stages, "squad_train_seed")) == (4 if leaks else 0)
    assert len(select_stages(stages, "squad_generate_seed")) == 4
    assert "squad_evaluate" in stages


def test_the_files_of_a_local_backbone_rerun_its_readers(project, workspace):
    added_file = workspace / "backbone/added_tokens.json"
    added_file.write_text("{}")
    try:
        stages = list_changed_stages(project, "squad_fingerprint", "kb_fingerprint")
    finally:
        added_file.unlink()
    assert stages - {"report"} == {
        "squad_tensors",
        "kb_train@predicate-0-pretrained",
        *(f"squad_train_seed@{variant}-{seed}" for variant in ("base", "both") for seed in (0, 1)),
    }


def test_the_files_of_a_local_parser_rerun_its_readers(project, tmp_path):
    import en_core_web_sm

    parser = shutil.copytree(*en_core_web_sm.__path__, tmp_path / "package")
    [parser] = parser.glob("en_core_web_sm-*")
    with project.edit_params() as params:
        params["parser"]["model"] = str(parser)
    readers = ["squad_key_sentences", "kb_patterns", "kb_examples"]
    project.run("dvc", "repro", *readers)
    assert not list_changed_stages(project) & set(readers)
    (parser / "README.md").write_text("Retrained.")
    assert list_changed_stages(project) >= set(readers)
