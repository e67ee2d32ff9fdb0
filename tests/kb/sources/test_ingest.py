import openpyxl
import pytest

from askmill.errors import AskmillError
from askmill.kb.sources.ingest import create_resolver, deduplicate_facts, read_facts, read_questions
from askmill.runtime.counts import Counts

NAMED_FACTS = [
    ("Ada Brenn", "born_in", "Velmora"),
    ("Ida Holm", "born_in", "New York"),
    ("US", "bandMember", "AC/DC"),
    ("Us", "type", "J.R.R. Tarvik"),
]


@pytest.mark.parametrize(
    "header",
    ["", "Our facts, 2026\n\n", "head,relation,tail\n", "Exported,2026\nSource,Property,Target\n"],
)
@pytest.mark.parametrize("delimiter", [",", "\t", "; "])
def test_facts_in_plain_names_are_read_as_typed(save, header, delimiter):
    if "Our" not in header:
        header = header.replace(",", delimiter)
    path = save("facts.csv", header + "\n".join(map(delimiter.join, NAMED_FACTS)))
    assert list(read_facts(path)) == NAMED_FACTS


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        ("subject,predicate,object\nada,born_in,New York", ["New York"]),
        ("subject,predicate,object\nada,born_in,new york", ["new york"]),
        ("subject,predicate,object\nada,born_on,11 March 1952", ["11 March 1952"]),
        ("subject,predicate,object\nm.a,p,/m/b /m/c", ["m.b", "m.c"]),
        ("subject,predicate,objects\nada,knows,ida per", ["ida", "per"]),
        ("Facts, as of May, 2026\nhead,relation,tail\nada,born_in,Oss", ["Oss"]),
        ("ada,born_in,New York", ["New York"]),
        ("ada\tknows\tida per", ["ida", "per"]),
        ("ada,has,arm\nhead,part_of,object", ["arm", "object"]),
    ],
)
def test_a_cell_is_split_only_where_it_lists_several_objects(save, content, expected):
    assert [fact[2] for fact in read_facts(save("facts.csv", content))] == expected


def test_a_quoted_cell_of_20_000_objects_is_read(save):
    objects = [f"m.0{number:06}" for number in range(20_000)]
    path = save("facts.csv", f'm.a,p,"{" ".join(objects)}"\n')
    assert [fact[2] for fact in read_facts(path)] == objects


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.csv", "ada,born_in,new york", "line 1: 'new york' may be one object or 2"),
        ("a.csv", "Ada Brenn,Velmora\nIda,born_in,Oss", "line 1: expected 3 fields"),
        ("a.csv", "subject,relation,town\nIda,born_in,Oss", "has no object column"),
        ("a.csv", "m.a m.b,p,m.c", "line 1: the subject 'm.a m.b' is not one id"),
        ("a.csv", "subject,predicate,object\nAda,born_in,", "line 2: the object is empty"),
        ("a.csv", ",0,1,2\n0,ada,born_in,oss", "4 cells for 3 columns.*Add a header"),
        ("a.ttl", "", "holds no triples"),
        ("a.ttl", "@prefix : <http://example.org/> .\n", "holds no triples"),
    ],
)
def test_an_ambiguous_or_empty_fact_file_is_refused(save, name, content, message):
    with pytest.raises(AskmillError, match=message):
        list(read_facts(save(name, content)))


def test_the_columns_param_maps_other_names(save):
    resolver = create_resolver({"subject": "Person", "predicate": "Link", "object": "Town"})
    path = save("facts.csv", "Town,Person,Link\nOss,Ida,born_in\n")
    assert list(read_facts(path, resolver)) == [("Ida", "born_in", "Oss")]


def test_questions_on_several_worksheets_get_distinct_ids(tmp_path):
    workbook = openpyxl.Workbook()
    for title in ("a", "b"):
        worksheet = workbook.create_sheet(title)
        worksheet.append(["subject", "predicate", "object", "question"])
        worksheet.append(["Ida", "born_in", "Oss", "Where?"])
    workbook.save(tmp_path / "q.xlsx")
    questions, _ = read_questions(tmp_path, ["q.xlsx"])
    assert [row["id"] for row in questions] == ["q.xlsx[a]:2", "q.xlsx[b]:2"]


def test_a_repeated_fact_is_counted_with_its_own_reason():
    counts = Counts()
    counts.kept = sum(map(len, deduplicate_facts([*NAMED_FACTS, *NAMED_FACTS[:1] * 2], counts)))
    assert counts.build_metrics() == {
        "read": 6,
        "kept": 4,
        "rejected": 2,
        "reasons": {"repeated": 2},
    }


def test_facts_are_split_by_object_and_kept_once(save):
    file, counts = save("f", "\ufeff/m/a\t/p/q\t/m/b /m/c\r\n\n\t\t\nm.a\tp.q\tm.b\t\n"), Counts()
    [batch] = deduplicate_facts(read_facts(file), counts)
    assert [row["object"] for row in batch.to_pylist()] == ["m.b", "m.c"]
    assert counts.read == 3


def test_a_spreadsheets_quotes_and_capitals_give_the_same_row(save, tmp_path):
    save("plain", 'm.a\tp\tm.b\t"Oss" is by whom?')
    save("saved", '"M.A"\t"P"\t"M.B"\t"""Oss"" is by whom?"')
    plain, saved = read_questions(tmp_path, ["plain", "saved"])[0]
    assert saved | {"id": "plain:1", "metadata": {"input_file": "plain"}} == plain


def test_an_empty_question_is_rejected_with_its_line(save, tmp_path):
    save("q", "Subject\tPredicate\tObject\tQuestion\nm.a\tp\tm.b\tWho?\nm.a\tp\tm.b\t \n")
    questions, rejects = read_questions(tmp_path, ["q"])
    assert [row["id"] for row in questions] == ["q:2"]
    assert rejects == [{"file": "q", "line": 3, "reason": "empty_question"}]


@pytest.mark.parametrize("line", ["m.a,p,m.b,Who?", "m.a\tp\tm.b", "\tp\tm.b\tWho?"])
def test_a_malformed_line_stops_with_its_file_and_number(save, tmp_path, line):
    save("q.txt", f"m.a\tp\tm.b\tWho?\n{line}\n")
    with pytest.raises(AskmillError, match=r"q\.txt, line 2"):
        read_questions(tmp_path, ["q.txt"])


@pytest.mark.parametrize(
    "content",
    [
        'Our questions\n\nm.a,p,m.b,"Who, then?"\r\n',
        "Export, 2026\rQuestion;Subject;Predicate;Object\r;;;\rWho, then?;m.a;p;m.b\r",
    ],
)
def test_a_question_file_as_a_spreadsheet_saves_it_gives_the_clean_row(save, tmp_path, content):
    [row], _ = read_questions(tmp_path, [save("q", content).name])
    assert [*row.values()][1:5] == ["m.a", "p", "m.b", "Who, then?"]


def test_a_short_first_row_is_not_taken_for_a_title(save, tmp_path):
    save("q", "m.a\tp\tm.b\nm.a\tp\tm.b\tWho?\n")
    with pytest.raises(AskmillError, match="line 1"):
        read_questions(tmp_path, ["q"])


def test_rows_above_the_header_of_a_concatenated_file_are_kept(save, tmp_path):
    save("q", "m.a\tp\tm.b\tWho?\nsubject\tpredicate\tobject\tquestion\nm.a\tp\tm.c\tWhy?\n")
    assert [row["question"] for row in read_questions(tmp_path, ["q"])[0]] == ["Who?", "Why?"]


def test_a_file_with_mostly_empty_questions_stops(save, tmp_path):
    save("q", "m.a\tp\tm.b\tWho?\n" + "m.a\tp\tm.b\t\n" * 11)
    with pytest.raises(AskmillError, match=r"probably misread: 11 rows.*\[2, 3, 4\]"):
        read_questions(tmp_path, ["q"])


@pytest.mark.parametrize(
    "header", ["subject_id,predicate_id,object_id", "Entity,Attribute,Value", "node1,label,node2"]
)
def test_a_common_header_is_not_read_as_a_fact(save, header):
    assert list(read_facts(save("a.csv", f"{header}\nIda,born_in,Oss"))) == [
        ("Ida", "born_in", "Oss")
    ]


def test_splitting_plain_words_into_objects_is_reported_once(save, caplog):
    facts = read_facts(save("a.tsv", "ada\tjob\tcivil engineer\nada\tknows\tida per"))
    assert len(list(facts)) == 4
    assert caplog.text.count("split into several objects") == 1


def test_a_users_other_columns_are_kept_with_the_files_name(save, tmp_path):
    save("q.csv", "ID,subject,predicate,object,question,domain\n7,a,p,b,Who?,law\n")
    [row], _ = read_questions(tmp_path, ["q.csv"])
    assert row["metadata"] == {"id": "7", "domain": "law", "input_file": "q.csv"}
