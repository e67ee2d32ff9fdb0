from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

from askmill.errors import AskmillError
from askmill.nn.seq2seq.spelling import SpellingRestorer, check_spellable
from askmill.nn.seq2seq.vocabulary import load_vocabulary

SALE = "Señor Muñoz sold the farm in São Paulo to Björk Ødegård in 1950."


@cache
def get_vocabulary():
    return load_vocabulary("google-t5/t5-small", "cloze")


def generate_copy(question, passage, answer):
    """What `generate` returns if the model writes exactly this question's tokens."""
    vocabulary = get_vocabulary()
    decoded, start = (
        vocabulary.decode(vocabulary.encode_labels([question], 99)[0]),
        passage.index(answer),
    )
    return SpellingRestorer(vocabulary).restore(decoded, passage, (start, start + len(answer)))


@pytest.mark.parametrize(
    ("passage", "answer", "question"),
    [
        (SALE, "1950", "When did Señor Muñoz sell the farm in São Paulo to Björk Ødegård?"),
        (SALE, "farm", "What was Muñoz's gift to Björk?"),
        ("The 3½ km² plot cost ¥900 in 1950.", "1950", "When did the 3½ km² plot cost ¥900?"),
        ("Oss (河) means river, and Tarvik (町) town.", "town", "What does Tarvik (町) mean?"),
        ("The word λόγος gave us λογική.", "λογική", "What came from λόγος?"),
        ("If x < y and y ~ z, stop.", "stop", "What follows if x < y and y ~ z?"),
        ("Peña and Pea met à la carte.", "carte", "Where did Pea meet a friend?"),
    ],
)
def test_copied_words_keep_the_passages_spelling(passage, answer, question):
    assert generate_copy(question, passage, answer) == question


def test_a_copy_without_its_unknown_tokens_or_accents_is_restored():
    restored = generate_copy("When did Seor Munoz leave Sao Paulo?", SALE, "1950")
    assert restored == "When did Señor Muñoz leave São Paulo?"


def test_an_inexact_copy_with_an_unknown_token_is_restored():
    passage = "Radovan Karadžić read the Mahāyāna texts in 1950."
    restored = generate_copy("When did Karadić read the Mahiyāna texts?", passage, "1950")
    assert restored == "When did Karadžić read the Mahāyāna texts?"


def test_an_unknown_token_with_no_source_is_dropped():
    assert generate_copy("Who is 町 he?", "He is Ada.", "Ada") == "Who is he?"


@given(st.text(st.characters(categories=["Ll", "Lu", "Lo"], max_codepoint=0x4FF), min_size=1))
def test_any_name_survives_a_copy(letters):
    question = f"Where is X{letters[:30]}?"
    assert generate_copy(question, f"X{letters[:30]} lies north.", "north") == question


@pytest.mark.parametrize(
    "text", ["Мельница была построена у большого озера.", "水車は川沿いにある。"]
)
def test_text_that_the_backbone_mostly_cannot_spell_is_refused(text):
    check_spellable([SALE, SALE, text], get_vocabulary())
    with pytest.raises(AskmillError, match=r"cannot spell \d+%"):
        check_spellable([text], get_vocabulary())
