import pytest
from hypothesis import given
from hypothesis import strategies as st

from askmill.passages import answers
from askmill.passages.answers import locate_answer

QUESTION = "Who won the vote?"


@pytest.mark.parametrize(
    ("passage", "answer", "given_start", "expected"),
    [
        ("  Velmora lies on the river Oss.", "river Oss", 22, (22, "given")),
        ("🌋🌋🌋 Mount Iskel last erupted in 1903.", "1903", 35, (32, "repaired")),
        ("Tolls rose.\r\nFares fell.\r\nThe ferry closed in 1961.", "1961", 44, (46, "repaired")),
        ("Brenn lost the vote. A year later Brenn won it.", "Brenn", 34, (34, "given")),
        ("Brenn lost the vote. A year later Brenn won it.", "Brenn", 29, (34, "repaired")),
        ("The guild was founded in 1846 by weavers.", "6", 28, (28, "given")),
        ("The river Oss runs.", " Oss ", 9, (10, "given")),
        ("The river Oss runs.", "Oss", None, (10, "only_mention")),
        ("The river Oss runs.", "Oss", 999, (10, "repaired")),
        ("Brenn lost it. Later Brenn won the vote.", "Brenn", None, (21, "best_mention")),
        ("A gloss on the oss.", "oss", None, (15, "only_mention")),
        ("Oss is old, and the oss is new.", "oss", 0, (0, "repaired")),
        ("It fell to -5 and rose to 5 later.", "5", None, (26, "only_mention")),
        ("Use C++ and not C here.", "C", None, (16, "only_mention")),
        ("A non-smoker and a smoker.", "smoker", None, (19, "only_mention")),
        ("He lives in Velmora, a port.", "Velmora.", None, (12, "only_mention")),
        ("It runs for 100km.", "100", None, (12, "only_mention")),
        ("首都是北京市。", "北京", None, (3, "only_mention")),
    ],
)
def test_answers_are_located(passage, answer, given_start, expected):
    match = locate_answer(passage, answer, given_start, QUESTION)
    assert (match.start, match.method) == expected


@pytest.mark.parametrize(
    ("passage", "answer"),
    [
        ("The river Oss runs.", "Tarvik"),
        ("It is known.", "no"),
        ("It closed in 1950.", "5"),
        ("It costs 3.5 or 1,500.", "5"),
        ("It costs 1,500.", "500"),
        ("It is notable.", "no table"),
        ("It is a cafe\u0301.", "cafe"),
    ],
)
@pytest.mark.parametrize("given_start", [None, 0])
def test_a_match_inside_a_word_is_no_mention(passage, answer, given_start):
    assert locate_answer(passage, answer, given_start, QUESTION) is None


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("Ida\r\nHolm", "Ida Holm"),
        ("Ida\u00a0Holm", "IDA  HOLM"),
        ("wasn’t bitter", "was n't bitter"),
        ('"Oss" (1,200)', "`` Oss '' -LRB- 1 , 200 -RRB-"),
        ("cafe\u0301 Oss", "caf\u00e9 Oss"),
        ("caf\u00e9", "cafe\u0301"),
        ("Große ﬁrm", "grosse firm"),
        ("1846–50", "1846-50"),
    ],
)
@pytest.mark.parametrize("given_start", [None, 3])
def test_another_spelling_is_located_as_the_passages_own_text(text, answer, given_start):
    assert locate_answer(f"So {text} it is.", answer, given_start, "")[:2] == (3, 3 + len(text))


@given(
    prefix=st.lists(st.sampled_from(["🌋", "é", "北", "a", "\r\n"]), max_size=30).map("".join),
    unit=st.sampled_from(["utf-16", "bytes", "lf"]),
)
def test_an_offset_in_any_unit_converts_to_its_index(prefix, unit):
    offsets = {
        "utf-16": len(prefix.encode("utf-16-le")) // 2,
        "bytes": len(prefix.encode()),
        "lf": len(prefix.replace("\r\n", "\n")),
    }
    assert len(prefix) in answers.PassageIndex(f"{prefix}Holm").convert_offset(offsets[unit])


@pytest.mark.parametrize(
    ("prefix", "given_start"),
    [
        ("🌋" * 12 + " ", 25),
        ("é" * 12 + " ", 25),
        ("Go.\r\n" * 9 + "Holm, ", 42),
        ("Go.\n" * 9, 45),
    ],
)
def test_an_offset_in_another_unit_wins_over_a_nearer_mention(prefix, given_start):
    match = locate_answer(f"{prefix}Holm met: Holm", "Holm", given_start, "")
    assert match.start == len(prefix)


@given(st.text("aAß é\u0301\n'.\u200b1"), st.text("aAs é\n'.\u200b1").filter(str.strip))
def test_a_located_span_is_trimmed_and_inside_the_passage(passage, answer):
    start, end, _ = locate_answer(f"{passage} ; {answer}", answer, None, "")
    text = f"{passage} ; {answer}"[start:end]
    assert text == text.strip() != ""


def test_a_passage_is_split_once_and_every_mention_is_a_candidate(monkeypatch):
    calls, split = [], answers.find_sentence_spans
    monkeypatch.setattr(answers, "find_sentence_spans", lambda text: calls.append(1) or split(text))
    passage = " ".join(f"Holm sold lot {number}." for number in range(2000))
    for number in (3, 1999):
        match = locate_answer(passage, "Holm", None, f"Who sold lot {number}?")
        assert passage.startswith(f"Holm sold lot {number}.", match.start)
    assert len(calls) == 1
