import csv
import datetime
import gzip
import io

import openpyxl
import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from askmill.errors import AskmillError
from askmill.io.sheets import read_sheet

HEADER = ["context", "question", "answer"]


def read_cells(path):
    return [[*row.values()] for _, row in read_sheet(path, set(HEADER).issubset, "three columns")]


def save_workbook(path, **worksheets):
    workbook = openpyxl.Workbook()
    for title, rows in worksheets.items():
        worksheet = workbook.create_sheet(title)
        worksheet.sheet_state = "hidden" if title == "draft" else "visible"
        for row in rows:
            worksheet.append(row)
    workbook.save(path)
    return workbook


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    rows=st.lists(st.lists(st.text('a ",;\t\r\n'), min_size=3, max_size=3)),
    delimiter=st.sampled_from(",;|"),
)
def test_what_the_csv_module_writes_is_read_back_or_refused_as_ambiguous(save, rows, delimiter):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows([HEADER, *rows])
    try:
        cells = read_cells(save("a.csv", text.getvalue()))
    except AskmillError as error:
        assert "look like separate rows" in str(error)
    else:
        assert cells == [row for row in rows if "".join(row).strip()]


def create_rows_with_stray_quotes():
    rows = [[f"Pipe {number} is long.", "How long?", "long"] for number in range(30)]
    rows[4][0], rows[25][0] = '"Pipe 4 is long.', 'The pipe is 12"'
    return rows


def test_stray_quotes_in_a_tsv_join_no_rows(save):
    rows = create_rows_with_stray_quotes()
    rows[0][2] = '"long"'
    assert read_cells(save("a.tsv", "\n".join(map("\t".join, [HEADER, *rows])))) == rows


def test_stray_quotes_in_a_csv_are_reported_with_their_line(save):
    lines = map(",".join, [HEADER, *create_rows_with_stray_quotes()])
    with pytest.raises(AskmillError, match=r"a\.csv, line 6: a quote joins 22 lines"):
        read_cells(save("a.csv", "\n".join(lines)))


def test_a_tsv_that_mixes_quoted_cells_and_stray_quotes_is_refused(save):
    text = 'context\tquestion\tanswer\n"It is\nOss."\tWhat?\tOss\n"Oss" is it.\tWhat?\tOss\n'
    with pytest.raises(AskmillError, match="line 2: the quoting is ambiguous"):
        read_cells(save("a.tsv", text))


def test_commas_in_a_multiline_passage_are_not_taken_for_rows(save):
    passage = "Oss, Tarvik, Iskel\nmills, wool, boats\nand more"
    text = f'context,question,answer\n"{passage}",What?,Oss\n'
    assert read_cells(save("a.csv", text)) == [[passage, "What?", "Oss"]]


def test_every_visible_worksheet_with_the_columns_is_read(save, tmp_path, caplog):
    path = tmp_path / "a.xlsx"
    tabs = {title: [HEADER, [title, "q", "a"]] for title in ("draft", "first", "second")}
    save_workbook(path, **tabs, notes=[["To do"]])
    expected = [["first", "q", "a"], ["second", "q", "a"]]
    assert read_cells(path) == expected
    assert "a.xlsx[notes]" in caplog.text
    assert read_cells(save("a.xlsx.gz", gzip.compress(path.read_bytes()))) == expected


def test_a_merged_cell_belongs_to_each_of_its_rows(tmp_path):
    path = tmp_path / "a.xlsx"
    workbook = save_workbook(path, rows=[HEADER, ["Oss", "q1", "a1"], [None, "q2", "a2"]])
    workbook["rows"].merge_cells("A2:A3")
    workbook.save(path)
    assert [row[0] for row in read_cells(path)] == ["Oss", "Oss"]


@pytest.mark.parametrize(
    ("value", "number_format", "expected"),
    [
        (1, "0%", "100%"),
        (3.5, '"$"#,##0.00', "$3.50"),
        (1200, "#,##0", "1,200"),
        (7, "000", "007"),
        (datetime.time(9, 30), "h:mm", "9:30"),
        (datetime.timedelta(hours=30), "[h]:mm", "30:00"),
        (datetime.date(1952, 3, 11), "d mmmm yyyy", "11 March 1952"),
        (datetime.date(1952, 3, 11), "mm-dd-yy", "3/11/1952"),
        (datetime.date(1846, 3, 4), "dddd d mmm yyyy", "Wednesday 4 Mar 1846"),
        (123456789012345, "General", "123456789012345"),
        (datetime.date(2020, 3, 5), r"[$-F800]dddd\,\ mmmm\ dd", "Thursday, March 5, 2020"),
        (0.00001, "General", "0.00001"),
        (0.1 + 0.2, "General", "0.3"),
        ("a_x000D_\nb", "General", "a\r\nb"),
        (True, "General", "TRUE"),
    ],
)
def test_a_cell_is_read_as_it_is_displayed(tmp_path, value, number_format, expected):
    path = tmp_path / "a.xlsx"
    workbook = save_workbook(path, rows=[HEADER, ["c", "q", value]])
    workbook["rows"]["C2"].number_format = number_format
    workbook.save(path)
    assert read_cells(path) == [["c", "q", expected]]
