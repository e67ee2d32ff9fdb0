"""What a release stored opens, and gives the output that it gave then."""

import csv
from pathlib import Path

import openpyxl
import pytest

from askmill.kb import tables as kb
from askmill.kb.systems.interface import Run, import_system
from askmill.nn.seq2seq.generation import generate_questions
from askmill.nn.seq2seq.storage import load_question_model
from askmill.project.dictionary import list_declared_tables
from askmill.ratings.agreement import summarise_ratings
from askmill.squad import tables as squad
from tests import tiny

RELEASE = Path(__file__).parent / "0.3.0"
TABLES, MODELS = RELEASE / "tables", RELEASE / "models"


@pytest.fixture(autouse=True)
def use_fp32(monkeypatch):
    for module in ("devices", "seq2seq.stock_decoding"):
        monkeypatch.setattr(f"askmill.nn.{module}.has_native_bf16", lambda _: False)


def read_table(table, part=None):
    return table.read(table.get_path(TABLES, part))


def limit_tokens(decoding):
    return decoding.model_copy(update={"max_tokens": 8})


@pytest.mark.parametrize("path", sorted(TABLES.rglob("*.parquet")), ids=lambda path: path.stem)
def test_a_table_opens_with_its_declared_columns(path):
    name = path.relative_to(TABLES).with_suffix("")
    [table] = [table for table in list_declared_tables() if Path(table.name) in (name, name.parent)]
    assert table.load(path).schema.equals(table.schema)


def test_a_squad_model_asks_the_same_questions(params):
    rows = {row["id"]: row for row in read_table(squad.TENSORS)}
    expected = read_table(squad.PREDICTIONS, "both")
    model = load_question_model(MODELS / "squad/both/seed-0")
    inputs = [rows[row["id"]] for row in expected]
    questions = generate_questions(model, inputs, limit_tokens(params.squad.decoding))
    assert questions == [row["prediction"] for row in expected]


@pytest.mark.parametrize(("family", "loss"), [("bart", 147.5886), ("prophetnet", 127.5233)])
def test_a_model_of_another_family_has_the_same_loss(family, loss):
    model = load_question_model(MODELS / "families" / family)
    assert tiny.compute_loss(model, tiny.build_rows()).item() == pytest.approx(loss, abs=1e-3)


@pytest.mark.parametrize("system", ["select", "r_transe", "bm25", "context_copy", "pretrained"])
def test_a_kb_system_asks_the_same_questions(system, params):
    name = f"predicate-0-{system}"
    expected = read_table(kb.PREDICTIONS, name)
    pretrained = params.kb.pretrained
    pretrained = pretrained.model_copy(update={"decoding": limit_tokens(pretrained.decoding)})
    kb_params = params.kb.model_copy(update={"pretrained": pretrained})
    run = Run(system, "predicate", kb_params, MODELS / "kb" / name, MODELS / "kb/transe")
    examples_by_id = {row["id"]: row for row in read_table(kb.EXAMPLES)}
    examples = [examples_by_id[row["id"]] | {"split": row["split"]} for row in expected]
    outputs = import_system(system).generate_outputs(run, examples)
    column = "prediction_placeholder"
    predictions = map(run.recipe.build_prediction, examples, outputs)
    assert [row[column] for row in predictions] == [row[column] for row in expected]


def test_a_csv_rating_sheet_is_read_with_its_key(tmp_path):
    rows = list(csv.reader((RELEASE / "ratings/squad.csv").read_text("utf-8-sig").splitlines()))
    with (tmp_path / "filled.csv").open("w", newline="") as file:
        csv.writer(file).writerows([*rows[:4], *([*row[:4], 3, 2, 1] for row in rows[4:])])
    summary = summarise_ratings(RELEASE / "ratings/squad.key.json", [tmp_path / "filled.csv"])
    assert [criterion["means"]["both"] for criterion in summary.values()] == [3, 2, 1]


def test_a_workbook_rating_sheet_is_read_with_its_key(tmp_path):
    workbook = openpyxl.load_workbook(RELEASE / "ratings/kb.xlsx")
    for *_, identified, naturalness in workbook.active.iter_rows(min_row=4):
        identified.value, naturalness.value = 1, 4
    workbook.save(tmp_path / "filled.xlsx")
    summary = summarise_ratings(RELEASE / "ratings/kb.key.json", [tmp_path / "filled.xlsx"])
    assert list(summary["naturalness"]["means"].values()) == [4] * 5
