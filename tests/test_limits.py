"""Input past a limit, and input that once took quadratic time, under a cap on memory and time."""

import bz2
import gzip
import subprocess
import sys
import zipfile

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest

from .declarations import ROOT

MEGABYTE = b"a" * 2**20
LIMITED_EVALUATION = """
import itertools, resource, sys
from pathlib import Path
from askmill.errors import AskmillError
from askmill.kb.sources.entities import _scan_file
from askmill.kb.sources.ingest import read_facts
from askmill.kb.sources.wikipedia.dump import read_pages
from askmill.kb.sources.wikipedia.wikitext import convert_to_prose
from askmill.text.sentences import find_sentence_spans
from askmill.passages.answers import locate_answer
from askmill.squad.readers import read_records

def iter_failures(tokens, templates):
    for token, template in itertools.product(tokens, templates):
        text = "Tarvik is a town.\\n\\n" + template % (token * 100_000)
        prose = convert_to_prose(text)
        if not prose.startswith("Tarvik is a town."):
            yield "lost prose", token, template
        if any(markup in prose for markup in ("{{", "}}", "[[", "]]", "<ref", "<!--")):
            yield "leftover markup", token, template
        text = prose + text + "a"
        sentences = "".join(text[start:end] for start, end in find_sentence_spans(text))
        if "".join(sentences.split()) != "".join(text.split()):
            yield "incomplete spans", token, template

resource.setrlimit(resource.RLIMIT_DATA, (4 << 30, 4 << 30))
resource.setrlimit(resource.RLIMIT_CPU, (30, 30))
try:
    print(eval(sys.argv[1], globals(), {"file": Path(sys.argv[2])}))
except AskmillError as error:
    print(error)
"""


def run_script(source, *arguments):
    command = [sys.executable, "-c", source, *arguments]
    return subprocess.check_output(command, cwd=ROOT / "pipeline", text=True)


def evaluate_with_limits(expression, file=""):
    return run_script(LIMITED_EVALUATION, expression, file)


def write_gzip_bomb(file):
    file.write_bytes(gzip.compress(MEGABYTE) * 20_000)


def write_literal_bomb(file):
    file.write_bytes(gzip.compress(b'<s> <p> "') + gzip.compress(MEGABYTE) * 20_000)


def write_bz2_bomb(file):
    file.write_bytes(bz2.compress(b"<mediawiki>") + bz2.compress(MEGABYTE * 8) * 2000)


def write_parquet_bomb(file):
    passages = pa.DictionaryArray.from_arrays([0] * 20_000, [MEGABYTE.decode()])
    columns = {"context": passages, "question": ["a"] * 20_000, "answer": ["a"] * 20_000}
    pq.write_table(pa.table(columns), file, store_schema=False, dictionary_pagesize_limit=2**22)


def write_workbook_bomb(file):
    with (
        zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("sheet.xml", "w") as member,
    ):
        for _ in range(513):
            member.write(MEGABYTE)


def write_last_cell(file):
    workbook = openpyxl.Workbook()
    workbook.active["XFD1048576"] = "a"
    workbook.save(file)


def write_nested(opener, inside, closer, template="{}"):
    """Return a function that writes `inside` within 200,000 levels of brackets."""
    return lambda file: file.write_text(
        template.format(opener * 200_000 + inside + closer * 200_000)
    )


TRIPLE = "<s> <p> {} ."
PAGE = "<mediawiki><page><ns>0</ns><revision><text>{}</text></revision></page></mediawiki>"
QUESTIONS, FACTS, PAGES = "read_records(file)", "len([*read_facts(file)])", "[*read_pages(file)]"


@pytest.mark.parametrize(
    ("name", "write_file", "read", "message"),
    [
        ("a.json.gz", write_gzip_bomb, QUESTIONS, "over 1 GB"),
        ("a.parquet", write_parquet_bomb, QUESTIONS, "over 1 GB"),
        ("a.xlsx", write_workbook_bomb, QUESTIONS, "past 512 MB"),
        ("a.xlsx", write_last_cell, QUESTIONS, "over 20,000,000 cells"),
        ("a.json", write_nested("[", "", "]"), QUESTIONS, "nested too deeply"),
        ("a.txt.gz", write_gzip_bomb, FACTS, "line 1: the line is over 128 MB"),
        ("a.nt.gz", write_gzip_bomb, "[*_scan_file(file, map)]", "line 1"),
        ("a.ttl.gz", write_literal_bomb, FACTS, "over 16 MB"),
        ("a.ttl", write_nested("[ <p> ", "1", " ]", TRIPLE), FACTS, "200001"),
        ("a.ttl", write_nested("<<( <s> <p> ", "1", " )>>", TRIPLE), FACTS, "nested too deeply"),
        ("a.xml.bz2", write_bz2_bomb, PAGES, "expand past 512 MB"),
        ("a.xml", write_nested("<a>", "", "</a>", PAGE), PAGES, "line 1: not valid XML"),
        ("a.xml", write_nested("{{", "", "}}", PAGE), PAGES, "too_deep"),
        ("a.xml", write_nested("Tarvik is a town. ", "", "It is.", PAGE), PAGES, "too_large"),
    ],
    ids=lambda value: getattr(value, "__name__", value),
)
def test_input_past_a_limit_is_refused(tmp_path, name, write_file, read, message):
    write_file(tmp_path / name)
    assert message in evaluate_with_limits(read, tmp_path / name)


REPEATED_TOKENS = [
    *(".", " ", "\n", "\n ", "(", "<", "<a ", "<ref>", "<ref ", "</ref ", "<!--", "[//a "),
    *("'", "&", "}}", "]]", "{{a}}", ".[1]", '."', "[[a]]", "{|\n", "__A", "a", "a-"),
    *("[ibid.]", ".:1", "\n- ", "a.A"),
]
TEMPLATES = ["%s", "It is [[%s]]", "A {{lang|%s}}", "A <b%s"]


def test_a_long_run_of_one_token_loses_no_prose_and_leaves_no_markup():
    expression = f"[*iter_failures({REPEATED_TOKENS}, {TEMPLATES})]"
    assert evaluate_with_limits(expression) == "[]\n"


def test_an_answer_with_a_million_occurrences_is_located():
    expression = "[*locate_answer('a ' * 10**6, 'a ' * 10**5, None, '')]"
    assert evaluate_with_limits(expression) == "[0, 199999, 'best_mention']\n"


SHARED_PASSAGE = """
import resource, sys
from pathlib import Path
from askmill.squad.tables import EXAMPLES

path = Path(sys.argv[1])
row = dict.fromkeys(EXAMPLES.schema.names) | {"passage": "Holm sold a lot. " * 30_000}
resource.setrlimit(resource.RLIMIT_DATA, (2 << 30, 2 << 30))
EXAMPLES.write(path, (row | {"id": str(index)} for index in range(4500)))
print(len({id(row["passage"]) for row in EXAMPLES.read(path)}))
"""


def test_a_passage_that_thousands_of_questions_share_is_held_in_memory_once(tmp_path):
    assert run_script(SHARED_PASSAGE, tmp_path / "examples.parquet") == "1\n"


@pytest.mark.parametrize(
    "wikitext",
    ["#redirect" + " " * 3_000_000, "It is {{convert|1" + "|to|2" * 600_000 + "|m}}"],
    ids=["redirect", "convert"],
)
def test_a_long_run_of_markup_is_read_within_the_cpu_limit(save, wikitext):
    assert "no_prose" in evaluate_with_limits(PAGES, save("a.xml", PAGE.format(wikitext)))
