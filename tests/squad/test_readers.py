import csv
import gzip
import io
import json
from dataclasses import replace

import openpyxl
import pandas as pd
import pytest

from askmill.errors import AskmillError
from askmill.squad.readers import create_resolver, read_records
from askmill.text.parsing.parser import parse_sentences
from tests.archives import build_zip

HEADER = ["id", "context", "question", "answer", "answer_start"]
RECORD = {"context": "Tarvik is a town.", "question": "Which?", "answer": "Tarvik"}
ROWS = [
    ["1", '"Oss", a river; it is\nNA, or 007.', "Which, then?", "NA", "22"],
    ["2", "It is null.", "=1+1?", "null", ""],
]


def format_csv(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


@pytest.fixture
def expected_records(save):
    records = read_records(save("clean.csv", format_csv([HEADER, *ROWS])))
    assert [(row.passage, row.answer, row.answer_start) for row in records] == [
        (ROWS[0][1], "NA", 22),
        (ROWS[1][1], "null", None),
    ]
    return records


QUOTES = '"', '""'
SAVED_FILES = {
    "semicolons.csv": "\ufeffsep=;\r\n" + format_csv([HEADER, *ROWS], delimiter=";"),
    "tabs.TSV": format_csv([HEADER, *ROWS], delimiter="\t", lineterminator="\n"),
    "quoted.csv": format_csv([HEADER, *ROWS], quoting=csv.QUOTE_ALL, lineterminator="\r"),
    "titled.csv": format_csv([["Our questions, 2026"], [], HEADER, [""] * 5, *ROWS, []]),
    "typed.csv": format_csv([[" ID", "Context", "QUESTION ", "Answer", "Answer Start"], *ROWS]),
    "indexed.csv": format_csv([["", *HEADER], *([n, *row] for n, row in enumerate(ROWS))]),
    "joined.csv": format_csv([HEADER, ROWS[0], HEADER, ROWS[1]]),
    "spaced.csv": "\n".join(
        ", ".join(f'"{c.replace(*QUOTES)}"' for c in r) for r in [HEADER, *ROWS]
    ),
    "floats.csv": format_csv([HEADER, *ROWS]).replace(",22", ",22.0"),
    "tabs.txt": format_csv([HEADER, *ROWS], delimiter="\t"),
    "query.csv": format_csv([["id", "Data", "Query", "answer", "answer_start"], *ROWS]),
    "data.csv": format_csv([["Data", *HEADER], *(["2026", *row] for row in ROWS)]),
    "comma.csv": format_csv([["source, page", *HEADER], *(["a", *row] for row in ROWS)]),
    "wrapped.csv": format_csv([["source\npage", *HEADER], *(["a", *row] for row in ROWS)]),
    "json.txt": json.dumps([dict(zip(HEADER, row, strict=True)) | {"data": {}} for row in ROWS]),
    "archive.zip": build_zip(
        {"a/rows.csv": format_csv([HEADER, *ROWS]), "__MACOSX/._rows.csv": "", "README.md": "Hi"}
        | {"a/Thumbs.db": b"\xd0\xcf"}
    ),
    "compressed.csv.gz": gzip.compress(format_csv([HEADER, *ROWS]).encode()),
}


@pytest.mark.parametrize("name", SAVED_FILES)
def test_a_sheet_as_people_save_it_gives_the_clean_files_rows(save, expected_records, name):
    records = read_records(save(name, SAVED_FILES[name]))
    assert [replace(record, metadata={}) for record in records] == expected_records


def test_a_workbook_and_hugging_faces_parquet_give_the_same_rows(tmp_path, expected_records):
    workbook = openpyxl.Workbook()
    for row in [["A title"], HEADER, *ROWS]:
        workbook.active.append(row)
    workbook.active["C4"].data_type = "s"
    workbook.save(tmp_path / "rows.xlsx")
    frame = pd.DataFrame(ROWS, columns=HEADER)
    frame["answers"] = [
        {"text": ["NA"], "answer_start": [22]},
        {"text": ["null"], "answer_start": []},
    ]
    frame.drop(columns=["answer", "answer_start"]).to_parquet(tmp_path / "rows.parquet")
    assert (
        read_records(tmp_path / "rows.xlsx")
        == read_records(tmp_path / "rows.parquet")
        == expected_records
    )


def test_quotes_in_a_tsv_without_quoting_stay_text(save):
    [record] = read_records(save("a.tsv", 'context\tquestion\tanswer\n"Oss" is it.\tWhat?\tOss\n'))
    assert record.passage == '"Oss" is it.'


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "text,question\na,b\n", "line 1: found no header with the columns context"),
        ("a.csv", "context,question,answer\na,b,c\nOss, a river,What?,Oss\n", "line 3: 4 cells"),
        ("a.csv", 'context,question,answer\na,b,c\n"Oss,What?,Oss\n', "line 3: .*never closed"),
        ("a.csv", "context,question,answer,Answer\n", "'answer' occurs twice"),
        ("a.csv", "context,question,answer\n".encode("utf-16"), "not UTF-8"),
        ("a.csv", "context,question,answer,answer_start\na,b,a,first\n", "line 2: .*an integer"),
        ("a.zip", build_zip({"b.csv": "a,b\n"}), "/b.csv, line 1: found no header"),
        ("a.zip", "<html>", "cannot be read as a ZIP archive"),
        ("a.xls", "", "Save it as .xlsx"),
        ("a.parquet", "<html>", "cannot be read as Parquet"),
        ("a.xlsx", "<html>", "cannot be read as a workbook"),
    ],
)
def test_an_ambiguous_or_broken_file_names_the_cause(save, name, content, message):
    with pytest.raises(AskmillError, match=rf"{name}.*{message}"):
        read_records(save(name, content))


def test_hugging_faces_flat_json_is_read_whole(shared):
    assert len(read_records(shared / "formats/hf-flat.json")) == 14


def test_german_xquad_stops_at_the_english_parser(shared, parser):
    passages = [record.passage for record in read_records(shared / "formats/xquad.de.json.gz")]
    with pytest.raises(AskmillError, match=r"parser\.model to a spaCy"):
        parse_sentences(passages, parser)


def test_a_directory_is_read_without_its_hidden_directories(save, tmp_path, expected_records):
    (tmp_path / ".ipynb_checkpoints").mkdir()
    save(".ipynb_checkpoints/clean-checkpoint.csv", format_csv([HEADER, *ROWS]))
    assert read_records(tmp_path) == expected_records


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", "Body Text,context,Prompt,Reply\nIt is Oss.,chat,Which?,Oss\n"),
        ("a.json", '{"Body Text": "It is Oss.", "Prompt": "Which?", "Reply": "Oss"}'),
    ],
)
def test_the_columns_param_maps_other_names(save, name, content):
    resolver = create_resolver({"context": "Body Text", "question": "Prompt", "answer": "Reply"})
    [record] = read_records(save(name, content), resolver)
    assert (record.passage, record.question, record.answer) == ("It is Oss.", "Which?", "Oss")


def test_a_mapped_column_that_no_file_has_is_an_error(save):
    resolver = create_resolver({"title": "Topic"})
    read_records(save("a.csv", format_csv([HEADER, *ROWS])), resolver)
    with pytest.raises(AskmillError, match=r"squad\.input\.columns\.title is 'Topic'"):
        resolver.check_overrides_matched()


PASSAGE, SPAN = "It is Oss.", {"start": 6, "end": 9, "text": "Oss"}
TYPED_QUESTION = {"from_name": "question", "value": {"text": ["Which?"]}}
ANSWERS_CELLS = [
    "{'text': array(['Oss'], dtype=object), 'answer_start': array([6], dtype=int32)}",
    "[{'text': 'Oss', 'answer_start': np.int64(6)}]",
    json.dumps({"text": ["Oss"], "answer_start": [6]}),
    json.dumps([SPAN]),
]
EXPORTS = {
    "label-studio.json": json.dumps(
        {
            "data": {"text": PASSAGE, "question": "Which?"},
            "annotations": [{"was_cancelled": True}, {"result": [{"value": SPAN}]}],
        }
    ),
    "label-studio-typed.json": json.dumps(
        {"data": {"text": PASSAGE}, "annotations": [{"result": [TYPED_QUESTION, {"value": SPAN}]}]}
    ),
    "label-studio-min.json": json.dumps({"text": PASSAGE, "question": "Which?", "answer": [SPAN]}),
    "haystack.csv": f"question,text,answer_start,answer_end,context\nWhich?,Oss,6,9,{PASSAGE}",
    "flattened.csv": "context,question,answers.text,answers.answer_start\n"
    f"{PASSAGE},Which?,['Oss'],[6]",
    **{
        f"repr-{index}.csv": format_csv(
            [["context", "question", "answers"], [PASSAGE, "Which?", cell]]
        )
        for index, cell in enumerate(ANSWERS_CELLS)
    },
}


@pytest.mark.parametrize("name", EXPORTS)
def test_an_annotation_tools_export_is_read(save, name):
    [record] = read_records(save(name, EXPORTS[name]))
    assert (record.passage, record.question) == (PASSAGE, "Which?")
    assert (record.answer, record.answer_start) == ("Oss", 6)


@pytest.mark.parametrize(
    ("passage", "answer", "expected"),
    [
        ("It is Oss. CANNOTANSWER", "CANNOTANSWER", True),
        ("it is oss ANSWERNOTFOUND", "ANSWERNOTFOUND", True),
        ("[NO_ANSWER] It is Oss.", "[NO_ANSWER]", True),
        ("It is Oss. No answer", "No answer", True),
        ("It is Oss.", "unanswerable", True),
        ("She knocked and got no answer.", "no answer", False),
        ("The list is [1, 2].", "[1, 2]", False),
    ],
)
def test_a_no_answer_marker_makes_the_question_unanswerable(save, passage, answer, expected):
    row = {"context": passage, "question": "Which?", "answer": answer}
    [record] = read_records(save("a.json", json.dumps(row)))
    assert (record.answer, record.impossible) == (answer, expected)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ('{"data": [\n{"title": }]}', "line 2: not valid JSON"),
        (json.dumps(RECORD) + '\n\n{"context": "a"}', "line 3: .*'question' is missing"),
        (b'{\n"context": "caf\xe9"}', "line 2: .*not UTF-8"),
        ("<html>Not found</html>", "line 1: not valid JSON"),
        ("[" * 100_000, "nested too deeply"),
        ("", "holds no questions"),
    ],
    ids=range(6),
)
def test_a_malformed_file_is_named_with_its_line(save, content, message):
    with pytest.raises(AskmillError, match=rf"bad\.json.*{message}"):
        read_records(save("bad.json", content))


def test_a_compressed_file_that_is_truncated_is_named(save):
    with pytest.raises(AskmillError, match=r"truncated\.json\.gz cannot be read"):
        read_records(
            save("truncated.json.gz", gzip.compress(json.dumps([RECORD] * 5).encode())[:-20])
        )


@pytest.mark.parametrize(
    ("name", "questions", "unanswerable"),
    [
        ("squad/dev-v1.1.json.gz", 10_570, 0),
        ("squad/train-part-no-offsets.jsonl.gz", 3_535, 0),
        ("formats/squad2-half-dev.json.gz", 6_078, 3_168),
        ("formats/mrqa-squad-dev.jsonl.gz", 10_507, 0),
        ("formats/xquad.de.json.gz", 1_190, 0),
    ],
)
def test_real_files_are_read_whole(shared, name, questions, unanswerable):
    records = read_records(shared / name)
    answerable = [record for record in records if not record.impossible]
    assert (len(records), len(records) - len(answerable)) == (questions, unanswerable)
    assert all(record.answer and record.answer in record.passage for record in answerable)


@pytest.mark.parametrize("orient", ["columns", "split"])
def test_json_that_pandas_saved_by_column_names_the_orientation_to_use(save, orient):
    with pytest.raises(AskmillError, match='orient="records"'):
        read_records(save("a.json", pd.DataFrame([RECORD]).to_json(orient=orient)))


def test_the_rule_of_a_markdown_table_is_not_a_question(save):
    table = "| context | question | answer |\n|---|:---:|---|\n| It is Oss. | Which? | Oss |\n"
    assert [record.answer.strip() for record in read_records(save("a.txt", table))] == ["Oss"]
