"""Wikitext to running prose, in time linear in the page however broken its markup is.

A sentence that contains markup whose words are unknown is dropped.
"""

import html
import re
from collections.abc import Iterator
from itertools import groupby

from askmill.kb.sources.wikipedia.emphasis import remove_emphasis
from askmill.kb.sources.wikipedia.links import (
    render_external_links,
    render_link,
    render_plain_links,
)
from askmill.kb.sources.wikipedia.sentinels import (
    BOX,
    PRONUNCIATION,
    QUOTE_SEPARATOR,
    TABLE_END,
    UNRENDERED,
)
from askmill.kb.sources.wikipedia.tags import UNPARSED_TAG, remove_opaque_elements, render_tags
from askmill.kb.sources.wikipedia.templates import render_template
from askmill.text.sentences import find_sentence_spans

MAX_NESTING = 100

BRACKET = re.compile(r"(\{\{|\}\}|\[\[|\]\](?!\](?!\])))")
OPENERS = {"}}": "{{", "]]": "[["}
BEHAVIOUR_SWITCH = re.compile(r"__[A-Z]+__")
OVERLONG_ENTITY = re.compile(r"&#\d{10,};?")  # `html.unescape` fails on it
NON_PROSE_PREFIXES = ("*", "#", ":", ";", "=", "|", "!", "----")
LEADING_BOXES = re.compile(rf"^{BOX}[{BOX} ]*+(?![a-z,])")
PRONUNCIATION_AFTER_TITLE = re.compile(
    rf"(?<=''')(?:[ {QUOTE_SEPARATOR}]*+{PRONUNCIATION}[^{PRONUNCIATION}]*+{PRONUNCIATION})++"
)
UNRENDERED_AFTER_SENTENCE = re.compile(rf'(?<=[.!?"”]){UNRENDERED}++(?=\s|$)')
# Templates on lines of their own are blocks, unless a sentence runs through them.
BLOCK_TEMPLATES = re.compile(rf'(?:^|(?<=[.!?:"”)])\n)(?:[{UNRENDERED} ]++(?:\n|$))++(?![a-z])')
PARENTHETICAL = re.compile(r"\(([^()]*+)\)")
LEFTOVER_MARKUP = re.compile(rf"{UNRENDERED}|\{{\{{|\}}\}}|\[\[|\]\]|\||{UNPARSED_TAG}")
SPACE_BEFORE_PUNCTUATION = re.compile(r" (?=[,;.](?: |$))")


class TooDeepError(Exception):
    """Templates and links nest deeper than MAX_NESTING."""


def convert_to_prose(wikitext: str) -> str:
    text = _render_brackets(render_plain_links(remove_opaque_elements(wikitext)))
    text = BEHAVIOUR_SWITCH.sub("", render_external_links(text))
    text = render_tags(OVERLONG_ENTITY.sub("", text))
    return "\n\n".join(filter(None, map(_clean_paragraph, _iter_paragraphs(text))))


def _render_brackets(text: str) -> str:
    """Replace templates and links with their words, innermost first."""
    parts = BRACKET.split(text)
    output = [parts[0]]
    openers: list[str] = []
    starts: list[int] = []
    for bracket, following in zip(parts[1::2], parts[2::2], strict=True):
        opener = OPENERS.get(bracket)
        if opener is None:
            if len(openers) == MAX_NESTING:
                raise TooDeepError
            openers.append(bracket)
            starts.append(len(output))
            output.append(UNRENDERED)  # stays if the bracket is never closed
        elif opener in openers:
            while openers.pop() != opener:
                starts.pop()
            start = starts.pop()
            source = "".join(output[start + 1 :])
            words = render_template(source) if opener == "{{" else render_link(source)
            if "''" in words or (not words and following.startswith("'")):
                words = f"{QUOTE_SEPARATOR}{words}{QUOTE_SEPARATOR}"
            # An inner `=` must not name an argument of the enclosing template.
            output[start:] = [words.replace("=", "&#61;") if openers else words]
        else:
            output.append(UNRENDERED)
        output.append(following)
    return "".join(output)


def _iter_paragraphs(text: str) -> Iterator[str]:
    for is_prose, lines in groupby(_iter_prose_lines(text), key=bool):
        if not is_prose:
            continue
        paragraph = "\n".join(lines)
        if UNRENDERED in paragraph:
            yield from BLOCK_TEMPLATES.split(UNRENDERED_AFTER_SENTENCE.sub("", paragraph))
        else:
            yield paragraph


def _iter_prose_lines(text: str) -> Iterator[str]:
    """Yield an empty string for each line that is blank or in a table, list or heading."""
    table_depth, is_opened_by_template = 0, False
    for line in map(str.strip, text.split("\n")):
        if "{|" in line and line.lstrip(f":{UNRENDERED}{BOX} ").startswith("{|"):
            table_depth, is_opened_by_template = table_depth + 1, False
        elif line.startswith(("|}", TABLE_END)) or (table_depth and line.endswith(TABLE_END)):
            table_depth = max(0, table_depth - 1)
            line = line.removeprefix(TABLE_END).lstrip()
        elif line.startswith("|-") and not table_depth:
            table_depth, is_opened_by_template = 1, True
        elif line.startswith("==") or (is_opened_by_template and line in (UNRENDERED, BOX)):
            table_depth = 0
        is_prose = line and not table_depth and not line.startswith(NON_PROSE_PREFIXES)
        yield _clean_line(line) if is_prose else ""


def _clean_line(line: str) -> str:
    if PRONUNCIATION in line:
        line = PRONUNCIATION_AFTER_TITLE.sub("", line)
    line = LEADING_BOXES.sub("", remove_emphasis(line).strip())
    return line.replace(BOX, UNRENDERED).replace(TABLE_END, UNRENDERED)


def _clean_paragraph(paragraph: str) -> str:
    paragraph = PARENTHETICAL.sub(_clean_parenthetical, html.unescape(paragraph))
    paragraph = paragraph.replace(" ()", "").replace("()", "").replace(PRONUNCIATION, "")
    is_single_spaced = paragraph.isprintable() and "  " not in paragraph
    paragraph = paragraph.strip() if is_single_spaced else " ".join(paragraph.split())
    if " ," in paragraph or " ." in paragraph or " ;" in paragraph:  # a regex stops at each space
        paragraph = SPACE_BEFORE_PUNCTUATION.sub("", paragraph)
    if not LEFTOVER_MARKUP.search(paragraph):
        return paragraph
    # As a capital letter, the sentinel can start a sentence instead of extending the previous one.
    spans = find_sentence_spans(paragraph.replace(UNRENDERED, "X"))
    sentences = (paragraph[start:end] for start, end in spans)
    return " ".join(sentence for sentence in sentences if not LEFTOVER_MARKUP.search(sentence))


def _clean_parenthetical(parenthetical: re.Match[str]) -> str:
    """Keep the intact clauses in parentheses, such as the dates after a pronunciation."""
    clauses = (
        clause.strip(" ,\n")
        for clause in parenthetical[1].split(";")
        if UNRENDERED not in clause and PRONUNCIATION not in clause
    )
    return f"({'; '.join(filter(None, clauses))})"
