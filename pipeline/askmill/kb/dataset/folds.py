"""Zero-shot folds: no predicate or type of dev or test is in train (second paper, 5.1)."""

import random
from collections import Counter
from collections.abc import Iterator

from askmill.config.params import Folds, Setup
from askmill.errors import AskmillError
from askmill.kb.tables import FoldRow, KbExampleRow

HELD_OUT_SHARES = {"dev": 0.1, "test": 0.2}
ROW_TOLERANCE = 0.03
MAX_DRAWS = 20_000
MAX_DRAWN_GROUPS = 2_000_000  # over all draws of a fold, which bounds the time with many groups
MAX_SHUFFLES = 20


def select_eligible_examples(
    examples: list[KbExampleRow], setup: Setup, min_group_rows: int
) -> tuple[list[KbExampleRow], Counter[str]]:
    """Return the rows that `setup` uses, and the count of the others by reject reason."""
    sizes = Counter(row[setup] for row in examples if _has_known_group(row, setup))
    rows, rejected = [], Counter[str]()
    for row in examples:
        if not _has_known_group(row, setup):
            rejected["unknown_type"] += 1
        elif sizes[row[setup]] < min_group_rows:
            rejected["small_group"] += 1
        else:
            rows.append(row)
    return rows, rejected


def _has_known_group(example: KbExampleRow, setup: Setup) -> bool:
    return example.get(f"{setup}_source") != "predicate"


def iter_fold_rows(rows: list[KbExampleRow], setup: Setup, params: Folds) -> Iterator[FoldRow]:
    sizes = Counter(row[setup] for row in rows)
    can_split_by_groups = True
    for fold in range(params.count):
        rng = random.Random(f"{params.seed}/{setup}/{fold}")
        splits = _split_by_groups(sizes, rng) if can_split_by_groups else None
        can_split_by_groups = splits is not None
        if (splits := splits or _split_by_rows(sizes, rng)) is None:
            raise AskmillError(_describe_failure(sizes, setup, params.min_group_rows))
        for row in rows:
            yield {"setup": setup, "fold": fold, "id": row["id"], "split": splits[row[setup]]}


def _split_by_groups(sizes: Counter[str], rng: random.Random) -> dict[str, str] | None:
    """Sample 70/10/20 splits of the groups until the row shares are within ROW_TOLERANCE too."""
    groups, total = sorted(sizes), sizes.total()
    held_out = [
        split
        for split, share in HELD_OUT_SHARES.items()
        for _ in range(max(1, round(share * len(groups))))
    ]
    if len(groups) <= len(held_out):
        return None
    for _ in range(min(MAX_DRAWS, MAX_DRAWN_GROUPS // len(held_out))):
        group_splits = dict(zip(rng.sample(groups, len(held_out)), held_out, strict=True))
        if _is_within_tolerance(group_splits, sizes, total):
            return dict.fromkeys(groups, "train") | group_splits
    return None


def _split_by_rows(sizes: Counter[str], rng: random.Random) -> dict[str, str] | None:
    """For skewed sizes: hold out random groups that fit, until the row shares are 70/10/20."""
    groups, total = sorted(sizes), sizes.total()
    for _ in range(MAX_SHUFFLES if groups else 0):
        group_splits = {}
        missing_rows = {split: share * total for split, share in HELD_OUT_SHARES.items()}
        for group in rng.sample(groups, len(groups)):
            split = max(missing_rows, key=missing_rows.__getitem__)
            overshoot = sizes[group] - missing_rows[split]
            if overshoot < min(missing_rows[split], ROW_TOLERANCE * total):
                group_splits[group] = split
                missing_rows[split] -= sizes[group]
        if _is_within_tolerance(group_splits, sizes, total):
            return dict.fromkeys(groups, "train") | group_splits
    return None


def _is_within_tolerance(group_splits: dict[str, str], sizes: Counter[str], total: int) -> bool:
    errors = [
        sum(sizes[group] for group in group_splits if group_splits[group] == split) / total - share
        for split, share in HELD_OUT_SHARES.items()
    ]
    return all(abs(error) <= ROW_TOLERANCE for error in [*errors, sum(errors)])


def _describe_failure(sizes: Counter[str], setup: Setup, min_group_rows: int) -> str:
    largest = [
        f"The largest, {group}, holds {row_count / sizes.total():.0%} of the rows."
        for group, row_count in sizes.most_common(1)
    ]
    problem = (
        f"The {len(sizes):,} {setup} groups of {min_group_rows} rows or more cannot be split "
        "70/10/20 by rows."
    )
    advice = "Add questions for other groups, or lower kb.folds.min_group_rows."
    return " ".join([problem, *largest, advice])
