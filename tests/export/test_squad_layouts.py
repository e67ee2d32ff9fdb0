import json
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from askmill.export.formats import Source, export_source
from askmill.passages.key_sentences import select_key_sentence
from askmill.squad.readers import read_records
from askmill.squad.splits import SPLITS
from askmill.squad.tables import EXAMPLES, KEY_SENTENCES

PASSAGE = 'Tarvik is a port.\nAda Brenn (a weaver) founded its "guild" in 1846. It didn\'t last.'
FILES = {
    "squad": ["train.json", "dev.json", "test.json"],
    "lmqg": ["train.jsonl", "validation.jsonl", "test.jsonl"],
}
texts = st.lists(st.sampled_from([*'aB.é🌋"\\ \n\r\x85\u2028', "<hl>", ". A"])).map("".join)


def build_example(before, answer, after, question="When?", title=None, source_id=None):
    return {
        "source_id": source_id,
        "title": title,
        "passage": before + answer + after,
        "question": question,
        "answer": answer,
        "answer_start": len(before),
        "answer_end": len(before + answer),
        "offset_method": "given",
    }


examples = st.builds(
    build_example,
    texts,
    texts.map("a{}z".format),
    texts,
    texts.map("Q{}?".format),
    st.sampled_from([None, "Mills", "Ports"]),
    st.sampled_from([None, "a", "b", "c"]),
)


def write_tables(directory, examples):
    """Put the examples in every split, and return the test rows."""
    rows = [
        example | {"split": split, "id": f"{split}-{index}"}
        for split in SPLITS
        for index, example in enumerate(examples)
    ]
    sentences = []
    for row in rows:
        span, method = select_key_sentence(row["passage"], row["answer_start"], row["answer_end"])
        sentences.append(row | dict(start=span[0], end=span[1], text="", method=method, words=[]))
    EXAMPLES.write(EXAMPLES.get_path(directory), rows)
    KEY_SENTENCES.write(KEY_SENTENCES.get_path(directory), sentences)
    return rows[-len(examples) :]


def read_lines(path):
    return path.read_text("utf-8").splitlines()


@settings(max_examples=30)
@given(st.lists(examples, min_size=1, max_size=4))
def test_any_examples_read_back_in_order_and_lines_stay_aligned(examples):
    with TemporaryDirectory() as name:
        rows = write_tables(directory := Path(name), examples)
        for format_name in ("squad", "lmqg", "du"):
            export_source(Source("squad", directory), directory / "out" / format_name, format_name)
        columns = ("title", "passage", "question", "answer", "answer_start")
        for path in (directory / "out" / key / file for key in FILES for file in FILES[key]):
            records = read_records(path)
            assert [[vars(record)[column] for column in columns] for record in records] == [
                [row[column] for column in columns] for row in rows
            ]
            assert len({record.source_id for record in records} - {None}) == len(rows)
        for path in (directory / "out").rglob("*.txt"):
            assert len(lines := read_lines(path)) == len(rows) and all(lines)
        for row in map(json.loads, read_lines(directory / "out/lmqg/test.jsonl")):
            for column in ("paragraph_answer", "sentence_answer"):
                _, highlighted, _ = row[column].split("<hl>")
                assert highlighted.replace("< hl >", "<hl>").split() == row["answer"].split()


@pytest.mark.parametrize(
    ("source_ids", "expected"),
    [("ab", ["a", "b"]), ("aa", ["test-0", "test-1"]), (["a", None], ["test-0", "test-1"])],
)
def test_source_ids_are_kept_only_if_they_identify_every_row(
    source_ids, expected, run_export, tables
):
    write_tables(tables, [build_example("In ", "1846", ".", source_id=key) for key in source_ids])
    [article] = json.loads((run_export("squad", "squad") / "test.json").read_text())["data"]
    [paragraph] = article["paragraphs"]
    assert [question["id"] for question in paragraph["qas"]] == expected


def test_lmqg_rows_load_as_a_dataset_with_highlights(run_export, tables, tmp_path):
    from datasets import load_dataset

    write_tables(tables, [build_example(*"A port.\nIt began in 1846. It grew.".partition("1846"))])
    dataset = load_dataset(str(run_export("squad", "lmqg")), cache_dir=str(tmp_path / "cache"))
    assert dataset.num_rows == {"train": 1, "validation": 1, "test": 1}
    assert dataset["validation"][0].items() >= {
        ("sentence", "It began in 1846."),
        ("paragraph_answer", "A port. It began in <hl> 1846 <hl>. It grew."),
        ("paragraph_sentence", "A port. <hl> It began in 1846. <hl> It grew."),
        ("sentence_answer", "It began in <hl> 1846 <hl>."),
    }


def test_du_lines_are_lower_case_treebank_tokens(run_export, tables):
    write_tables(tables, [build_example(*PASSAGE.partition("1846"), "When was Ada's guild made?")])
    directory = run_export("squad", "du")
    sentence = "ada brenn -lrb- a weaver -rrb- founded its `` guild '' in 1846 ."
    assert {path.stem: read_lines(path) for path in directory.glob("*-dev.txt")} == {
        "src-dev": [sentence],
        "tgt-dev": ["when was ada 's guild made ?"],
        "para-dev": [f"tarvik is a port . {sentence} it did n't last ."],
        "id-dev": ["dev-0"],
    }


def test_stale_key_sentences_are_refused(run_export, tables):
    write_tables(tables, [build_example("In ", "1846", ".")])
    KEY_SENTENCES.write(KEY_SENTENCES.get_path(tables), [])
    with pytest.raises(SystemExit, match="lacks the example train-0"):
        run_export("squad", "du")
