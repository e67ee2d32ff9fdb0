"""A rating sheet's key, which names each item's system, and the check that a sheet matches it."""

import json
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TypedDict

from askmill.errors import AskmillError, build_input_error
from askmill.io.files import read_text, write_json
from askmill.io.sheets import Sheet
from askmill.io.tables import Row
from askmill.ratings.criteria import CRITERIA

# Version 2 added each item's question.
FORMAT_VERSION = 2
# A spreadsheet may change case, spacing, quotes and non-ASCII characters when it saves a cell.
UNSTABLE_CHARACTERS = re.compile(r"[^a-z0-9]")


class KeyEntry(TypedDict):
    system: str
    id: str  # the example's
    question: str | None  # None in version 1


@dataclass(frozen=True)
class Key:
    path: Path
    track: str
    items: dict[str, KeyEntry]

    def match_rows(self, sheet: Sheet) -> Iterator[tuple[int, str, Row]]:
        """Yield each row with its line and item. Raise if the sheet is from another round."""
        seen_items = set()
        contexts: dict[str, str] = {}
        for line, row in sheet.iter_rows():
            item = row["item"].strip().lower()
            if item not in self.items or item in seen_items:
                problem = "stands twice" if item in seen_items else "is not in the key"
                raise build_input_error(sheet.source, line, f"the item {row['item']!r} {problem}")
            seen_items.add(item)
            if mismatch := _find_mismatch(self.items[item], row, contexts):
                problem = f"{item} {mismatch}. Is {self.path} the key of another round?"
                raise build_input_error(sheet.source, line, problem)
            yield line, item, row


def _find_mismatch(entry: KeyEntry, row: Row, contexts: dict[str, str]) -> str | None:
    """`contexts` accumulates the passage or fact that the sheet shows for each example."""
    if entry["question"] is None:
        # Version 1 has no text to compare, but the items of one example must show one context.
        context = _normalize_cell(row.get("passage") or row.get("fact", ""))
        if context and contexts.setdefault(entry["id"], context) != context:
            return "differs from another item that the key assigns to the same example"
    elif _normalize_cell(row.get("question", "")) not in ("", _normalize_cell(entry["question"])):
        return f"has the question {row['question']!r}, but the key has {entry['question']!r}"
    return None


def _normalize_cell(text: str) -> str:
    return UNSTABLE_CHARACTERS.sub("", unicodedata.normalize("NFC", text).lower())


def write_key(path: Path, track: str, items: dict[str, KeyEntry]) -> None:
    write_json(path, {"format_version": FORMAT_VERSION, "track": track, "items": items})


def read_key(path: Path) -> Key:
    """Return the key in the current format, whichever the file has."""
    try:
        stored = json.loads(read_text(path))
        if (version := stored["format_version"]) > FORMAT_VERSION:
            raise AskmillError(
                f"{path} has format version {version}, and this Askmill reads up to "
                f"{FORMAT_VERSION}."
            )
        if stored["track"] not in CRITERIA:
            raise ValueError(stored["track"])
        items = {
            item: KeyEntry(system=entry["system"], id=entry["id"], question=entry.get("question"))
            for item, entry in stored["items"].items()
        }
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise AskmillError(f"{path} is not the .key.json of a rating sheet.") from error
    return Key(path, stored["track"], items)
