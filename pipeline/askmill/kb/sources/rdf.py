"""Scanning blocks of N-Triples for names, types and links.

In Freebase's and Wikidata's dumps a byte-level search finds their lines, so that the other 99% are
never decoded.
"""

import re
from codecs import BOM_UTF8
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from askmill.errors import build_input_error
from askmill.io.tables import build_text_table
from askmill.kb.sources.statements import DUMP_SUBJECT, TRIPLE, parse_statement

# Byte strings that occur in the useful lines of a dump, keyed by an anchor byte that is at the same
# index in each. They are four or eight bytes long, so that they can be compared as integers.
SIGNATURES = {
    b"@": [b'"@en', b'"@mu'],
    b">": b"ct/P646> ect/P31> g/about> ct.type> nstance> ct.name> en_name> c.alias>".split(),
}


class Scan(NamedTuple):
    lines_without_newline: int
    statements: pa.Table
    malformed_lines: list[int]  # indices within the block
    unused_line_count: int


def is_dump(path: Path, head: bytes) -> bool:
    """Whether `head`, the file's first bytes, is that of a Freebase or Wikidata dump."""
    numbered = enumerate(head.decode("utf-8-sig", "replace").splitlines(), 1)
    lines = [(number, line) for number, line in numbered if line.strip()[:1] not in ("", "#")][:10]
    if lines and not any(TRIPLE.fullmatch(line) for _, line in lines):
        number, line = lines[0]
        hint = " A Turtle file's name must end in .ttl." if "prefix" in line.lower() else ""
        raise build_input_error(path, number, f"expected N-Triples, but found {line[:60]!r}.{hint}")
    return all(DUMP_SUBJECT.match(line.strip()) for _, line in lines[:3])


def scan_block(in_dump: bool, block: bytes, file_name: str = "") -> Scan:
    block, missing_newline_count = block.removeprefix(BOM_UTF8), 0
    if b"\r" in block or not block.endswith(b"\n"):
        lines = block.splitlines()
        block, missing_newline_count = b"\n".join([*lines, b""]), len(lines) - block.count(b"\n")
    statements, malformed, unused_count, line, position = [], [], 0, 0, 0
    for start, end in _iter_candidate_line_spans(block) if in_dump else _iter_line_spans(block):
        skipped_count = block.count(b"\n", position, start)
        unused_count += skipped_count
        try:
            if statement := parse_statement(block[start:end].decode(), file_name):
                statements.append(statement)
            else:
                unused_count += 1
        except ValueError:
            malformed.append(line + skipped_count)
        line, position = line + skipped_count + 1, end + 1
    unused_count += block.count(b"\n", position)
    return Scan(
        missing_newline_count,
        build_text_table(statements, "subject", "kind", "value"),
        malformed,
        unused_count,
    )


def _iter_line_spans(block: bytes) -> Iterator[tuple[int, int]]:
    return (line.span() for line in re.finditer(rb".+", block))


def _iter_candidate_line_spans(block: bytes) -> Iterator[tuple[int, int]]:
    end = 0
    for offset in sorted(
        offset for anchor in SIGNATURES for offset in _find_signature_offsets(block, anchor)
    ):
        if offset >= end:
            end = block.index(b"\n", offset)
            yield block.rfind(b"\n", 0, offset) + 1, end


def _find_signature_offsets(block: bytes, anchor: bytes) -> list[int]:
    size, offset = len(SIGNATURES[anchor][0]), SIGNATURES[anchor][0].index(anchor)
    if len(block) < size:
        return []
    signatures = np.frombuffer(b"".join(SIGNATURES[anchor]), f"u{size}")
    windows = np.ndarray(len(block) - size + 1, signatures.dtype, block, strides=(1,))
    starts = np.flatnonzero(np.frombuffer(block, np.uint8, len(windows), offset) == ord(anchor))
    return list(starts[np.isin(windows[starts], signatures)].tolist())
