"""Streaming a MediaWiki XML export, in blocks of whole pages that workers clean."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Literal

from lxml import etree

from askmill.errors import build_input_error
from askmill.io.dump_blocks import BlockError, map_records
from askmill.io.files import open_bytes
from askmill.io.mapper import Mapper
from askmill.kb.sources.wikipedia.wikitext import TooDeepError, convert_to_prose

MAX_PAGE_CHARACTERS = 4_000_000  # MediaWiki's own limit is 2 MiB
MAX_HEADER_BYTES = 2**16
REDIRECT = re.compile(r"\s*+#redirect\s*+:?\s*+\[\[:?([^\]|#]*)", re.IGNORECASE)
NAMESPACE = re.compile(rb"<namespace [^>]*[^/]>([^<]+)</namespace>")

Kind = Literal[
    "article", "redirect", "other_namespace", "no_prose", "too_large", "too_deep", "not_text"
]


@dataclass
class Page:
    kind: Kind
    title: str
    text: str = ""  # a redirect's target, or an article's prose


def read_pages(path: Path, mapper: Mapper = map) -> Iterator[Page]:
    with open_bytes(path) as stream:
        header = stream.read(MAX_HEADER_BYTES).partition(b"<page")[0]
    if b"<mediawiki" not in header:
        raise build_input_error(path, 1, f"not a MediaWiki export. It begins {header[:40]!r}")
    # Exports from before 2012 have no <ns>, so there the title's prefix decides.
    prefixes = tuple(name.decode(errors="replace") + ":" for name in NAMESPACE.findall(header))
    for block in map_records(path, b"</page>", partial(_clean_block, prefixes), mapper):
        pages, is_last_block = block.result
        yield from pages
    if not is_last_block:
        raise build_input_error(path, block.first_line + block.line_count, "the dump is truncated")


def _clean_block(prefixes: tuple[str, ...], block: bytes) -> tuple[list[Page], bool]:
    head, closing_tag, tail = block.rpartition(b"</page>")
    start = max(0, head.find(b"<page"))
    parser = etree.XMLParser(huge_tree=True, resolve_entities=False)
    try:
        root = etree.fromstring(
            b"".join([b"<pages>", head[start:], closing_tag, b"</pages>"]), parser
        )
    except etree.XMLSyntaxError as error:
        line = block.count(b"\n", 0, start) + parser.error_log[0].line - 1
        raise BlockError(line, f"not valid XML: {parser.error_log[0].message}") from error
    pages = [_parse_page(element, prefixes) for element in root.iterchildren("page")]
    return pages, b"<page" not in tail and tail.rstrip().endswith(b"</mediawiki>")


def _parse_page(element: etree._Element, prefixes: tuple[str, ...]) -> Page:
    title, namespace = element.findtext("title", ""), element.findtext("ns")
    if title.startswith(prefixes) if namespace is None else namespace != "0":
        return Page("other_namespace", title)
    wikitext = element.findtext("revision[last()]/text", "")
    redirect_element, match = element.find("redirect"), REDIRECT.match(wikitext)
    if match or redirect_element is not None:
        declared_target = redirect_element.get("title") if redirect_element is not None else None
        target = (declared_target or (match[1] if match else "")).replace("_", " ").strip()
        return Page("redirect", title, target[:1].upper() + target[1:])
    if len(wikitext) > MAX_PAGE_CHARACTERS:
        return Page("too_large", title)
    try:
        prose = convert_to_prose(wikitext)
    except TooDeepError:
        return Page("too_deep", title)
    return Page("article" if prose else "no_prose", title, prose)
