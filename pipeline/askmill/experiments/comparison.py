"""Systems of several experiments side by side, each tested against one baseline."""

from collections.abc import Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from typing import Any

from askmill.errors import AskmillError
from askmill.experiments.entries import METHODS, Entry, iter_entries, read_results
from askmill.experiments.snapshots import WORKSPACE, Snapshot, list_experiments, open_snapshot
from askmill.scoring.significance import PairedTest, run_paired_test


@dataclass(frozen=True)
class ComparedEntry:
    entry: Entry
    params: dict[str, Any]  # those that differ between the experiments
    test: PairedTest | None = None
    refusal: str | None = None  # why the entry is not paired with the baseline


@dataclass(frozen=True)
class Comparison:
    """One track, or one setup of the kb track."""

    baseline: Entry
    rows: list[ComparedEntry]


def compare_experiments(
    names: Sequence[str], track: str | None, split: str | None, baseline: str | None
) -> list[Comparison]:
    groups: dict[tuple[str, str | None], list[Entry]] = {}
    with ExitStack() as stack:
        snapshots = [stack.enter_context(open_snapshot(name)) for name in dict.fromkeys(names)]
        for name, (scored, chosen_split) in _select_tracks(snapshots, track, split).items():
            for snapshot in scored:
                for entry in iter_entries(snapshot, name, chosen_split):
                    groups.setdefault((name, entry.setup), []).append(entry)
    if not groups:
        raise AskmillError(f"No system is scored in {', '.join(names)}.")
    labels = [entry.label for entries in groups.values() for entry in entries]
    if baseline and not any(_match_baseline(entries, baseline) for entries in groups.values()):
        raise AskmillError(f"--baseline {baseline!r} matches none of {', '.join(labels)}.")
    return [_compare_entries(entries, baseline) for entries in groups.values()]


def list_all_experiments() -> list[str]:
    """The current commit comes first, as the baseline. If it has no scores, the workspace does."""
    for name in ("HEAD", WORKSPACE):
        with open_snapshot(name) as snapshot:
            if any(read_results(snapshot, track) for track in METHODS):
                return [name, *list_experiments()]
    return list_experiments()


def _select_tracks(
    snapshots: list[Snapshot], track: str | None, split: str | None
) -> dict[str, tuple[list[Snapshot], str]]:
    """Return, by track, the snapshots that scored it and the split to show: test if all have it."""
    tracks = {}
    for name in [track] if track else METHODS:
        splits = {snapshot.name: {*read_results(snapshot, name)} for snapshot in snapshots}
        if scored := [snapshot for snapshot in snapshots if splits[snapshot.name]]:
            candidates = [split] if split else ["test", "dev"]
            common = [key for key in candidates if all(key in splits[s.name] for s in scored)]
            if not common:
                found = (f"{s.name} has {' and '.join(sorted(splits[s.name]))}" for s in scored)
                raise AskmillError(
                    f"Not all runs have {' or '.join(candidates)} scores for the {name} track: "
                    f"{'; '.join(found)}. {name}.score_on lists the scored splits."
                )
            tracks[name] = scored, common[0]
    for snapshot in snapshots:
        if not any(snapshot in scored for scored, _ in tracks.values()):
            raise AskmillError(
                f"{snapshot.name} has no {track + ' ' if track else ''}scores. `dvc repro` makes "
                "them, and a commit has them if it includes that run's dvc.lock."
            )
    return tracks


def _match_baseline(entries: list[Entry], name: str) -> list[Entry]:
    return [entry for entry in entries if name in (entry.label, entry.experiment, entry.system)]


def _compare_entries(entries: list[Entry], baseline_name: str | None) -> Comparison:
    method = METHODS[entries[0].track]
    candidates = _match_baseline(entries, baseline_name or "") or entries
    first = {e.system: e for e in candidates if e.experiment == candidates[0].experiment}
    baseline = first[method.select_baseline(first)]
    keys = [
        key
        for key in dict.fromkeys(key for entry in entries for key in entry.params)
        if any(entry.params.get(key) != baseline.params.get(key) for entry in entries)
    ]
    rows = []
    for entry in entries:
        params, test, refusal = {key: entry.params.get(key) for key in keys}, None, None
        if entry is not baseline and not (refusal := find_row_difference(entry, baseline)):
            test = run_paired_test(entry.estimate, baseline.estimate, method.are_runs_folds)
        rows.append(ComparedEntry(entry, params, test, refusal))
    return Comparison(baseline, rows)


def find_row_difference(entry: Entry, baseline: Entry) -> str | None:
    """Return why the two were not scored on the same rows, or None if they were."""
    ours, theirs = _collect_rows(entry), _collect_rows(baseline)
    prefix = f"{entry.experiment} is not paired with {baseline.experiment}: "
    if len(ours) != len(theirs):
        return f"{prefix}they have {len(ours)} and {len(theirs)} trained folds."
    for rows, other_rows in zip(ours, theirs, strict=True):
        if rows.keys() != other_rows.keys():
            return (
                f"{prefix}their {entry.split} rows differ ({len(rows):,} and {len(other_rows):,} "
                f"rows{' in a fold' * (entry.track == 'kb')}, "
                f"{len(rows.keys() & other_rows.keys()):,} of them shared)."
            )
        if changed_count := sum(row != other_rows[key] for key, row in rows.items()):
            return f"{prefix}{changed_count:,} {entry.split} rows differ in reference or group."
    return None


def _collect_rows(entry: Entry) -> list[dict[str, tuple[list[str], str]]]:
    """Return each fold's references and resampled units, by id. Seeds share their rows."""
    runs = entry.runs if METHODS[entry.track].are_runs_folds else entry.runs[:1]
    return [
        {key: (item.references, unit) for item, key, unit in zip(*run, strict=True)} for run in runs
    ]
