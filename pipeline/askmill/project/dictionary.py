"""The data dictionary, from the table declarations."""

from typing import Any

import pyarrow as pa

from askmill.io.tables import Table
from askmill.kb import tables as kb
from askmill.squad import tables as squad

INTRODUCTION = """# Tables

Each is at `data/processed/NAME.parquet`, and carries these descriptions and its format version.
Offsets count code points, with exclusive ends. `askmill tables` prints this page.
"""


def list_declared_tables() -> list[Table[Any]]:
    return [
        item for track in (squad, kb) for item in vars(track).values() if isinstance(item, Table)
    ]


def render_data_dictionary() -> str:
    return "\n".join([INTRODUCTION, *map(_render_section, list_declared_tables())])


def _render_section(table: Table[Any]) -> str:
    key = ", ".join(f"`{name}`" for name in table.key)
    lines = [
        f"## {table.name}\n",
        f"{table.description}. Key: {key}. Format version {table.version}.\n",
        "| Column | Type | Meaning |",
        "| --- | --- | --- |",
        *map(_render_column, table.schema),
    ]
    return "\n".join(lines) + "\n"


def _render_column(field: pa.Field) -> str:
    description = field.metadata[b"description"].decode()
    return f"| `{field.name}` | {_format_type(field.type)} | {description} |"


def _format_type(arrow_type: pa.DataType) -> str:
    if pa.types.is_list(arrow_type):
        return f"list of {_format_type(arrow_type.value_type)}"
    if pa.types.is_struct(arrow_type):
        return f"({', '.join(member.name for member in arrow_type)})"
    return str(arrow_type)
