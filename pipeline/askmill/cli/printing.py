"""Tables for the terminal."""

import shutil
from collections.abc import Mapping, Sequence
from typing import Any

from tabulate import tabulate

from askmill.io.wrapping import wrap_cells

MIN_WIDTH, DEFAULT_WIDTH, COLUMN_GAP = 80, 100, 2
WIDTH_SHARES = {"question": 0.35, "answer": 0.17, "offsets": 0.15, "sentence": 0.35, "file": 0.15}


def print_numbers(numbers: Mapping[str, float | None], decimals: int) -> None:
    print(tabulate(numbers.items(), tablefmt="plain", floatfmt=f".{decimals}f", missingval="null"))


def print_questions(rows: Sequence[Mapping[str, Any]]) -> None:
    """Wrap each column to its share of the terminal's width."""
    table = [_format_cells(row) for row in rows]
    shares = [WIDTH_SHARES[name] for name in table[0]]
    width = max(MIN_WIDTH, shutil.get_terminal_size((DEFAULT_WIDTH, 0)).columns)
    widths = [int(width * share / sum(shares)) - COLUMN_GAP for share in shares]
    text = tabulate(
        wrap_cells((cells.values() for cells in table), widths),
        [name.upper() for name in table[0]],
        tablefmt="plain",
        disable_numparse=True,
    )
    print(text)


def _format_cells(row: Mapping[str, Any]) -> dict[str, str]:
    """Control characters are removed, because a terminal would execute them."""
    if "answer_start" in row:
        row = {**row, "offsets": f"{row['answer_start']}-{row['answer_end']}"}
    return {
        name: "".join(filter(str.isprintable, " ".join(row[name].split())))
        for name in WIDTH_SHARES
        if name in row
    }
