"""docs/experiments.md, run as written."""

import json
import re
import sys

import pandas as pd
import pytest

from askmill.squad.readers import read_records
from tests.declarations import ROOT
from tests.workflow.conftest import Project

pytestmark = pytest.mark.slow

GUIDE = (ROOT / "docs/experiments.md").read_text()
ENVIRONMENT = {
    f"GIT_{role}_{field}": value
    for role in ("AUTHOR", "COMMITTER")
    for field, value in (("NAME", "Test"), ("EMAIL", "test@example.org"))
}


def list_blocks(language):
    return re.findall(rf"```{language}\n(.*?)```", GUIDE, re.DOTALL)


@pytest.fixture(scope="module")
def study(workspace, tmp_path_factory):
    directory = tmp_path_factory.mktemp("guide")
    records = read_records(ROOT / "data/sample/squad/test.json")
    rows = pd.DataFrame(
        {"id": 100 + index, "context": row.passage, "question": row.question, "answer": row.answer}
        for index, row in enumerate(records)
    )
    rows.assign(domain=["law", "art"] * (len(rows) // 2) + ["law"] * (len(rows) % 2)).to_csv(
        directory / "questions.csv", index=False
    )
    theirs = rows[["id"]].assign(prediction=rows.question).iloc[::-1]
    theirs.to_csv(directory / "theirs.csv", index=False)
    script = "\necho NEXT\n".join(list_blocks("sh"))
    outputs = Project(directory, workspace / "site").run("sh", "-ec", script, **ENVIRONMENT)
    return Project(directory / "study", workspace / "site"), outputs.split("NEXT\n")


def test_the_latex_table_has_two_variants_and_the_outside_system(study):
    table = (study[0].directory.parent / "table.tex").read_text()
    assert re.findall(r"^ (\w+) +&", table, re.MULTILINE) == ["System", "base", "both", "theirs"]
    assert re.search(r"theirs +& +100\.00 ", table)


def test_scores_are_grouped_by_the_users_column(study):
    assert re.search(r"by domain\n.*\nlaw +base", study[1][1], re.DOTALL)


def test_a_colleague_gets_the_same_table(study):
    tables = [
        re.search(r"squad: test.*references:\w+", text, re.DOTALL)[0] for text in study[1][2:]
    ]
    assert tables[0] == tables[1]
    assert re.search(r"greedy +decoding\.beams=1 +base", tables[0])
    assert re.search(r"both .* baseline", tables[0])


def test_the_notebook_calls_read_another_experiment(study):
    project = Project(study[0].directory / "notebooks", study[0].site)
    code = (
        list_blocks("python")[0] + "print(len(questions), scores['test']['both']['per_question'])"
    )
    output = project.run(sys.executable, "-c", code)
    assert output.startswith(f"{len(study[0].read_table('squad/predictions/both'))} {{'bleu_1'")
    assert not project.run("git", "status", "--short")


def test_dvcs_tables_fit_a_terminal(study):
    project = study[0]
    for command in ("dvc metrics show", list_blocks("console")[0].strip()):
        output = project.run("sh", "-c", command + " --md")
        assert "squad.test_bleu_4" in output
        assert max(map(len, output.splitlines())) <= 120


def test_a_changed_outside_file_reruns_only_its_join_and_the_scores(study):
    project = study[0]
    (path := project.directory / "theirs.jsonl").write_text("")
    with project.edit_params() as params:
        params["squad"]["outside"]["theirs"] = path.name
    ids = project.read_table("squad/examples").query("split == 'test'").id
    for text in ("Who?", "What?"):
        path.write_text("\n".join(json.dumps({"id": key, "prediction": text}) for key in ids))
        assert project.list_run_stages("repro") == {"squad_outside", "squad_evaluate", "report"}
    assert list(project.read_json("results/squad.json")["dev"]) == ["base", "both"]


def test_a_commit_from_before_the_first_run_has_no_scores(study):
    assert "HEAD~1 has no scores" in study[0].run("askmill", "compare", "HEAD~1", check=False)


def test_all_experiments_are_tested_against_their_commit(study):
    project = Project(study[0].directory.with_name("colleague") / "notebooks", study[0].site)
    output = project.run("askmill", "compare", "--all")
    assert re.search(r"\nHEAD .* baseline.*\ngreedy ", output, re.DOTALL)
