"""A table's declaration, and the Parquet reading and writing that it drives."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from pathlib import Path
from typing import Any, Generic, TypeAlias, TypeVar

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from askmill.errors import AskmillError
from askmill.io.files import write_atomically
from askmill.io.schemas import build_arrow_fields

Row = Mapping[str, Any]  # a row of any type, for code that does not depend on its columns
RowType = TypeVar("RowType", bound=Row)
Batch: TypeAlias = pa.Table | pa.RecordBatch
Item = TypeVar("Item")

VERSION_KEY = b"askmill.format_version"
ROWS_PER_GROUP = 8192
SHARED_CHARACTERS_PER_GROUP = 2**25


def iter_batches(items: Iterable[Item], size: int) -> Iterator[list[Item]]:
    remaining = iter(items)
    while batch := list(islice(remaining, size)):
        yield batch


def build_text_table(rows: Sequence[tuple[str, ...]], *names: str) -> pa.Table:
    columns = list(zip(*rows, strict=True)) or [()] * len(names)
    return pa.table([pa.array(column, pa.string()) for column in columns], names)


@dataclass(frozen=True)
class Table(Generic[RowType]):
    """`row_type` is a TypedDict that declares the columns, as `build_arrow_fields` reads them."""

    name: str
    description: str
    row_type: type[RowType]
    key: tuple[str, ...]
    # migrations[i] converts a table from format version i + 1 to version i + 2.
    migrations: tuple[Callable[[pa.Table], pa.Table], ...] = ()
    # A text column whose long values repeat from row to row. Each is held in memory once.
    shared_column: str | None = None

    @property
    def version(self) -> int:
        return len(self.migrations) + 1

    @cached_property
    def schema(self) -> pa.Schema:
        metadata = {VERSION_KEY: str(self.version), b"description": self.description}
        return pa.schema(build_arrow_fields(self.row_type), metadata)

    def get_path(self, directory: Path, part: str | None = None) -> Path:
        return directory / (f"{self.name}/{part}.parquet" if part else f"{self.name}.parquet")

    def write(self, path: Path, rows: Iterable[RowType]) -> int:
        """Stream rows to a file and return their count."""
        return self.write_batches(path, map(self.build_batch, self._iter_row_groups(rows)))

    def _iter_row_groups(self, rows: Iterable[RowType]) -> Iterator[list[RowType]]:
        """Bound each group by rows and by characters: Arrow copies a shared value for each row."""
        for batch in iter_batches(rows, ROWS_PER_GROUP):
            max_length = (
                max(len(row[self.shared_column]) for row in batch) if self.shared_column else 1
            )
            yield from iter_batches(batch, 1 + SHARED_CHARACTERS_PER_GROUP // max(1, max_length))

    def build_batch(self, rows: Sequence[RowType]) -> pa.Table:
        # Indexing each column by name makes a missing one an error rather than nulls.
        columns = {name: [row[name] for row in rows] for name in self.schema.names}
        return pa.table(columns, schema=self.schema)

    def write_batches(self, path: Path, batches: Iterable[Batch]) -> int:
        with self.open_writer(path) as write_batch:
            for batch in batches:
                write_batch(batch)
        return int(pq.read_metadata(path).num_rows)

    @contextmanager
    def open_writer(self, path: Path) -> Iterator[Callable[[Batch], None]]:
        with write_atomically(path) as temp_path:
            # Past the dictionary's limit, Parquet stores a repeated value once for each row.
            limit = 4 * SHARED_CHARACTERS_PER_GROUP if self.shared_column else None
            with pq.ParquetWriter(
                temp_path, self.schema, compression="zstd", dictionary_pagesize_limit=limit
            ) as writer:
                yield lambda batch: writer.write(batch.select(self.schema.names).cast(self.schema))
            self._check_key(temp_path)

    def _check_key(self, path: Path) -> None:
        file = pq.ParquetFile(path)
        first = file.read(self.key[:1])[0]
        if pc.all(pc.less(first[:-1], first[1:]), skip_nulls=False).as_py():
            return  # increasing keys cannot repeat, and hashing a full dump's would take gigabytes
        # Sorting integer codes takes a fraction of the memory that grouping the values takes.
        codes = np.stack([_encode_values(file.read([name])[0]) for name in self.key])
        codes = codes[:, np.lexsort(codes)]
        duplicate_count = np.count_nonzero((codes[:, 1:] == codes[:, :-1]).all(0))
        if duplicate_count:
            raise ValueError(f"{self.name}: {duplicate_count} rows repeat the key {self.key}")

    def _open_file(self, path: Path) -> tuple[pq.ParquetFile, int]:
        try:
            file = pq.ParquetFile(path)
        except (OSError, pa.ArrowInvalid) as error:
            raise AskmillError(f"{path} cannot be read. `dvc repro` makes it. {error}") from error
        version = (file.schema_arrow.metadata or {}).get(VERSION_KEY, b"none").decode()
        if version not in map(str, range(1, self.version + 1)):
            raise AskmillError(
                f"{path} has format version {version}, and this Askmill reads up to {self.version}."
            )
        return file, int(version)

    def load(self, path: Path, columns: list[str] | None = None) -> pa.Table:
        """Return an Arrow table, migrated to the current format version."""
        file, version = self._open_file(path)
        if version == self.version:
            return file.read(columns)
        table = file.read()
        for migrate in self.migrations[version - 1 :]:
            table = migrate(table)
        return table.select(columns or self.schema.names)

    def read(self, path: Path, columns: list[str] | None = None) -> list[RowType]:
        """Return every row. With `columns`, the rows have only those keys of their type."""
        if self.shared_column:
            return list(self.stream(path, columns))
        return list(self.load(path, columns).to_pylist())

    def stream(self, path: Path, columns: list[str] | None = None) -> Iterator[RowType]:
        file, version = self._open_file(path)
        if version < self.version:
            yield from self.load(path, columns).to_pylist()
        elif self.shared_column and self.shared_column in (columns or self.schema.names):
            yield from _iter_rows_sharing_text(path, columns, self.shared_column)
        else:
            for batch in file.iter_batches(1024, columns=columns):
                yield from batch.to_pylist()

    def count_rows(self, path: Path) -> int:
        return int(self._open_file(path)[0].metadata.num_rows)


def _iter_rows_sharing_text(path: Path, columns: list[str] | None, name: str) -> Iterator[Any]:
    """Yield rows in which equal values of the column `name` are one Python string."""
    file = pq.ParquetFile(path, read_dictionary=[name])
    interned: dict[str, str] = {}
    for group_index in range(file.num_row_groups):
        for batch in file.read_row_group(group_index, columns).to_batches():
            column = batch[name]
            texts = [interned.setdefault(text, text) for text in column.dictionary.to_pylist()]
            encoded = batch.set_column(batch.schema.get_field_index(name), name, column.indices)
            for row in encoded.to_pylist():
                yield row | {name: texts[row[name]]}


def _encode_values(column: pa.ChunkedArray) -> Any:
    """An integer for each value, equal for equal values."""
    return pc.index_in(column, column.unique()).to_numpy()
