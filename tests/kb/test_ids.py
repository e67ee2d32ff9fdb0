from hypothesis import given
from hypothesis import strategies as st

from askmill.kb.ids import normalize_id


@given(st.text("0123456789bcdfgh_", min_size=1))
def test_every_spelling_of_an_id_is_one_entity(key):
    spellings = [
        f"www.freebase.com/m/{key}",
        f"/m/{key}",
        f"m.{key}",
        f"fb:m.{key}",
        f"<fb:m.{key}>",
    ]
    assert {
        normalize_id(text) for text in [*spellings, f"<http://rdf.freebase.com/ns/m.{key}>"]
    } == {f"m.{key}"}
