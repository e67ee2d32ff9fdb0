"""Question files: JSON, JSON Lines, Parquet or a sheet, alone or in a directory or ZIP archive."""

import json
import re
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any

import pyarrow as pa
import pyarrow.parquet as pq

from askmill.errors import AskmillError, build_input_error
from askmill.io import sheets
from askmill.io.archives import open_data_files
from askmill.io.columns import ColumnResolver
from askmill.io.files import check_size, get_format_suffix, open_bytes, read_bytes, read_text
from askmill.squad.records import (
    COLUMN_ALIASES,
    REQUIRED_COLUMNS,
    LayoutError,
    Record,
    iter_records,
)

NOT_SPACE = re.compile(r"\S")
JSON_SUFFIXES = (".json", ".jsonl", ".ndjson")
JSON_START = re.compile(rb"(?:\xef\xbb\xbf)?\s*(?:\{|\[\s*[\[{]|\Z)")


def create_resolver(overrides: Mapping[Any, str]) -> ColumnResolver:
    return ColumnResolver(COLUMN_ALIASES, overrides, "squad.input.columns")


def read_records(path: Path, resolver: ColumnResolver | None = None) -> list[Record]:
    resolver = resolver or create_resolver({})
    records: list[Record] = []
    with open_data_files(path) as files:
        for file in files.values():
            for source, line, document in _iter_documents(file, resolver):
                try:
                    for record in iter_records(document, resolver):
                        records.append(record)
                except LayoutError as error:
                    problem = f"at question {len(records) + 1}, {error}"
                    raise build_input_error(source, line, problem) from error
    if not records:
        raise AskmillError(f"{path} holds no questions.")
    return records


def _iter_documents(path: Path, resolver: ColumnResolver) -> Iterator[tuple[Path, int, Any]]:
    """Yield each row or top-level JSON value, with its source and line."""
    if get_format_suffix(path) == ".parquet":
        yield from ((path, line, row) for line, row in enumerate(_iter_parquet_rows(path), 1))
    elif _is_json(path):
        yield from ((path, line, value) for line, value in _iter_json_values(path))
    else:
        expected = f"the columns context, question and answer. {resolver.param_name} maps others."
        for sheet in sheets.read_sheets(
            path, lambda names: resolver.resolve(names).keys() >= set(REQUIRED_COLUMNS), expected
        ):
            yield from ((sheet.source, line, row) for line, row in sheet.iter_rows())


def _is_json(path: Path) -> bool:
    """Detect JSON by the suffix or, for one such as `.txt`, by the first bytes."""
    if (suffix := get_format_suffix(path)) in (".xls", ".ods", ".numbers"):
        raise AskmillError(f"{path}: {suffix} files are not supported. Save it as .xlsx or .csv.")
    if suffix in JSON_SUFFIXES + sheets.SUFFIXES:
        return suffix in JSON_SUFFIXES
    with open_bytes(path) as stream:
        return JSON_START.match(stream.read(4096)) is not None


def _iter_parquet_rows(path: Path) -> Iterator[dict[str, Any]]:
    size = 0
    try:
        for batch in pq.ParquetFile(pa.BufferReader(read_bytes(path))).iter_batches(256):
            check_size(path, size := size + batch.nbytes)
            yield from batch.to_pylist()
    except (OSError, ValueError, OverflowError, pa.ArrowException) as error:
        raise AskmillError(f"{path} cannot be read as Parquet: {error}") from error


def _iter_json_values(path: Path) -> Iterator[tuple[int, Any]]:
    """Yield each top-level value with its first line: one for JSON, many for JSON Lines."""
    text, decoder = read_text(path), json.JSONDecoder()
    line, start, end = 1, 0, 0
    while match := NOT_SPACE.search(text, end):
        line, start = line + text.count("\n", start, match.start()), match.start()
        try:
            document, end = decoder.raw_decode(text, start)
        except json.JSONDecodeError as error:
            context = f" (in the value that starts on line {line})" if error.lineno != line else ""
            problem = f"not valid JSON at column {error.colno}{context}: {error.msg}"
            raise build_input_error(path, error.lineno, problem) from error
        except (RecursionError, ValueError) as error:
            problem = "the JSON is nested too deeply, or has a number of thousands of digits"
            raise build_input_error(path, line, problem) from error
        yield line, document
