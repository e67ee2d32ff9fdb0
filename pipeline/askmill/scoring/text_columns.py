"""Reading one column of texts, with its ids, from a table or from a file with one text per line."""

import json
import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

import pyarrow as pa
import pyarrow.parquet as pq

from askmill.errors import AskmillError, build_input_error
from askmill.io.columns import ColumnResolver
from askmill.io.delimited import HEAD_LINE_COUNT, find_header
from askmill.io.files import get_format_suffix, iter_numbered_lines, read_bytes
from askmill.io.sheets import SUFFIXES, WORKBOOK_SUFFIXES, normalize_column_name, read_sheet

ID_NAMES = ("id", "question_id", "qid", "example_id", "source_id", "uid", "idx", "index", "key")
RECORD_SUFFIXES = (".parquet", ".jsonl", ".ndjson")
# A tab between two cells, or a first cell that contains a digit.
TABLE_ROW = re.compile(r'[^\t]+\t|"?[\w.:/-]*\d[\w.:/-]*"?[,;|]')


class Entry(NamedTuple):
    line: int
    id: str | None
    text: str


@dataclass(frozen=True)
class Column:
    path: Path
    entries: list[Entry]
    name: str | None = None  # None for a file with one text per line
    id_name: str | None = None
    unused_id_name: str | None = None  # a column such as `item_id`, which is not in ID_NAMES
    header: tuple[str, ...] = ()

    @property
    def has_ids(self) -> bool:
        return any(entry.id is not None for entry in self.entries)


def read_column(
    path: Path,
    text_names: Sequence[str],
    id_names: Sequence[str],
    advice: str = ". A --*-column option names another",
) -> Column:
    """`text_names` and `id_names` are the accepted column names, by priority."""
    resolver = ColumnResolver({"text": text_names, "id": id_names}, {}, "")
    suffix = get_format_suffix(path)
    expected = f"one of the columns {', '.join(text_names)}{advice}"

    def is_header(names: list[str]) -> bool:
        # A .txt file is split into cells only if it has ids: its commas may be text.
        required = {"text"} if suffix in SUFFIXES else {"text", "id"}
        return resolver.resolve(names).keys() >= required

    if suffix in (".json", ".xls", ".ods"):
        raise AskmillError(f"{path}: {suffix} files cannot be scored. Save it as .csv or .jsonl.")
    rows: list[tuple[int, dict[str, Any]]]
    if suffix in RECORD_SUFFIXES:
        rows = list(_iter_records(path))
    elif suffix in WORKBOOK_SUFFIXES:
        rows = read_sheet(path, is_header, expected)
    else:
        lines = [_normalize_text(line) for _, line in iter_numbered_lines(path)]
        head = lines[:HEAD_LINE_COUNT]
        if not find_header(head, lambda cells: is_header([*map(normalize_column_name, cells)])):
            _reject_headerless_table(path, lines, expected)
            entries = [Entry(line, None, text) for line, text in enumerate(lines, 1)]
            has_header = any(normalize_column_name(text) in text_names for text in lines[:1])
            return Column(path, entries[has_header:])
        rows = read_sheet(path, is_header, expected)

    entries, names = [], {}
    for line, row in rows:
        names = resolver.resolve(row)
        if "text" not in names:
            raise build_input_error(path, line, f"expected text in {expected}")
        if not isinstance(text := row[names["text"]] or "", str):
            problem = f"expected text in {names['text']!r}, not a {type(text).__name__}"
            remedy = "Give each of several references its own row, with the same id."
            raise build_input_error(path, line, f"{problem}. {remedy}")
        row_id = normalize_id(row[names["id"]]) if "id" in names else None
        entries.append(Entry(line, row_id, _normalize_text(text)))
    id_like_names = (name for _, row in rows[:1] for name in row if name.endswith("_id"))
    unused_id_name = None if "id" in names else next(id_like_names, None)
    header = tuple(name for _, row in rows[:1] for name in row if name)
    return Column(path, entries, names.get("text"), names.get("id"), unused_id_name, header)


def _normalize_text(text: str) -> str:
    return unicodedata.normalize("NFC", text.strip())


def normalize_id(value: object) -> str:
    """pandas writes an integer column as `1.0` once it has had a missing value."""
    text = "" if value is None else _normalize_text(str(value))
    return whole if (whole := text.removesuffix(".0")).isdecimal() else text


def _reject_headerless_table(path: Path, lines: list[str], expected: str) -> None:
    """Ids, delimiters and quotes would be scored as words."""
    rows = [line for line in lines if line]
    has_cells = 2 * sum(bool(TABLE_ROW.match(row)) for row in rows) >= max(1, len(rows))
    has_quoted_cell = get_format_suffix(path) in SUFFIXES and any(row[0] == '"' for row in rows)
    has_id_header = find_header(lines[:1], _is_id_header)
    if has_cells or has_quoted_cell or has_id_header:
        raise build_input_error(path, 1, f"it is a table, but has no header with {expected}")


def _is_id_header(cells: list[str]) -> bool:
    return len(cells) > 1 and any(normalize_column_name(cell) in ID_NAMES for cell in cells)


def _iter_records(path: Path) -> Iterator[tuple[int, dict[str, Any]]]:
    line = 1
    try:
        if get_format_suffix(path) == ".parquet":
            table = pq.ParquetFile(pa.BufferReader(read_bytes(path))).read()
            for line, record in enumerate(table.to_pylist(), 1):
                yield line, _normalize_keys(record)
        else:
            for line, text in iter_numbered_lines(path):
                if text.strip():
                    yield line, _normalize_keys(json.loads(text))
    except (ValueError, RecursionError, pa.ArrowException) as error:
        raise build_input_error(path, line, f"not a valid record: {error}") from error


def _normalize_keys(record: Any) -> dict[str, Any]:
    if not isinstance(record, dict):
        raise ValueError("expected a JSON object")
    return {normalize_column_name(key): value for key, value in record.items()}
