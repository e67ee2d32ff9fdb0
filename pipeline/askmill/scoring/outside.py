"""Another system's predictions, joined to our examples by our ids or by the user's own."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping
from pathlib import Path
from typing import NamedTuple

from askmill.errors import AskmillError
from askmill.runtime.counts import Counts
from askmill.scoring.text_columns import Entry, normalize_id, read_column
from askmill.scoring.text_files import GENERIC_NAMES, ColumnNames

SHOWN_ID_COUNT = 3


class KnownRows(NamedTuple):
    source_ids: Mapping[str, str | None]  # of every example, by our id
    scored_ids: Mapping[str, Collection[str]]  # by split
    rejected_source_ids: Collection[str | None] = ()


def join_outside_file(path: Path, known: KnownRows, counts: Counts) -> dict[str, str]:
    """Return the predictions by our id. The file must cover each scored split wholly or not at all.

    A prediction for an input row that is not scored is counted as a reject.
    """
    entries = _read_entries(path)
    owners = _select_owners(entries, known)
    scored = set[str]().union(*known.scored_ids.values())
    ambiguous = [
        str(entry.id)
        for entry in entries
        if len(owners.get(entry.id, ())) > 1 and not scored.isdisjoint(owners[entry.id])
    ]
    predictions = {
        key: entry.text for entry in entries for key in owners.get(entry.id, ()) if key in scored
    }
    missing = _find_missing_ids({*predictions}, [{*ids} for ids in known.scored_ids.values()])
    shown_ids = {key: str(name) for name, keys in owners.items() for key in keys}
    repeats = Counter(entry.id for entry in entries)
    problems = {
        "missing": sorted(repr(shown_ids.get(key, key)) for key in missing),
        "extra, being unknown or another kind of id": [
            _describe_entry(e) for e in entries if e.id not in owners
        ],
        "repeated": [*{e.id: _describe_entry(e) for e in entries if repeats[e.id] > 1}.values()],
        "shared by several input rows, so use the ids of the examples table": [
            *map(repr, ambiguous)
        ],
    }
    if any(problems.values()):
        lines = [
            f"  {len(ids):,} {problem}: {', '.join(ids[:SHOWN_ID_COUNT])}"
            + ", …" * (len(ids) > SHOWN_ID_COUNT)
            for problem, ids in problems.items()
            if ids
        ]
        splits = " or ".join(f"{name} ({len(ids):,})" for name, ids in known.scored_ids.items())
        raise AskmillError(
            "\n".join([f"{path} needs one prediction for each id of {splits}. Ids:", *lines])
        )
    counts.read += len(entries)
    counts.kept += len(predictions)
    if blank_count := sum(not text for text in predictions.values()):
        print(f"{path}: {blank_count:,} predictions are blank, and are scored as wrong.")
        counts.notes["blank"] = counts.notes.get("blank", 0) + blank_count
    counts.rejected["not_in_scored_split"] += sum(
        scored.isdisjoint(owners[entry.id]) for entry in entries
    )
    return predictions


def _find_missing_ids(predicted: set[str], splits: list[set[str]]) -> set[str]:
    """Splits may overlap: a question is in dev for one fold, and in test for another."""
    unexplained = predicted.difference(*(ids for ids in splits if ids <= predicted))
    if predicted and not unexplained:
        return set()
    return max(reversed(splits), key=lambda ids: len(ids & unexplained)) - predicted


def _read_entries(path: Path) -> list[Entry]:
    names = ColumnNames()
    column = read_column(path, names.prediction, names.id, "")
    if not column.has_ids:
        raise AskmillError(f"{path} needs a header with the columns id and prediction, and rows.")
    if column.name in GENERIC_NAMES and len(column.header) > 2:
        raise AskmillError(
            f"{path} has the columns {', '.join(column.header)}, and {column.name!r} may hold the "
            "references. Name the column of the system's questions `prediction`."
        )
    return column.entries


def _select_owners(entries: list[Entry], known: KnownRows) -> Mapping[str | None, list[str]]:
    """Map each id that the file may use to our ids. It uses the kind that matches more rows."""
    ours: dict[str | None, list[str]] = {normalize_id(key): [key] for key in known.source_ids}
    theirs: dict[str | None, list[str]] = defaultdict(list)
    for key, source_id in known.source_ids.items():
        if source_id:
            theirs[normalize_id(source_id)].append(key)
    for source_id in filter(None, known.rejected_source_ids):
        theirs.setdefault(normalize_id(source_id), [])
    as_numbers: dict[str | None, list[str]] = defaultdict(list)  # a spreadsheet saves 045 as 45
    for name, keys in theirs.items():
        as_numbers[name.lstrip("0") or "0" if name and name.isdecimal() else name] += keys
    kinds = [dict(theirs), dict(as_numbers), ours] if theirs else [ours]
    return max(kinds, key=lambda ids: sum(entry.id in ids for entry in entries))


def _describe_entry(entry: Entry) -> str:
    return f"{entry.id!r} (line {entry.line})"
