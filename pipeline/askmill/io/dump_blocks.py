"""Splitting a large file into blocks of whole records, which workers read independently.

Plain and bz2 files are split at fixed offsets, so the blocks depend only on the file. Other formats
are not seekable, and are read sequentially. A record that spans a split is a block of its own.
"""

import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Generic, TypeVar

from askmill.errors import build_input_error
from askmill.io.bzip2 import read_blocks
from askmill.io.files import COMPRESSED_SUFFIXES, explain_read_errors, open_bytes
from askmill.io.mapper import Mapper

Result = TypeVar("Result")

BLOCK_BYTES, BZ2_BLOCK_BYTES = 2**23, 2**21
MAX_RECORD_BYTES, MAX_BLOCK_BYTES = 2**27, 2**29
BZ2_START = re.compile(rb"BZh[1-9]1AY&SY")
OTHER_COMPRESSION = (b"\x1f\x8b", b"\xfd7zXZ", b"\x28\xb5\x2f\xfd")


class BlockError(Exception):
    """Invalid input. `line` is the zero-based index of the line within its block."""

    def __init__(self, line: int, problem: str) -> None:
        super().__init__(line, problem)
        self.line, self.problem = line, problem


@dataclass
class BlockResult(Generic[Result]):
    result: Result
    line_count: int
    first_line: int = 0


@dataclass(frozen=True)
class ByteRange:
    path: Path
    start: int
    end: int
    is_bz2: bool

    def read(self) -> bytes:
        with explain_read_errors(self.path):
            if not self.is_bz2:
                with self.path.open("rb") as file:
                    file.seek(self.start)
                    return file.read(self.end - self.start)
            data = read_blocks(self.path, self.start, self.end, MAX_BLOCK_BYTES)
            if len(data) == MAX_BLOCK_BYTES:
                problem = f"{BZ2_BLOCK_BYTES >> 20} MB of it expand past {MAX_BLOCK_BYTES >> 20} MB"
                raise OSError(problem)
            return data


def map_records(
    path: Path, separator: bytes, function: Callable[[bytes], Result], mapper: Mapper = map
) -> Iterator[BlockResult[Result]]:
    """Apply `function` to each block. Every block but the last ends with `separator`."""
    parts = _split_byte_ranges(path) or _read_sequentially(path)
    return map_stream(path, parts, separator, function, mapper)


def map_stream(
    path: Path,
    parts: Iterable[ByteRange | bytes],
    separator: bytes,
    function: Callable[[bytes], Result],
    mapper: Mapper,
) -> Iterator[BlockResult[Result]]:
    """Like `map_records`, over consecutive `parts`. `path` is used only in error messages."""
    line = 1
    for outcome in _iter_outcomes(parts, separator, function, mapper):
        if isinstance(outcome, BlockError):
            raise build_input_error(path, line + outcome.line, outcome.problem) from outcome
        if outcome:
            yield BlockResult(outcome.result, outcome.line_count, line)
            line += outcome.line_count


def _iter_outcomes(
    parts: Iterable[ByteRange | bytes],
    separator: bytes,
    function: Callable[[bytes], Result],
    mapper: Mapper,
) -> Iterator[BlockResult[Result] | BlockError | None]:
    partial_record = b""
    for head, middle, tail in mapper(partial(_process_part, separator, function), parts):
        if head:
            yield _process_block(function, partial_record + head)
            yield middle
            partial_record = b""
        if len(partial_record := partial_record + tail) > MAX_RECORD_BYTES:
            limit = f"{MAX_RECORD_BYTES >> 20} MB"
            yield BlockError(0, f"no {separator.decode()!r} follows within {limit}")
    yield _process_block(function, partial_record)


def _process_part(
    separator: bytes, function: Callable[[bytes], Result], part: ByteRange | bytes
) -> tuple[bytes, BlockResult[Result] | BlockError | None, bytes]:
    """Return the bytes before the whole records, their outcome, and the bytes after them."""
    data = part if isinstance(part, bytes) else part.read()
    if (first := data.find(separator)) < 0:
        return b"", None, data
    start, end = first + len(separator), data.rfind(separator) + len(separator)
    return data[:start], _process_block(function, data[start:end]), data[end:]


def _process_block(
    function: Callable[[bytes], Result], block: bytes
) -> BlockResult[Result] | BlockError | None:
    """Return an error instead of raising it: its line number depends on the preceding blocks."""
    try:
        return BlockResult(function(block), block.count(b"\n")) if block else None
    except BlockError as error:
        return error


def _split_byte_ranges(path: Path) -> list[ByteRange]:
    with explain_read_errors(path), path.open("rb") as file:
        magic, size = file.read(10), path.stat().st_size
    is_bz2 = bool(BZ2_START.match(magic))
    if not is_bz2 and (magic.startswith(OTHER_COMPRESSION) or path.suffix in COMPRESSED_SUFFIXES):
        return []
    step = BZ2_BLOCK_BYTES if is_bz2 else BLOCK_BYTES
    return [
        ByteRange(path.absolute(), start, start + step, is_bz2) for start in range(0, size, step)
    ]


def _read_sequentially(path: Path) -> Iterator[bytes]:
    with open_bytes(path) as stream:
        yield from iter(partial(stream.read, BLOCK_BYTES), b"")
