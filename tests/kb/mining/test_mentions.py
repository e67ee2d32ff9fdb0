from hypothesis import given
from hypothesis import strategies as st

from askmill.kb.mining.mentions import fold_text


@given(st.text(st.characters(exclude_characters=".,", exclude_categories=["Cs"])))
def test_folding_equals_folding_each_character(text):
    assert fold_text(text) == "".join(map(fold_text, text))
    assert len(fold_text(text)) == len(text)


def test_folding_removes_case_accents_and_punctuation():
    assert fold_text("Łódź's CAFÉ, 서울.") == "lodz s cafe  서울 "
