"""Which systems and examples `askmill sheet` puts in a sheet."""

import json
from pathlib import Path

import pytest

from askmill.cli.main import main
from askmill.kb import tables as kb
from askmill.project.tables import get_table_path, read_table, write_table
from askmill.squad import tables as squad
from tests.report.project import create_project, edit_params, edit_rows, write_outside_system


@pytest.fixture(autouse=True)
def project(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    create_project()


def export_items(track):
    main(["sheet", track, "sheet.csv", "--count", "1000"])
    return [*json.loads(Path("sheet.key.json").read_text())["items"].values()]


def read_kb_test_predictions():
    rows = kb.PREDICTIONS.read(get_table_path(kb.PREDICTIONS, "predicate-0-select"))
    return [row for row in rows if row["split"] == "test"]


def test_an_outside_system_is_rated_whatever_the_first_seed_is():
    rows = squad.PREDICTIONS.read(get_table_path(squad.PREDICTIONS, "both"))
    write_table(squad.PREDICTIONS, [row | {"seed": 7} for row in rows], "both")
    edit_params("squad", seeds=[7])
    assert (
        sorted(item["system"] for item in export_items("squad")) == ["both"] * 22 + ["theirs"] * 22
    )


def test_an_outside_kb_system_is_rated():
    run = {"system": "theirs", "setup": "predicate", "fold": 0}
    write_table(kb.OUTSIDE, [row | run for row in read_kb_test_predictions()])
    edit_params("kb", outside={"theirs": "theirs.csv"})
    assert {item["system"] for item in export_items("kb")} == {"select", "context_copy", "theirs"}


def test_a_system_without_test_predictions_is_left_out_with_a_message(capsys):
    write_outside_system("dev")
    assert [item["system"] for item in export_items("squad")] == ["both"] * 22
    assert "Left out the system theirs" in capsys.readouterr().out


def test_facts_with_an_unnamed_answer_or_subject_are_left_out_and_counted(capsys):
    test_ids = {row["id"] for row in read_kb_test_predictions()}
    examples = [row for row in read_table(kb.EXAMPLES) if row["id"] in test_ids]
    subject, object_ = examples[0]["subject"], examples[-1]["object"]
    edit_rows(kb.ENTITIES, lambda row: row | {"name": None} if row["entity"] == subject else row)
    # Every subject's name equals its id, as in a user's graph whose ids are names.
    edit_rows(kb.EXAMPLES, lambda row: row | {"subject_name": row["subject"]})
    edit_rows(kb.EXAMPLES, lambda r: r | {"object_name": None} if r["object"] == object_ else r)
    named_ids = {r["id"] for r in examples if r["subject"] != subject and r["object"] != object_}
    assert {item["id"] for item in export_items("kb")} == named_ids
    assert f"Left out {96 - len(named_ids)} of 96 facts" in capsys.readouterr().out
