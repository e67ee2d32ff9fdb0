"""DuckDB, for the joins that exceed memory on the full sources."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import duckdb
import psutil
import pyarrow as pa

from askmill.io.tables import ROWS_PER_GROUP

MEMORY_SHARE = 0.25  # of the machine's; the stage's own rows and workers need the rest
MIN_BYTES_PER_THREAD = 2**28  # DuckDB cannot spill its per-thread buffers

Database = duckdb.DuckDBPyConnection


@contextmanager
def open_database(**tables: Path) -> Iterator[Database]:
    """Yield a temporary database that spills to disk, with a view of each Parquet file."""
    memory_limit = int(psutil.virtual_memory().total * MEMORY_SHARE)
    with TemporaryDirectory() as temp_directory:
        settings: dict[str, str | bool | int | float | list[str]] = {
            "memory_limit": f"{memory_limit}B",
            "threads": max(1, min(os.cpu_count() or 1, memory_limit // MIN_BYTES_PER_THREAD)),
            "temp_directory": temp_directory,
            "autoinstall_known_extensions": False,
        }
        try:
            with duckdb.connect(config=settings) as connection:
                for name, path in tables.items():
                    connection.read_parquet(str(path)).create_view(name)
                yield connection
        except (duckdb.IOException, duckdb.OutOfMemoryException) as error:
            cause = str(error).partition("\n")[0]  # the other lines suggest SQL settings
            raise OSError(f"a join that spills to TMPDIR failed: {cause}") from error


def iter_query_batches(
    connection: Database, query: str, *parameters: object
) -> Iterator[pa.RecordBatch]:
    yield from connection.sql(query, params=parameters or None).to_arrow_reader(ROWS_PER_GROUP)


def query_rows(connection: Database, query: str, *parameters: object) -> list[Any]:
    """Return the result as one dict for each row. The caller declares their type."""
    batches = iter_query_batches(connection, query, *parameters)
    return [row for batch in batches for row in batch.to_pylist()]


def append_rows(connection: Database, table: str, rows: pa.Table) -> None:
    connection.from_arrow(rows).insert_into(table)
