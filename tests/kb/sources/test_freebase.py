import pytest

from askmill.kb.ids import normalize_id
from askmill.kb.sources.ingest import read_questions
from askmill.kb.sources.rdf import scan_block


@pytest.mark.parametrize(
    ("predicate", "name", "expected"),
    [
        ("name", "brenn 's list ( live )", "brenn's list (live)"),
        ("name", "Oss A&amp;M &copy", "Oss A&M &copy"),
        ("en_name", "Brenn's List", "Brenn's List"),
    ],
)
def test_a_name_is_read_as_prose_spells_it(predicate, name, expected):
    line = f'<fb:m.a>\t<fb:type.object.{predicate}>\t"{name}"\t.\n'
    assert scan_block(True, line.encode()).statements["value"].to_pylist() == [expected]


def test_only_a_freebase_question_loses_its_backslashes(save, tmp_path):
    text = r'who sang \\"oss\\" on A&amp;M\\'
    save("q.txt", f"m.a\tp\tm.b\t{text}\na\tp\tb\t{text}\n")
    questions = [row["question"] for row in read_questions(tmp_path, ["q.txt"])[0]]
    assert questions == ['who sang "oss" on A&M', text]


def test_a_merged_id_is_the_id_that_replaced_it():
    assert normalize_id("www.freebase.com/m/07s9rl0") == normalize_id("/m/02822") == "m.02822"
