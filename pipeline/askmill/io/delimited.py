"""The parser of delimited text: CSV, TSV and their variants."""

import csv
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import islice
from pathlib import Path

from askmill.errors import build_input_error
from askmill.io.files import MAX_LINE_CHARACTERS

DELIMITERS = ("\t", ",", ";", "|")
# The header, or the first row, must be within this many lines of the start.
HEAD_LINE_COUNT = 50
CELL_WITH_ESCAPED_QUOTE = re.compile(r'"[^"]*+(?:""[^"]*+)++"')

NumberedCells = tuple[int, list[str]]  # the line on which the record starts, and its cells
# Each call restarts at line 1. Lines keep their terminators.
LineSource = Callable[[], Iterator[str]]


@dataclass(frozen=True)
class Dialect:
    delimiter: str
    column_count: int
    # Whether a space after a delimiter is padding rather than text.
    is_padded: bool


def parse_first_record(lines: list[str], delimiter: str, is_padded: bool = True) -> list[str]:
    """Parse leniently, for the detection of a dialect: invalid quoting is read as text."""
    try:
        return _parse_quoted_record(iter(lines), delimiter, is_padded)
    except csv.Error:
        return lines[0].rstrip("\r\n").split(delimiter)


def find_header(
    head: list[str], is_header: Callable[[list[str]], bool]
) -> tuple[int, list[str], Dialect] | None:
    """Return the line index, cells and dialect of the first record that passes `is_header`."""
    for index, line in enumerate(head):
        for delimiter in DELIMITERS:
            if is_header(cells := parse_first_record(head[index:], delimiter)):
                is_padded = line.count(f"{delimiter} ") >= len(cells) - 1 > 0
                return index, cells, Dialect(delimiter, len(cells), is_padded)
    return None


def infer_dialect(head: list[str], column_count: int) -> Dialect:
    """For a file with no header: the delimiter that gives most lines `column_count` cells."""

    def count_rows(delimiter: str) -> tuple[int, int]:
        records = [parse_first_record([line], delimiter) for line in head]
        return (
            sum(len(cells) >= column_count and not any(cells[column_count:]) for cells in records),
            sum(len(cells) > 1 for cells in records),
        )

    return Dialect(max(DELIMITERS, key=count_rows), column_count, is_padded=True)


def iter_records(
    path: Path, read_lines: LineSource, dialect: Dialect, start_index: int = 0
) -> Iterator[NumberedCells]:
    """Yield the records from line `start_index` on, quoted as the `csv` module quotes them.

    TSV is often written without quoting. If its quotes are invalid as CSV, all of them are text.
    """

    @cache  # evaluated at the first quote, so a file without quotes is read once
    def uses_quoting() -> bool:
        if dialect.delimiter != "\t":
            return True
        lines = islice(read_lines(), start_index, None)
        try:
            for line in lines:
                if '"' in line:
                    _read_quoted_record(line, lines, dialect)
        except csv.Error:
            return False
        return True

    lines, line_number = islice(read_lines(), start_index, None), start_index + 1
    for line in lines:
        try:
            if '"' in line and uses_quoting():
                cells, line_count = _read_quoted_record(line, lines, dialect)
            else:
                cells, line_count = _split_unquoted_line(line, dialect), 1
        except csv.Error as error:
            raise build_input_error(path, line_number, str(error)) from error
        yield line_number, cells
        line_number += line_count


def _parse_quoted_record(lines: Iterator[str], delimiter: str, is_padded: bool) -> list[str]:
    csv.field_size_limit(MAX_LINE_CHARACTERS)
    return next(csv.reader(lines, delimiter=delimiter, strict=True, skipinitialspace=is_padded))


def _read_quoted_record(
    first_line: str, next_lines: Iterator[str], dialect: Dialect
) -> tuple[list[str], int]:
    """Return the record's cells and the number of lines that it spans."""
    consumed = [first_line]

    def iter_lines() -> Iterator[str]:
        yield first_line
        for line in next_lines:
            consumed.append(line)
            yield line

    try:
        cells = _parse_quoted_record(iter_lines(), dialect.delimiter, dialect.is_padded)
    except csv.Error as error:
        problem = "a quoted cell is never closed, or has text after its closing quote"
        raise csv.Error(problem) from error
    if len(consumed) > 1 and _are_separate_rows(consumed, dialect):
        raise csv.Error(
            f"a quote joins {len(consumed)} lines that look like separate rows into one cell. "
            "Remove the stray quote or, if they are one cell, save the file as .xlsx."
        )
    return cells, len(consumed)


def _are_separate_rows(lines: list[str], dialect: Dialect) -> bool:
    """Whether most lines of one record have a full row's delimiters, as after a stray quote."""
    counts = [line.count(dialect.delimiter) for line in lines if line.strip()]
    if dialect.delimiter != "\t" and not dialect.is_padded:
        # A comma that is followed by a space is prose, not a delimiter.
        prose_counts = (line.count(f"{dialect.delimiter} ") for line in lines if line.strip())
        counts = [count - prose for count, prose in zip(counts, prose_counts, strict=True)]
    return dialect.column_count > 1 and 2 * counts.count(dialect.column_count - 1) > len(counts)


def _split_unquoted_line(line: str, dialect: Dialect) -> list[str]:
    cells = line.rstrip("\r\n").split(dialect.delimiter)
    if '"' in line and (
        len(cells) < dialect.column_count or any(map(CELL_WITH_ESCAPED_QUOTE.fullmatch, cells))
    ):
        raise csv.Error(
            "the quoting is ambiguous: this line needs its quotes read as CSV quoting, but the "
            "file has a quoted cell that is never closed, or has text after its closing quote"
        )
    return [cell.lstrip(" ") for cell in cells] if dialect.is_padded else cells
