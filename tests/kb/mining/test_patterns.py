from collections import Counter

import pytest

from askmill.kb.mining.patterns import extract_path_pattern, iter_pattern_rows
from askmill.kb.mining.sampling import count_unsampled
from askmill.kb.tables import ALIGNMENTS
from askmill.runtime.counts import Counts
from askmill.text.parsing.parser import parse_sentences


@pytest.mark.parametrize(
    ("sentence", "subject", "object_", "pattern"),
    [
        ("Ada Brenn was born in Paris in 1903.", "Ada Brenn", "Paris", "[S] born in [O]"),
        (
            "Paris is the proud birthplace of Ada Brenn.",
            "Ada Brenn",
            "Paris",
            "[O] is birthplace of [S]",
        ),
        ("Brenn was born in Rome and died in Paris.", "Brenn", "Paris", "[S] died in [O]"),
        (
            "Jaws is a film directed by Spielberg.",
            "Jaws",
            "Spielberg",
            "[S] is film directed by [O]",
        ),
    ],
)
def test_a_pattern_is_the_path_between_the_mentions(parser, sentence, subject, object_, pattern):
    spans = [
        (sentence.index(name), sentence.index(name) + len(name)) for name in (subject, object_)
    ]
    tagged = extract_path_pattern(sentence, parse_sentences([sentence], parser)[sentence], *spans)
    assert " ".join(token for token, _ in tagged) == pattern
    assert [tag for token, tag in tagged if token in ("in", "of", "by")] == ["ADP"]


def test_alignments_without_a_pattern_are_counted_once_by_reason(parser, tmp_path):
    spans = {"subject_start": 0, "subject_end": 5, "object_start": 12, "object_end": 15}
    row = {"subject": "s", "predicate": "p", "object": "o", "title": "", **spans}
    rows = [row | {"alignment": index, "sentence": "Brenn likes Oss."} for index in range(3)]
    rows[1] |= {"object_start": 0, "object_end": 5}
    ALIGNMENTS.write(tmp_path / "alignments", rows)
    sample, counts = [rows[0], rows[0] | {"predicate": "inverse"}, rows[1]], Counts()
    assert len(list(iter_pattern_rows(sample, parser, counts))) == 2
    assert (counts.kept, counts.rejected) == (1, Counter(no_path=1))
    assert count_unsampled(tmp_path / "alignments", sample) == 1
    assert count_unsampled(tmp_path / "alignments", []) == 3
