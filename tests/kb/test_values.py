from hypothesis import given
from hypothesis import strategies as st

from askmill.kb.values import describe_value, list_spellings


@given(st.dates().filter(lambda value: value.year > 999))
def test_a_date_is_spelled_in_british_and_american_order(value):
    british, american = f"{value.day} {value:%B %Y}", f"{value:%B} {value.day}, {value.year}"
    assert describe_value(value.isoformat()) == british
    assert {british, american, value.isoformat()} <= {*list_spellings(value.isoformat())}


def test_a_number_is_spelled_with_separators_or_a_scale_word():
    assert {*list_spellings("2500000")} == {"2500000", "2,500,000", "2.5 million"}
    assert {*list_spellings("4.0")} == {"4.0", "4", "four"}


def test_other_text_has_no_spellings():
    assert not any(map(list_spellings, ["2011-02-30", "007", "Oss", "1e5"]))
