"""Reading and writing the project's tables."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import pyarrow as pa

from askmill.io.tables import RowType, Table
from askmill.project.paths import TABLES


def get_table_path(table: Table[Any], part: str | None = None) -> Path:
    return table.get_path(TABLES, part)


def read_table(table: Table[RowType], *columns: str) -> list[RowType]:
    return table.read(get_table_path(table), list(columns) or None)


def stream_table(table: Table[RowType], *columns: str) -> Iterator[RowType]:
    return table.stream(get_table_path(table), list(columns) or None)


def load_arrow_table(table: Table[Any]) -> pa.Table:
    return table.load(get_table_path(table))


def count_rows(table: Table[Any]) -> int:
    return table.count_rows(get_table_path(table))


def write_table(table: Table[RowType], rows: Iterable[RowType], part: str | None = None) -> int:
    return table.write(get_table_path(table, part), rows)
