"""The columns of a user's file that no stage reads, kept so that scores can be grouped by them."""

from collections.abc import Iterable, Iterator
from typing import Annotated, TypedDict

from askmill.io.tables import Row

INPUT_FILE = "input_file"
DESCRIPTION = f"A question's value in a column that no stage reads, and its `{INPUT_FILE}`"


class MetadataRow(TypedDict):
    id: Annotated[str, "The question's id"]
    name: Annotated[str, "The column's name, in lower case and with underscores"]
    value: Annotated[str, "The cell as text. An empty cell has no row"]


def iter_metadata_rows(questions: Iterable[Row]) -> Iterator[MetadataRow]:
    """Each question has `id`, and `metadata`, which maps column names to texts."""
    for question in questions:
        for name, value in question["metadata"].items():
            if name and value.strip():
                yield {"id": question["id"], "name": name, "value": value.strip()}


def group_by_column(rows: Iterable[MetadataRow]) -> dict[str, dict[str, str]]:
    """Return the values by column name and then by id."""
    columns: dict[str, dict[str, str]] = {}
    for row in rows:
        columns.setdefault(row["name"], {})[row["id"]] = row["value"]
    return columns
