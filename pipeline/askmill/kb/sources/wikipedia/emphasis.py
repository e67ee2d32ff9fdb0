"""Removing the apostrophes that mean bold and italics, and keeping those that are text."""

import re

from askmill.kb.sources.wikipedia.sentinels import QUOTE_SEPARATOR

APOSTROPHE_RUN = re.compile(r"(''+)")
ITALIC, BOLD, BOLD_ITALIC = 2, 3, 5  # run lengths


def remove_emphasis(line: str) -> str:
    """Follow MediaWiki's `doQuotes`, which balances each line separately."""
    if "'''" not in line:
        return line.replace("''", "").replace(QUOTE_SEPARATOR, "")
    parts = APOSTROPHE_RUN.split(line)
    texts, lengths = parts[::2], [*map(len, parts[1::2])]
    for index, length in enumerate(lengths):
        lengths[index] = BOLD if length == BOLD + 1 else min(length, BOLD_ITALIC)
        texts[index] += "'" * (length - lengths[index])
    bold_indices = [index for index, length in enumerate(lengths) if length == BOLD]
    is_italic_open = (lengths.count(ITALIC) + lengths.count(BOLD_ITALIC)) % 2
    is_bold_open = (len(bold_indices) + lengths.count(BOLD_ITALIC)) % 2
    if is_italic_open and is_bold_open and bold_indices:
        # One bold run is an apostrophe plus italics, as in ''Oss'''s.
        texts[min(bold_indices, key=lambda index: _rank_elision(texts[index]))] += "'"
    return "".join(texts).replace(QUOTE_SEPARATOR, "")


def _rank_elision(preceding_text: str) -> int:
    """An apostrophe most likely follows a one-letter word, and least likely a space."""
    if preceding_text.endswith(" "):
        return 2
    return 0 if preceding_text[-2:-1] == " " else 1
