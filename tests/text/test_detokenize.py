import pytest
from hypothesis import given
from hypothesis import strategies as st

from askmill.kb.words import join_tokens, split_words
from askmill.text.detokenize import detokenize


@pytest.mark.parametrize(
    "question",
    [
        "which hip-hop artist didn't sell 1,000 copies (U.S.)?",
        "who paid $3.50, or 15%, for 1,234,567 shares at 9:30?",
        "in 1990, 100 people saw which r&b and/or rock & roll act?",
        "who sang \"don't go\" and 'we're here' for o'brien's kids' show?",
        "is c++ or c# #1 on example.com, e.g. in st. louis?",
    ],
)
def test_a_kb_question_comes_out_as_typed(question):
    assert join_tokens(split_words(question), "") == question


def test_the_subject_name_is_inserted_unchanged():
    tokens = ["is", "(", "[S]", ")", "a", "[S]", "-", "like", "band", "?"]
    assert join_tokens(tokens, "Oss - u.s.") == "is (Oss - u.s.) a Oss - u.s.-like band?"


@given(st.lists(st.sampled_from([*"-/'\".,:()&#+$%?1uc", "000", "hip", "t", "'s", "com"])))
def test_only_spaces_change_and_no_two_words_merge(tokens):
    text = " ".join(tokens)
    assert detokenize(text).replace(" ", "") == text.replace(" ", "")
    assert split_words(join_tokens(tokens, "")) == tokens
