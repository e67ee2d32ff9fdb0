"""Repairs for the text of Freebase and of SimpleQuestions."""

import html
import re

from askmill.text.detokenize import detokenize

HTML_ENTITY = re.compile(r"& ?(#\d+|amp|quot|apos|lt|gt|nbsp) ?;")
BACKSLASHES = re.compile(r"(?<=\w)(\\+)(?=\w)|\\+")
SPACED_PUNCTUATION = re.compile(r" [',.:;!?)]|\( ")


def clean_freebase_text(text: str) -> str:
    """Both escape quotes with backslashes, and some of their text is still HTML."""
    if "&" in text:
        text = HTML_ENTITY.sub(lambda match: html.unescape(f"&{match[1]};"), text)
    if "\\" in text:
        text = " ".join(BACKSLASHES.sub(lambda match: " " * bool(match[1]), text).split())
    return text


def clean_freebase_name(name: str) -> str:
    """FB5M's name file is tokenised, and in lower case."""
    name = clean_freebase_text(name)
    return detokenize(name) if name.islower() and SPACED_PUNCTUATION.search(name) else name
