from collections import Counter

from askmill.passages.triples import extract_triples
from askmill.text.parsing.parser import parse_sentences


def test_an_edge_that_is_not_selected_is_counted(parser):
    text, rejected = "She gave him a book", Counter()
    words = [word._asdict() for word in parse_sentences([text], parser)[text]]
    kept = list(
        extract_triples({"id": "a", "start": 0, "text": text, "words": words}, "core", rejected)
    )
    assert (len(kept), rejected) == (3, {"other_relation": 1})
