"""What users open and run once `dvc repro` is done."""

import ast
import csv
import json
import sys

import duckdb
import nbformat
import pyarrow.parquet as pq
import pytest

from tests.report.browser import open_page

pytestmark = pytest.mark.slow


@pytest.fixture
def page(reproduced):
    with open_page(reproduced.directory / "results/report.html") as page:
        yield page


def test_the_report_shows_each_part_and_searches_and_keeps_markup_as_text(page, reproduced):
    bleu = reproduced.read_json("results/kb.json")["test"]["predicate"]["select"]["restored"][
        "bleu_4"
    ]
    assert f"{bleu:.2f}" in page.inner_text("#scores")
    assert page.locator("#summary article").count() == 2
    assert "the mean of 2 seeds" in page.inner_text("#scores")
    assert "question word" in page.inner_text("#scores .breakdowns")
    assert page.locator("#scores .published").count() == 0
    assert "data/sample/squad" in page.inner_text("#data")
    assert "other relation" in page.inner_text("#stages")
    for part in ("#curves polyline", ".arcs path", ".mask .open", ".gaussian polyline"):
        assert page.locator(part).count() > 1, part

    page.fill("#contexts input", "PLACE_OF_BIRTH")
    page.click("#contexts tr:visible summary")
    assert page.locator("#contexts tbody tr:visible").count() == 1
    assert "born in" in page.inner_text("#contexts details[open] p")

    page.fill("#questions-squad input", "onerror")
    assert "</script><img src=x" in page.inner_text("#questions-squad tbody tr:visible")
    assert (page.title(), page.locator("img").count()) == ("Askmill report", 0)


@pytest.mark.parametrize(("track", "tensor"), [("squad", "syntactic_mask"), ("kb", "copy_mask")])
def test_a_notebook_runs_every_cell_and_builds_a_batch(reproduced, track, tensor, tmp_path):
    executed = tmp_path / "executed.ipynb"
    command = [sys.executable, "-m", "jupyter", "execute", f"--output={executed}"]
    reproduced.run(*command, f"notebooks/{track}.ipynb")
    cells = [cell for cell in nbformat.read(executed, 4).cells if cell.cell_type == "code"]
    assert all(cell.execution_count for cell in cells)
    [loader_cell] = [cell for cell in cells if "DataLoader(" in cell.source]
    shapes = ast.literal_eval(loader_cell.outputs[-1].data["text/plain"])
    assert {shape[0] for shape in shapes.values()} == {8}
    token_count = shapes["input_ids" if track == "squad" else "question_copy"][1]
    assert set(shapes[tensor][1:]) == {token_count}


def test_duckdb_and_datasets_open_every_table(reproduced, tmp_path):
    import datasets

    files = sorted((reproduced.directory / "data/processed").rglob("*.parquet"))
    assert len(files) > 20
    for file in files:
        rows = pq.read_metadata(file).num_rows
        assert len(duckdb.read_parquet(str(file)).fetchall()) == rows
        if rows:  # datasets refuses any file with no rows
            assert len(datasets.Dataset.from_parquet(str(file), cache_dir=str(tmp_path))) == rows


def test_a_fact_is_asked_about_by_id(reproduced, tmp_path):
    example = pq.read_table(
        reproduced.directory / "data/processed/kb/examples.parquet"
    ).to_pylist()[0]
    ids = [example[part] for part in ("subject", "predicate", "object")]
    model, output = "models/kb/predicate-0-pretrained", tmp_path / "out.jsonl"
    reproduced.run("askmill", "ask", model, "--ids", *ids, "--output", output)
    row = json.loads(output.read_text())
    assert (row["subject"], row["answer"]) == (example["subject_name"], example["object_name"])


@pytest.mark.parametrize(("track", "system_count"), [("squad", 2), ("kb", 3)])
def test_ratings_from_a_filled_sheet_are_averaged_by_system(
    reproduced, tmp_path, track, system_count
):
    sheet, key = tmp_path / "sheet.csv", tmp_path / "sheet.key.json"
    reproduced.run("askmill", "sheet", track, sheet, "--count", "5")
    rows = list(csv.reader(sheet.read_text("utf-8-sig").splitlines()))
    first_item = 1 + [row[0] for row in rows].index("item")
    for row in rows[first_item:]:
        row[-1] = "2"
    with sheet.open("w", newline="") as file:
        csv.writer(file).writerows(rows)
    *_, summary = json.loads(reproduced.run("askmill", "ratings", key, sheet, "--json")).values()
    assert summary["rated"] == 5 * system_count
    assert list(summary["means"].values()) == [2] * system_count
