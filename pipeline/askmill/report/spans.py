"""Splitting text at the boundaries of named spans, so that a template can mark them."""

from itertools import pairwise

from askmill.io.tables import Row
from askmill.text.sentences import Span


def split_at_spans(text: str, **spans: Span) -> list[Row]:
    """Return `text` in segments, each with the names of the spans that cover it."""
    boundaries = sorted({0, len(text)}.union(*spans.values()))
    return [
        {
            "text": text[start:end],
            "spans": [name for name, span in spans.items() if span[0] <= start < span[1]],
        }
        for start, end in pairwise(boundaries)
    ]
