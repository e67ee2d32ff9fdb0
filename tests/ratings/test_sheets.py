import csv
import json
import subprocess
import sys

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from askmill.cli.main import main
from askmill.errors import AskmillError
from askmill.ratings.agreement import summarise_ratings
from askmill.ratings.sheet import crop_passage, draw_items, get_key_path, write_sheet
from askmill.report import comparison
from tests.declarations import ROOT

SHOWN = {f"e{n}": {"fact": "Oss → source", "answer": "=1+1"} for n in range(9)}
QUESTIONS = {system: dict.fromkeys(SHOWN, "@Why?") for system in ("select", "pretrained")}


@pytest.fixture
def export(tmp_path):
    def write(name):
        rows, key = draw_items(SHOWN, QUESTIONS, 4, seed=0)
        write_sheet(tmp_path / name, "kb", rows, key)
        return tmp_path / name, key

    return write


def test_the_sheet_is_blind_and_shuffled_and_has_the_same_examples_for_each_system(export):
    sheet, key = export("sheet.csv")
    assert "select" not in sheet.read_text()
    systems = [item["system"] for item in key.values()]
    assert sorted(systems) not in (systems, systems[::-1])
    assert len({item["id"] for item in key.values()}) == 4


def test_a_cell_that_looks_like_a_formula_stays_text(export):
    *_, last = csv.reader(export("a.csv")[0].read_text().splitlines())
    assert last[2:4] == ["'=1+1", "'@Why?"]
    cell = openpyxl.load_workbook(export("b.xlsx")[0]).active["C4"]
    assert (cell.value, cell.data_type) == ("=1+1", "s")


def test_a_sheet_that_is_out_with_raters_is_not_overwritten(export):
    export("sheet.csv")
    with pytest.raises(AskmillError, match="exists"):
        export("sheet.xlsx")


def test_one_file_is_not_counted_as_two_raters(export):
    sheet, _ = export("sheet.csv")
    with pytest.raises(AskmillError, match="listed twice"):
        summarise_ratings(get_key_path(sheet), [sheet, sheet.parent / "x/.." / sheet.name])


def test_an_unfilled_tab_is_not_a_rater(export, caplog):
    sheet, _ = export("sheet.xlsx")
    workbook = openpyxl.load_workbook(sheet)
    for *_, identified, naturalness in workbook.copy_worksheet(workbook.active).iter_rows(4):
        identified.value, naturalness.value = 1, 5
    workbook.save(sheet)
    summary = summarise_ratings(get_key_path(sheet), [sheet])["naturalness"]
    assert (summary["rated"], summary["blank"]) == (8, 0)
    assert "has no ratings" in caplog.text


def test_filled_sheets_give_means_and_agreement(export, save):
    sheet, key = export("sheet.xlsx")
    is_good = {item: entry["system"] == "pretrained" for item, entry in key.items()}
    workbook = openpyxl.load_workbook(sheet)
    for item, *_, identified, naturalness in workbook.active.iter_rows(min_row=4):
        identified.value, naturalness.value = (1, 5) if is_good[item.value] else (0, 2)
    workbook.save(sheet)
    lines = [
        f"{i.upper()};{'no;4,0' if good else 'Yes;'}" for i, good in sorted(is_good.items())[::-1]
    ]
    second = save(
        "b.csv", "\r\n".join(["\ufeffAnn", "Item;Predicate identified;Naturalness", *lines])
    )
    assert summarise_ratings(get_key_path(sheet), [sheet, second]) == {
        "predicate_identified": {
            "means": {"pretrained": 0.5, "select": 0.5},
            "spearman": -1,
            "rated": 16,
            "blank": 0,
        },
        "naturalness": {
            "means": {"pretrained": 4.5, "select": 2},
            "spearman": None,
            "rated": 12,
            "blank": 4,
        },
    }


@pytest.mark.parametrize(
    ("rows", "message"),
    [("q1,1,6", "line 2: naturalness is '6'"), ("q1,1,1\nq1,0,1", "twice"), ("q99,1,1", "not in")],
)
def test_a_bad_rating_names_its_line(export, save, rows, message):
    filled = save("filled.csv", f"item,predicate_identified,naturalness\n{rows}\n")
    with pytest.raises(AskmillError, match=message):
        summarise_ratings(get_key_path(export("sheet.csv")[0]), [filled])


def export_round(path, seed):
    """Return a filled CSV sheet, in which `pretrained` wins."""
    shown = {f"e{n}": {"fact": f"Town {n} → source", "answer": "Oss"} for n in range(9)}
    questions = {name: {key: f"{name} asks of {key}?" for key in shown} for name in QUESTIONS}
    write_sheet(path, "kb", *draw_items(shown, questions, 6, seed))
    _, _, header, *rows = csv.reader(path.read_text().splitlines())
    rows = [[*row[:4], 1, 5 if "pretrained" in row[3] else 2] for row in rows]
    with path.open("w", newline="") as file:
        csv.writer(file).writerows([["notes, if any", *header], *(["", *row] for row in rows)])
    return path


@pytest.mark.parametrize("format_version", [1, 2])
def test_a_sheet_is_read_with_its_own_key_and_refused_with_another(tmp_path, format_version):
    sheet, other = (export_round(tmp_path / f"{seed}.csv", seed) for seed in (0, 1))
    for path in map(get_key_path, (sheet, other) if format_version == 1 else ()):
        key = json.loads(path.read_text())
        for entry in key["items"].values():
            del entry["question"]
        path.write_text(json.dumps(key | {"format_version": 1}))
    summary = summarise_ratings(get_key_path(sheet), [sheet])
    assert summary["naturalness"]["means"] == {"pretrained": 5, "select": 2}
    with pytest.raises(AskmillError, match=r"0\.csv, line \d+: .*key of another round"):
        summarise_ratings(get_key_path(other), [sheet])


def test_each_visible_tab_is_a_rater(export):
    sheet, _ = export("sheet.xlsx")
    workbook = openpyxl.load_workbook(sheet)
    for index, row in enumerate(workbook.active.iter_rows(min_row=4)):
        row[-1].value = 1 + index % 5
    workbook.copy_worksheet(workbook.active)
    workbook.copy_worksheet(workbook.active).sheet_state = "hidden"
    workbook.save(sheet)
    summary = summarise_ratings(get_key_path(sheet), [sheet])["naturalness"]
    assert (summary["rated"], summary["spearman"]) == (16, 1)


@given(st.integers(0, 35_000), st.sampled_from("a🌋"))
def test_a_passage_past_the_cell_limit_is_cropped_around_its_answer(start, filler):
    passage = filler * start + "Tarvik" + filler * (35_000 - start)
    cropped = crop_passage(passage, start, start + 6)
    assert "Tarvik" in cropped
    assert len(cropped.encode("utf-16-le")) // 2 <= 32_767
    assert crop_passage(passage[:9000], 0, 1) == passage[:9000]


def test_the_command_keeps_the_answer_of_a_long_passage(tmp_path, monkeypatch):
    passage = "The mill is old. " * 2100 + "Tarvik"
    span = {"answer_start": len(passage) - 6, "answer_end": len(passage)}
    examples = {"e": {"passage": passage, "answer": "Tarvik", **span}}
    result = comparison.Comparison(examples, {"base": {"e": "Where?"}})
    monkeypatch.setattr(comparison, "compare_squad", lambda *_: result)
    monkeypatch.chdir(ROOT)
    main(["sheet", "squad", str(tmp_path / "a.xlsx")])
    assert openpyxl.load_workbook(tmp_path / "a.xlsx").active["B5"].value.endswith("old. Tarvik")


FULL_DISK = """
import resource, sys
from pathlib import Path
from askmill.errors import AskmillError
from askmill.ratings.sheet import write_sheet

rows = [{"item": f"q{n}", "question": "Why?"} for n in range(int(sys.argv[2]))]
resource.setrlimit(resource.RLIMIT_FSIZE, (4000, 4000))
try:
    write_sheet(Path(sys.argv[1]), "kb", rows, {row["item"]: row for row in rows})
except AskmillError as error:
    sys.exit(str(error))
"""


@pytest.mark.parametrize(("name", "row_count"), [("a.xlsx", 1), ("a.xlsx", 500), ("a.csv", 200)])
def test_a_full_disk_gives_one_message_and_leaves_no_file(tmp_path, name, row_count):
    command = [sys.executable, "-B", "-c", FULL_DISK, tmp_path / name, str(row_count)]
    [message] = subprocess.run(
        command, cwd=ROOT, capture_output=True, text=True
    ).stderr.splitlines()
    assert "could not be written" in message
    assert not list(tmp_path.iterdir())
