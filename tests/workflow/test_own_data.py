"""One track alone, on a user's own files."""

import json
import re

import pandas as pd
import pytest

from tests.declarations import ROOT

pytestmark = pytest.mark.slow

GRAPH = """@prefix : <http://example.org/> .
:Ada_Brenn a :Person ; :birthPlace :Tarvik ; :trade "weaver" .
:Tom_Oss a :Person ; :birthPlace :Velmora .
"""


def test_an_install_from_git_trains_on_a_csv_and_a_clone_is_up_to_date(
    new_project, workspace, tmp_path
):
    rows = pd.json_normalize(
        json.loads((ROOT / "data/sample/squad/test.json").read_text())["data"],
        ["paragraphs", "qas"],
        [["paragraphs", "context"]],
    )
    columns = {"Context": rows["paragraphs.context"], "Question": rows["question"]}
    table = pd.DataFrame(columns | {"Answer": [answers[0]["text"] for answers in rows["answers"]]})
    table.to_csv(tmp_path / "My rows.csv", sep=";", index=False)
    url = f"git+{(workspace / 'source').as_uri()}"
    project = new_project("csv", "--questions", tmp_path / "My rows.csv", requirement=url)
    assert [path.parent.name for path in project.site.glob("*/__init__.py")] == ["askmill"]
    assert "My rows" not in project.run("git", "ls-files")
    assert not re.search("kb_|wiki_", project.run("dvc", "stage", "list", "--name-only"))
    project.commit()
    assert project.list_run_stages("exp", "run", "--temp", "squad_ingest") == {"squad_ingest"}
    project.run(
        "dvc",
        "exp",
        "run",
        "--queue",
        "--name",
        "queued",
        "-S",
        "squad.split.seed=1",
        "squad_ingest",
    )
    project.run("dvc", "exp", "run", "--run-all")
    assert "queued" in project.run("dvc", "exp", "list")
    project.run("dvc", "repro")
    assert project.read_json("results/stages/squad_ingest.json")["kept"] == len(table)
    assert "kb_align" not in (project.directory / "results/report.html").read_text()

    project.run("dvc", "remote", "add", "--default", "storage", tmp_path / "remote")
    project.run("dvc", "push")
    project.commit()
    project.run("git", "clone", ".", tmp_path / "clone")
    clone = type(project)(tmp_path / "clone", project.site)
    clone.run("dvc", "pull")
    assert (clone.directory / "data/input/My rows.csv").exists()
    assert clone.list_run_stages("repro") == set()


def test_a_graph_and_plain_texts_give_contexts_with_no_questions(new_project):
    project = new_project("graph", "--track", "kb")
    (texts := project.directory / "data/input/texts").mkdir(parents=True)
    (texts.parent / "graph.ttl").write_text(GRAPH)
    (texts / "Ada Brenn.txt").write_text("Ada Brenn was a weaver. She was born in Tarvik.")
    (texts / "notes.txt").write_text("Tom Oss was born in Velmora.")
    with project.edit_params() as params:
        files = {"questions": [], "facts": ["graph.ttl"], "entities": ["graph.ttl"]}
        params["kb"].update(input={"dir": "data/input", **files}, wikipedia=str(texts), systems=[])
    assert not any("_train" in stage for stage in project.list_run_stages("repro"))
    contexts = pd.read_parquet(project.directory / "data/processed/kb/predicate_contexts.parquet")
    assert contexts[["predicate", "context", "support"]].values.tolist() == [
        ["http://example.org/birthPlace", "[S] born in [O]", 2],
        ["http://example.org/trade", "[S] trade [O]", 0],
    ]
    assert ">Tom Oss</span> was born" in (project.directory / "results/report.html").read_text()
