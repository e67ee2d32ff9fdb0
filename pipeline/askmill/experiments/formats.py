"""Tables for a terminal, and as Markdown, LaTeX and CSV."""

import csv
import io
import re
import textwrap
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from tabulate import LATEX_ESCAPE_RULES, tabulate

from askmill.io.formulas import escape_formula
from askmill.io.wrapping import wrap_cells

MAX_WIDTH, COLUMN_GAP = 120, 2
MARKDOWN_PUNCTUATION = re.compile(r"[\\`*|<>\[\]&~$]|(?<![^\W_])_|_(?![^\W_])")
LATEX_ESCAPES = str.maketrans(LATEX_ESCAPE_RULES | {"±": r"$\pm$", "|": r"\textbar{}"})


class Layout(NamedTuple):
    title: str
    cells: list[dict[str, str]]  # each row, by heading
    text_column_count: int  # they come first, and the others hold numbers
    notes: list[str]
    records: list[dict[str, Any]]  # every figure of each row, for CSV
    signatures: Sequence[str] = ()


def format_text(layouts: Sequence[Layout]) -> str:
    sections = []
    for layout in layouts:
        table = _tabulate_cells(layout, str, "simple", _fit_column_widths(layout))
        title, *notes = (
            textwrap.fill(_remove_controls(text), MAX_WIDTH)
            for text in (layout.title, *layout.notes, *layout.signatures)
        )
        sections.append("\n\n".join(filter(None, [title, table, "\n".join(notes)])))
    return "\n\n\n".join(sections)


def format_markdown(layouts: Sequence[Layout]) -> str:
    def escape_text(text: str) -> str:
        return MARKDOWN_PUNCTUATION.sub(r"\\\g<0>", _remove_controls(text))

    return "\n\n".join(
        block
        for layout in layouts
        for block in (
            f"**{escape_text(layout.title)}**",
            _tabulate_cells(layout, escape_text, "pipe"),
            *map(escape_text, (*layout.notes, *layout.signatures)),
        )
    )


def format_latex(layouts: Sequence[Layout]) -> str:
    def escape_text(text: str) -> str:
        # After a row's `\\`, a bracket would open an optional argument.
        return re.sub(r"^([\[*])", r"{}\1", _remove_controls(text).translate(LATEX_ESCAPES))

    tables = []
    for layout in layouts:
        top, header, middle, bottom = _tabulate_cells(layout, escape_text, "latex_raw").split(
            "\n\\hline\n"
        )
        tabular = [top, r"\toprule", header, r"\midrule", middle, r"\bottomrule", bottom]
        notes = [f"% {_remove_controls(note)}" for note in layout.signatures]
        caption = escape_text(" ".join([f"{layout.title}.", *layout.notes]))
        lines = [r"\begin{table}", r"\centering\small", *tabular, rf"\caption{{{caption}}}", *notes]
        tables.append("\n".join([*lines, r"\end{table}"]))
    return "\n\n".join(tables)


def format_csv(layouts: Sequence[Layout]) -> str:
    records = [record for layout in layouts for record in layout.records]
    names = list(dict.fromkeys(name for record in records for name in record))
    rows: list[list[Any]] = [names, *([record.get(name) for name in names] for record in records)]
    csv.writer(output := io.StringIO(), lineterminator="\n").writerows(
        [escape_formula(cell) if isinstance(cell, str) else cell for cell in row] for row in rows
    )
    return output.getvalue().removesuffix("\n")


FORMATTERS = {
    "text": format_text,
    "markdown": format_markdown,
    "latex": format_latex,
    "csv": format_csv,
}


def _remove_controls(text: str) -> str:
    """A terminal would execute them, and a line break would end a table's row."""
    return "".join(filter(str.isprintable, " ".join(text.split())))


def _tabulate_cells(
    layout: Layout, escape: Callable[[str], str], style: str, widths: list[int] | None = None
) -> str:
    headings = [*layout.cells[0]]
    alignments = ["left"] * layout.text_column_count
    rows = [[escape(_remove_controls(cell)) for cell in row.values()] for row in layout.cells]
    return str(
        tabulate(
            wrap_cells(rows, widths) if widths else rows,
            [*map(escape, headings)],
            tablefmt=style,
            colalign=alignments + ["right"] * (len(headings) - len(alignments)),
            disable_numparse=True,
        )
    )


def _fit_column_widths(layout: Layout) -> list[int]:
    """Narrow the widest text column until the table fits. tabulate pads each heading by a gap."""
    minima = [len(heading) + COLUMN_GAP for heading in layout.cells[0]]
    widths = [
        max(minimum, *(len(row[heading]) for row in layout.cells))
        for heading, minimum in zip(layout.cells[0], minima, strict=True)
    ]
    while sum(widths) + COLUMN_GAP * (len(widths) - 1) > MAX_WIDTH:
        indices = [i for i in range(layout.text_column_count) if widths[i] > minima[i]]
        if not indices:
            break
        widths[max(indices, key=widths.__getitem__)] -= 1
    return widths
