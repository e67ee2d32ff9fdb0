import hashlib
import json
from collections import Counter

import pytest

from askmill.config.params import SquadInput
from askmill.errors import AskmillError
from askmill.squad.ingest import ingest_questions


def build_row(passage="Tarvik is a town.", answer="Tarvik", **fields):
    return {"context": passage, "question": "Which?", "answer": answer, **fields}


def build_articles(*titles):
    return [build_row(f"Tarvik {title} {n}.", title=title) for title in titles for n in range(5)]


@pytest.fixture
def ingest(save, tmp_path, params):
    def run_ingest(train, dev=None, test=None, **split):
        names = {}
        for name, rows in (("train", train), ("dev", dev), ("test", test)):
            names[name] = [save(name, "\n".join(map(json.dumps, rows))).name] if rows else []
        source = SquadInput(dir=tmp_path, **names)
        examples, rejects, row_count = ingest_questions(
            source, params.squad.split.model_copy(update=split)
        )
        assert row_count == len(examples) + len(rejects)
        return examples, rejects

    return run_ingest


def test_unusable_rows_are_rejected_with_their_id_and_reason(ingest):
    bad = [
        build_row(answer="Oss", id="a"),
        build_row(answer=" ", id="b"),
        build_row(id="c", question=""),
        build_row(id="d", is_impossible=True),
        build_row("Tarvik " * 150_000, id="e"),
    ]
    _, rejects = ingest(build_articles("A", "B", "C") + bad)
    assert {row["source_id"]: row["reason"] for row in rejects} == {
        "a": "answer_not_in_passage",
        "b": "empty_answer",
        "c": "empty_question",
        "d": "unanswerable",
        "e": "passage_too_long",
    }


def test_ids_are_unique_and_survive_reordering(ingest):
    rows = [*build_articles("A", "B", "C"), build_row(id=7), build_row(id=7), build_row(id=0)]
    forward, backward = ingest(rows)[0], ingest(rows[::-1])[0]
    assert len({row["id"] for row in forward}) == len(rows)
    assert {(r["id"], r["split"]) for r in forward} == {(r["id"], r["split"]) for r in backward}
    assert [row["source_id"] for row in forward[-3:]] == ["7", "7", "0"]


@pytest.mark.parametrize("answer", ["NA", "null", "007"])
def test_answers_that_look_like_values_stay_text(ingest, answer):
    examples, _ = ingest(
        [*build_articles("A", "B", "C"), build_row(f"It is {answer}.", answer, answer_start=-1)]
    )
    assert (examples[-1]["answer"], examples[-1]["answer_start"]) == (answer, 6)


def test_a_passage_of_the_test_set_is_taken_out_of_train(ingest):
    examples, rejects = ingest(
        [*build_articles("A", "B", "C"), build_row("Tarvik  is a town. ")], test=[build_row()]
    )
    assert [row["reason"] for row in rejects] == ["passage_in_test"]
    assert examples[-1]["split"] == "test"


def test_a_scored_question_does_not_choose_its_own_span(ingest):
    train, dev, test = (
        [build_row(f"Brenn lost. Brenn won {n}.", "Brenn", question="Who won?")] for n in range(3)
    )
    assert [row["answer_start"] for row in ingest(train, dev, test)[0]] == [12, 0, 0]


def test_holding_out_moves_whole_articles(ingest):
    examples, _ = ingest(build_articles(*"ABCDEFGHIJ"))
    assert Counter(row["split"] for row in examples) == {"train": 40, "dev": 5, "test": 5}
    assert len({(row["title"], row["split"]) for row in examples}) == 10


@pytest.mark.parametrize(
    ("scheme", "listed", "official"), [("du", "test", "dev"), ("zhao", "dev", "test")]
)
def test_du_and_zhao_splits_come_from_the_official_files(ingest, save, scheme, listed, official):
    save("doclist-test.txt", "Caf%C3%A9\r\n")
    examples, _ = ingest(build_articles("A", "Caf%C3%A9"), build_articles("D"), scheme=scheme)
    splits = {row["title"]: row["split"] for row in examples}
    assert splits == {"A": "train", "Caf%C3%A9": listed, "D": official}


def test_the_du_split_needs_all_of_its_articles(ingest, save):
    save("doclist-test.txt", "Z\n")
    with pytest.raises(AskmillError, match="such as Z"):
        ingest(build_articles("A"), build_articles("D"), scheme="du")


def test_a_file_that_is_mostly_rejects_stops(ingest):
    with pytest.raises(AskmillError, match="probably misread: 20 of 20"):
        ingest([build_row(answer="Oss")] * 20)


def test_a_file_with_one_question_is_refused_as_too_small(ingest):
    with pytest.raises(AskmillError, match=r"Too few questions.*1 usable of 1 read, on 1 distinct"):
        ingest([build_row()])


@pytest.mark.parametrize(
    "passage", ["Tarvik is a town", "tarvik is\na town .", "“Tarvik is a town”"]
)
def test_a_passage_that_differs_in_punctuation_or_case_is_the_same(ingest, passage):
    _, rejects = ingest([*build_articles("A", "B", "C"), build_row(passage)], test=[build_row()])
    assert [row["reason"] for row in rejects] == ["passage_in_test"]


def test_holding_out_keeps_the_variants_of_a_passage_in_one_split(ingest):
    examples, rejects = ingest(
        [build_row(f"Tarvik {n}{end}") for n in range(20) for end in (".", "")]
    )
    assert not rejects
    assert len({(row["passage"].rstrip("."), row["split"]) for row in examples}) == 20


def test_the_stored_answer_is_the_passages_own_text(ingest):
    examples, _ = ingest(
        [*build_articles("A", "B", "C"), build_row("It was Ida\nHolm.", "ida holm")]
    )
    assert (examples[-1]["answer"], examples[-1]["answer_end"]) == ("Ida\nHolm", 15)


def test_an_id_is_the_hash_that_earlier_releases_stored(ingest):
    examples, _ = ingest([*build_articles("A", "B", "C"), build_row("Tarvik is “ö”.", id=7)])
    content = json.dumps(["7", "Tarvik is “ö”.", "Which?", 0])
    assert examples[-1]["id"] == hashlib.sha256(content.encode()).hexdigest()[:16]


def test_a_users_other_columns_are_kept_with_the_files_name(ingest):
    questions = [{"question": "Which?", "answer": "Tarvik", "Difficulty Level": 2, "tags": ["a"]}]
    nested = {"version": 1, "data": [{"domain": "law", "context": "Tarvik.", "qas": questions}]}
    examples, _ = ingest(build_articles("A", "B", "C"), test=[nested])
    assert examples[0]["metadata"] == {"input_file": "train"}
    expected = {"domain": "law", "difficulty_level": "2", "input_file": "test"}
    assert examples[-1]["metadata"] == expected
