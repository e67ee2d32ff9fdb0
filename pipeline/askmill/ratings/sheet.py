"""A blind, shuffled rating sheet, and the key that says which system wrote each row."""

import csv
import io
import random
import re
from pathlib import Path

from askmill.errors import AskmillError
from askmill.io.files import write_atomically
from askmill.io.formulas import escape_formula
from askmill.ratings.criteria import CRITERIA
from askmill.ratings.keys import KeyEntry, write_key

COLUMN_WIDTHS = {"item": 8, "passage": 80, "question": 50, "fact": 60, "answer": 25}
CONTROL_CHARACTER = re.compile(r"[\x00-\x08\x0b-\x1f]")
MAX_CELL_UTF_16_UNITS = 32_767
WINDOW_MARGIN = 1000  # characters on each side of the answer

Cells = dict[str, str]  # by column


def draw_items(
    shown: dict[str, Cells], questions: dict[str, dict[str, str]], count: int, seed: int
) -> tuple[list[Cells], dict[str, KeyEntry]]:
    """The same examples for each system: the sheet's rows, and each item's system and example.

    `shown` is what a rater sees of each example, and `questions` is by system and example.
    """
    rng = random.Random(seed)
    common_ids = sorted(set(shown).intersection(*questions.values()))
    sampled_ids = rng.sample(common_ids, min(count, len(common_ids)))
    pairs = [(system, key) for system in questions for key in sampled_ids]
    rng.shuffle(pairs)
    items = {f"q{number}": pair for number, pair in enumerate(pairs, 1)}
    rows = [
        {"item": item, **shown[key], "question": questions[system][key]}
        for item, (system, key) in items.items()
    ]
    return rows, {
        item: KeyEntry(system=system, id=key, question=questions[system][key])
        for item, (system, key) in items.items()
    }


def crop_passage(passage: str, answer_start: int, answer_end: int) -> str:
    """Reduce a passage that does not fit in a spreadsheet cell to a window around its answer."""
    if len(passage.encode("utf-16-le")) // 2 <= MAX_CELL_UTF_16_UNITS:
        return passage
    start = max(0, answer_start - WINDOW_MARGIN)
    end = min(answer_end, answer_start + WINDOW_MARGIN) + WINDOW_MARGIN
    return "… " * (start > 0) + passage[start:end] + " …" * (end < len(passage))


def get_key_path(sheet: Path) -> Path:
    return sheet.with_suffix(".key.json")


def write_sheet(path: Path, track: str, rows: list[Cells], key: dict[str, KeyEntry]) -> None:
    if path.suffix.lower() not in (".xlsx", ".csv"):
        raise AskmillError(f"{path} must end in .xlsx or .csv.")
    if existing := [file for file in (path, get_key_path(path)) if file.exists()]:
        raise AskmillError(
            f"{existing[0]} exists, and raters may be using it. Choose another name."
        )
    criteria = CRITERIA[track]
    guide = [[f"{c.name}, {c.low} (worst) to {c.high} (best): {c.meaning}"] for c in criteria]
    header = [*rows[0], *(criterion.name for criterion in criteria)]
    body = [[*row.values(), *[""] * len(criteria)] for row in rows]
    write = _write_workbook if path.suffix.lower() == ".xlsx" else _write_csv
    try:
        with write_atomically(path) as temp_path:  # so a failure leaves no sheet without its key
            write(temp_path, guide, header, body)
            write_key(get_key_path(path), track, key)
    except OSError as error:
        raise AskmillError(f"{path} could not be written: {error}") from error


def _write_csv(
    path: Path, guide: list[list[str]], header: list[str], body: list[list[str]]
) -> None:
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        csv.writer(file).writerows(map(escape_formula, row) for row in [*guide, header, *body])


def _write_workbook(
    path: Path, guide: list[list[str]], header: list[str], body: list[list[str]]
) -> None:
    import xlsxwriter  # slow to import

    # Built in memory, so that a full disk fails in one plain write.
    content = io.BytesIO()
    with xlsxwriter.Workbook(content, {"in_memory": True}) as workbook:
        worksheet = workbook.add_worksheet()
        formats = [None] * len(guide) + [workbook.add_format({"bold": True})]
        formats += [workbook.add_format({"text_wrap": True, "valign": "top"})] * len(body)
        for row_index, row in enumerate([*guide, header, *body]):
            for column_index, text in enumerate(row):
                if text:  # `write_string` never makes a formula
                    text = CONTROL_CHARACTER.sub(" ", text)
                    worksheet.write_string(row_index, column_index, text, formats[row_index])
        for column_index, name in enumerate(header):
            worksheet.set_column(column_index, column_index, COLUMN_WIDTHS.get(name, 20))
        worksheet.freeze_panes(len(guide) + 1, 0)
    path.write_bytes(content.getvalue())
