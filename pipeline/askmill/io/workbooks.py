"""Reading .xlsx workbooks, with each cell as the text that a spreadsheet displays."""

import datetime
import io
import zipfile
from collections.abc import Iterator
from decimal import Decimal
from pathlib import Path
from typing import Any

import openpyxl
from openpyxl.styles.numbers import BUILTIN_FORMATS
from xlfmt import format_value

from askmill.errors import AskmillError
from askmill.io.files import read_bytes

MAX_WORKBOOK_BYTES = 2**29
MAX_CELLS = 20_000_000
CALENDAR_CYCLE_YEARS = 400
# openpyxl's codes for these built-in formats differ from what Excel displays in US English.
DISPLAYED_FORMATS = {
    BUILTIN_FORMATS[14]: "m/d/yyyy",
    BUILTIN_FORMATS[22]: "m/d/yyyy h:mm",
    BUILTIN_FORMATS[44]: '"$"#,##0.00;"$"(#,##0.00)',
}
# A format with one of these prefixes is displayed as the system's long date.
LONG_DATE_PREFIXES, LONG_DATE_FORMAT = ("[$-F800]", "[$-x-sysdate]"), "dddd, mmmm d, yyyy"
MIN_POSITIONAL_VALUE = 1e-9  # the General format shows a smaller one in scientific notation


def iter_visible_worksheets(path: Path) -> Iterator[tuple[str, list[list[str]]]]:
    """Yield each visible worksheet's title and rows."""
    for worksheet in _load_workbook(path):
        if worksheet.sheet_state != "visible":
            continue
        if worksheet.max_row * worksheet.max_column > MAX_CELLS:
            raise AskmillError(
                f"{path}: the sheet {worksheet.title!r} spans {worksheet.dimensions}, over "
                f"{MAX_CELLS:,} cells. Delete its unused rows and columns, or save it as CSV."
            )
        rows = [[format_cell(cell.value, cell.number_format) for cell in row] for row in worksheet]
        # A cell that is merged over several rows, such as a shared passage, belongs to each.
        for merged in worksheet.merged_cells.ranges:
            for row in rows[merged.min_row : merged.max_row]:
                row[merged.min_col - 1] = rows[merged.min_row - 1][merged.min_col - 1]
        yield worksheet.title, rows


def _load_workbook(path: Path) -> Any:
    content = io.BytesIO(read_bytes(path))
    try:
        with zipfile.ZipFile(content) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_WORKBOOK_BYTES:
                raise ValueError(f"it expands past {MAX_WORKBOOK_BYTES >> 20} MB")
        return openpyxl.load_workbook(content, data_only=True)
    except (OSError, KeyError, ValueError, SyntaxError, zipfile.BadZipFile) as error:
        raise AskmillError(f"{path} cannot be read as a workbook: {error}") from error


def format_cell(value: Any, number_format: str) -> str:
    if value is None or isinstance(value, str):
        return (value or "").replace("_x000D_", "\r")  # Excel's escape, which openpyxl keeps
    if isinstance(value, datetime.timedelta):
        value /= datetime.timedelta(days=1)
    if isinstance(value, datetime.date) and value.year < 1900:
        # Excel's calendar starts in 1900, but other spreadsheets store earlier dates.
        year = 2000 + value.year % CALENDAR_CYCLE_YEARS
        text = format_cell(value.replace(year=year), number_format)
        return text.replace(str(year), str(value.year))
    if number_format == "General" and type(value) in (int, float):
        # The General format rounds to the column's width, which would merge long ids.
        text = str(value) if isinstance(value, int) else f"{value:.15g}"
        return f"{Decimal(text):f}" if MIN_POSITIONAL_VALUE <= abs(value) < 1 else text
    if number_format.startswith(LONG_DATE_PREFIXES):
        number_format = LONG_DATE_FORMAT
    try:
        return str(format_value(value, DISPLAYED_FORMATS.get(number_format, number_format))).strip()
    except (ArithmeticError, ValueError):
        return str(value)
