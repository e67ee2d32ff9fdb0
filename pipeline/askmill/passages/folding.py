"""Folding text so that case, Unicode form, line breaks and a tokenizer's spacing do not matter."""

import re
import unicodedata
from array import array
from bisect import bisect_left, bisect_right
from functools import lru_cache
from itertools import accumulate

from askmill.text.sentences import Span

# Whitespace is significant only between two words, which keeps `no table` apart from `notable`.
WHITESPACE = re.compile(r"(?P<separator>(?<=[\w\u0300-\u036f])\s++(?=\w)(?!n['’]t\b))|\s+", re.I)
DELETED = "\u200b"  # a format character, so it folds to nothing
ASCII_PUNCTUATION = str.maketrans("‘’`“”‐‑–—−", "'''\"\"-----")
TREEBANK_ESCAPES = {
    **{"``": '"', "''": '"', "-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]"},
    **{"-lrb-": "(", "-rrb-": ")", "-lsb-": "[", "-rsb-": "]"},
}


class FoldedText:
    def __init__(self, original: str) -> None:
        folded_characters = [*map(_fold_character, WHITESPACE.sub(_mask_whitespace, original))]
        self.text = "".join(folded_characters)
        self._offsets = array("q", accumulate(map(len, folded_characters), initial=0))

    def restore_span(self, span: Span) -> Span | None:
        """Map a span of `text` to the original. Return None if it splits an original character."""
        start = bisect_right(self._offsets, span[0]) - 1
        end = bisect_left(self._offsets, span[1])
        return (start, end) if (self._offsets[start], self._offsets[end]) == span else None


def fold_answer(answer: str) -> str:
    for escape, character in TREEBANK_ESCAPES.items():
        answer = answer.replace(escape, character)
    return FoldedText(answer).text.strip()


def _mask_whitespace(match: re.Match[str]) -> str:
    """The result has the match's length, which preserves the offsets."""
    return (" " if match["separator"] else "").ljust(len(match[0]), DELETED)


@lru_cache(maxsize=4096)
def _fold_character(character: str) -> str:
    if unicodedata.category(character) == "Cf":
        return ""
    return unicodedata.normalize("NFKD", character).casefold().translate(ASCII_PUNCTUATION)
