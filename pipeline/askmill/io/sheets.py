"""Tables as spreadsheets save them: delimited text or .xlsx, with a title above the header."""

import io
import logging
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path

from askmill.errors import build_input_error
from askmill.io.delimited import (
    HEAD_LINE_COUNT,
    Dialect,
    LineSource,
    NumberedCells,
    find_header,
    infer_dialect,
    iter_records,
    parse_first_record,
)
from askmill.io.files import get_format_suffix, iter_numbered_lines, read_text

WORKBOOK_SUFFIXES = (".xlsx", ".xlsm")
SUFFIXES = (".csv", ".tsv", *WORKBOOK_SUFFIXES)
# A line that starts with a Freebase id, a Wikidata id or an IRI is a row, however short.
LEADING_ID = re.compile(r"\S*?(?:\bm[./]\w|\bQ\d+[^\w ]|://)")
MARKDOWN_RULE = re.compile(r"[ :]*+---[-: ]*+")
NO_HEADER_ADVICE = "Add a header that names the columns, or quote a cell that has a delimiter."

HeaderPredicate = Callable[[list[str]], bool]  # receives normalized column names

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Sheet:
    """A delimited file, or one worksheet of a workbook."""

    # For messages: the file's path, followed by the worksheet's title in a multi-sheet workbook.
    source: Path
    columns: list[str]
    records: Iterable[NumberedCells]
    has_header: bool = True
    delimiter: str | None = None

    def iter_cells(self) -> Iterator[NumberedCells]:
        """Skip blank rows, Markdown rules and repeated headers. A row may have too few cells."""
        width = len(self.columns)
        for line, cells in self.records:
            if len(cells) > width and "".join(cells[width:]).strip():
                columns = ", ".join(self.columns)
                problem = f"{len(cells)} cells for {width} columns ({columns})."
                advice = "Is a quote missing?" if self.has_header else NO_HEADER_ADVICE
                raise build_input_error(self.source, line, f"{problem} {advice}")
            if self.delimiter == "|" and MARKDOWN_RULE.fullmatch("".join(cells)):
                continue
            if any(map(str.strip, cells)) and not (self.has_header and self._is_header(cells)):
                yield line, cells

    def iter_rows(self) -> Iterator[tuple[int, dict[str, str]]]:
        padding = [""] * len(self.columns)
        for line, cells in self.iter_cells():
            yield line, dict(zip(self.columns, cells + padding, strict=False))

    def _is_header(self, cells: list[str]) -> bool:
        return len(cells) >= len(self.columns) and all(
            normalize_column_name(cell) == name
            for cell, name in zip(cells, self.columns, strict=False)
        )


def normalize_column_name(cell: str) -> str:
    # Concatenated exports have a byte-order mark before each header.
    return "_".join(cell.lower().replace("-", " ").strip('\ufeff"').split())


def read_sheet(
    path: Path, is_header: HeaderPredicate, expected: str
) -> list[tuple[int, dict[str, str]]]:
    """Return the non-blank rows of all sheets, each with its line. Every cell stays text."""
    return [row for sheet in read_sheets(path, is_header, expected) for row in sheet.iter_rows()]


def read_sheets(path: Path, is_header: HeaderPredicate, expected: str) -> list[Sheet]:
    """Return each sheet with a header. `expected` describes that header for error messages."""
    if get_format_suffix(path) in WORKBOOK_SUFFIXES:
        sheets = _read_worksheets(path, is_header, ())
    else:
        # Line terminators inside cells are preserved, as answer offsets count them.
        lines = io.StringIO(read_text(path), newline="").readlines()
        sheets = _read_delimited(path, partial(iter, lines), is_header, ())
    if not sheets:
        raise build_input_error(path, 1, f"found no header with {expected}")
    return sheets


def stream_sheets(
    path: Path, is_header: HeaderPredicate, default_columns: Sequence[str]
) -> list[Sheet]:
    """Like `read_sheets`, for text of any size. A sheet with no header has `default_columns`."""
    if get_format_suffix(path) in WORKBOOK_SUFFIXES:
        return _read_worksheets(path, is_header, default_columns)

    def read_lines() -> Iterator[str]:
        return (f"{line}\n" for _, line in iter_numbered_lines(path))

    return _read_delimited(path, read_lines, is_header, default_columns)


def _read_delimited(
    path: Path, read_lines: LineSource, is_header: HeaderPredicate, default_columns: Sequence[str]
) -> list[Sheet]:
    head = list(islice(read_lines(), HEAD_LINE_COUNT))
    header = find_header(head, lambda cells: is_header([*map(normalize_column_name, cells)]))
    if header:
        start_index, cells, dialect = header
        columns = _parse_header(path, start_index + 1, cells)
        if default_columns and _has_rows(head[:start_index], dialect):
            # Rows precede it, so it is data too, unless it starts a second, concatenated file.
            header, start_index = header if columns == list(default_columns) else None, 0
    if not header:
        if not default_columns:
            return []
        columns, dialect = list(default_columns), infer_dialect(head, len(default_columns))
        is_title = (_is_title(line, dialect) for line in head)
        start_index = next((index for index, skip in enumerate(is_title) if not skip), 0)
    records = iter_records(path, read_lines, dialect, start_index)
    return [Sheet(path, columns, records, bool(header), dialect.delimiter)]


def _has_rows(preamble: list[str], dialect: Dialect) -> bool:
    """Whether the lines above a header hold data rather than a title."""
    if any(map(LEADING_ID.match, preamble)):
        return True
    return any(
        _is_full_row(line, dialect) and (dialect.is_padded or not _is_prose(line, dialect))
        for line in preamble[-1:]
    )


def _is_title(line: str, dialect: Dialect) -> bool:
    return _is_prose(line, dialect) and not (_is_full_row(line, dialect) or LEADING_ID.match(line))


def _is_full_row(line: str, dialect: Dialect) -> bool:
    return sum(map(bool, parse_first_record([line], dialect.delimiter))) >= dialect.column_count


def _is_prose(line: str, dialect: Dialect) -> bool:
    """Whether the line is one cell, or has a space after each delimiter."""
    cells = parse_first_record([line], dialect.delimiter, is_padded=False)
    return all(cell[:1] in ("", " ") for cell in cells[1:])


def _read_worksheets(
    path: Path, is_header: HeaderPredicate, default_columns: Sequence[str]
) -> list[Sheet]:
    from askmill.io.workbooks import iter_visible_worksheets  # openpyxl is slow to import

    worksheets = [pair for pair in iter_visible_worksheets(path) if any(map(any, pair[1]))]
    sheets, headerless = [], []
    for title, rows in worksheets:
        source = Path(f"{path}[{title}]") if len(worksheets) > 1 else path
        records = list(enumerate(rows, 1))
        for line, cells in records[:HEAD_LINE_COUNT]:
            if is_header([*map(normalize_column_name, cells)]):
                sheets.append(Sheet(source, _parse_header(source, line, cells), records[line:]))
                break
        else:
            headerless.append(Sheet(source, list(default_columns), records, has_header=False))
    if not sheets:
        return headerless if default_columns else []
    for sheet in headerless:
        logger.warning("Skipped %s: it has no header with the required columns.", sheet.source)
    return sheets


def _parse_header(source: Path, line: int, cells: list[str]) -> list[str]:
    names = [*map(normalize_column_name, cells)]
    if repeated := [name for name in names if name and names.count(name) > 1]:
        raise build_input_error(source, line, f"the column {repeated[0]!r} occurs twice")
    return names
