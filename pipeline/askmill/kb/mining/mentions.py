"""Finding names in text as whole words, whatever their case, accents and punctuation."""

import re
import unicodedata
from itertools import chain

import numpy as np
from ahocorasick_rs import AhoCorasick
from numpy.typing import NDArray

from askmill.kb.values import MONTHS

Integers = NDArray[np.int64]

# These are also titles of songs and films, but an occurrence is almost never a mention.
FUNCTION_WORDS = frozenset(
    """a an and are as at be but by for from had has have he her him his i if in into is it its me
    my no not of on one or our she so that the their them there they this to two up us was we were
    what when which who with you""".split()
)


# What a mention looks like, and what a spelling may require.
CAPITALIZED, NOT_A_QUANTITY = 1, 2
# These come before a year or an amount, and seldom before a title such as `1941`.
BEFORE_QUANTITY = re.compile(
    r"(?:[(–—$£€-]|\d,? |\b(?:an?|the|in|of|to|by|and|from|since|until|before|after|during|between"
    rf"|about|around|over|early|late|born|died|{'|'.join(MONTHS)}),? )\Z",
    re.IGNORECASE,
)
# The separators in `1,084.5` and `U.S.` do not end a word.
INNER_SEPARATOR = re.compile(r"[.,](?:(?<=\d.)(?=\d)|(?<=\b[^\W\d]\.)(?=[^\W\d]\b))")
JOINERS = {".": "\x01", ",": "\x02"}
STROKED_LETTERS = dict(zip("øłđħı", "oldhi", strict=True))


def _fold_letter(character: str) -> str:
    letter = character.lower()[0]
    base = unicodedata.normalize("NFD", letter)[0]
    return base if base.isascii() else STROKED_LETTERS.get(letter, letter)


class _FoldingTable(dict[int, str]):
    def __missing__(self, code: int) -> str:
        character = chr(code)
        self[code] = _fold_letter(character) if character.isalnum() else " "
        return self[code]


_FOLDING = _FoldingTable({ord(joiner): joiner for joiner in JOINERS.values()})
ASCII_FOLDING = bytes([*(ord(_FOLDING[code]) for code in range(128)), *range(128, 256)])
NON_ASCII_RUN = re.compile(r"[^\x00-\x7f][^\x00-\x7f]*")


def fold_text(text: str) -> str:
    """Remove case and accents, and replace punctuation with spaces. Offsets are preserved."""
    text = INNER_SEPARATOR.sub(lambda match: JOINERS[match[0]], text)
    # One character outside ASCII would make translating the whole text ten times as slow.
    text = text.encode().translate(ASCII_FOLDING).decode()
    return text if text.isascii() else NON_ASCII_RUN.sub(lambda m: m[0].translate(_FOLDING), text)


def build_search_key(name: str) -> str | None:
    folded = fold_text(name).strip()
    return folded if len(folded) > 1 and folded not in FUNCTION_WORDS else None


class NameFinder:
    def __init__(self, folded_names: list[str]) -> None:
        self._automaton = AhoCorasick([f" {name} " for name in folded_names], store_patterns=False)

    def find_names(self, text: str) -> Integers:
        """Return a row of (name index, start, end) for each occurrence."""
        matches = self._automaton.find_matches_as_indexes(f" {fold_text(text)} ", overlapping=True)
        mentions = np.fromiter(chain.from_iterable(matches), np.int64).reshape(-1, 3)
        mentions[:, 2] -= 2  # the spaces around the name
        return mentions

    def get_name_index(self, name: str) -> int | None:
        folded = fold_text(name).strip()
        full_matches = (
            index for index, start, end in self.find_names(folded) if end - start == len(folded)
        )
        return next(full_matches, None)


def select_outermost(mentions: Integers, text: str) -> Integers:
    """Sort by offset, and drop mentions inside a longer one. Of equal spans, the first is kept.

    A lower-case mention does not suppress a capitalized one: "in Paris" is not the album
    "In Paris".
    """
    mentions = mentions[np.lexsort((-mentions[:, 2], mentions[:, 1]))]
    is_capital = np.array([text[start].isupper() for start in mentions[:, 1].tolist()], bool)
    max_ends = np.maximum.accumulate([mentions[:, 2], mentions[:, 2] * is_capital], axis=1)
    kept: Integers = mentions[(np.diff(max_ends, prepend=0) > 0).any(0)]
    return kept


def get_mention_flags(sentence: str, start: int) -> int:
    character = sentence[start]
    is_quantity = character.isdigit() and BEFORE_QUANTITY.search(
        sentence, max(0, start - 12), start
    )
    return CAPITALIZED * character.isupper() + NOT_A_QUANTITY * (not is_quantity)
