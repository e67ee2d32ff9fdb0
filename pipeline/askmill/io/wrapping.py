"""Wrapping a table's cells."""

import textwrap
from collections.abc import Iterable, Sequence


def wrap_cells(rows: Iterable[Iterable[str]], widths: Sequence[int]) -> list[list[str]]:
    """tabulate's `maxcolwidths` fails on the text `1,846`, and turns `False` into `True`."""
    return [[*map(textwrap.fill, row, widths)] for row in rows]
