"""Train, dev and test: as the files say, as Du or Zhao did, or held out from train."""

import random
import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from operator import itemgetter
from pathlib import Path
from typing import Literal, TypeVar

from askmill.config.params import SquadInput, SquadSplit
from askmill.errors import AskmillError
from askmill.io.files import iter_numbered_lines
from askmill.squad.tables import SquadExampleRow

Example = TypeVar("Example", bound=SquadExampleRow)

SPLITS = ("train", "dev", "test")
MIN_ARTICLES = 3
NON_WORD = re.compile(r"\W+")


def assign_splits(
    examples: Sequence[SquadExampleRow], source: SquadInput, params: SquadSplit
) -> None:
    """Rewrite each example's `split`, which starts as that of its file."""
    if params.scheme != "files":
        if source.test or not source.dev:
            raise AskmillError(
                f"The {params.scheme} split is made from the official files: list SQuAD's train "
                "file in squad.input.train and its dev file in squad.input.dev, and leave "
                "squad.input.test empty."
            )
        _hold_out_titles(examples, source.dir / params.du_test_titles)
    if params.scheme == "zhao":
        for row in examples:
            row["split"] = {"dev": "test", "test": "dev"}.get(row["split"], "train")
    if params.scheme == "files":
        target_count = params.carved_share * sum(row["split"] == "train" for row in examples)
        for split in ("test", "dev"):
            if not getattr(source, split):
                _hold_out_split(examples, split, target_count, params.seed)


def _hold_out_titles(examples: Sequence[SquadExampleRow], titles_file: Path) -> None:
    titles = {line.strip() for _, line in iter_numbered_lines(titles_file)} - {""}
    train = [row for row in examples if row["split"] == "train"]
    if missing := sorted(titles - {row["title"] for row in train}):
        raise AskmillError(
            f"{len(missing)} titles of {titles_file}, such as {missing[0]}, are not in the "
            "train files, so the split would not be Du's."
        )
    for row in train:
        if row["title"] in titles:
            row["split"] = "test"


def _hold_out_split(
    examples: Sequence[SquadExampleRow], split: str, target_count: float, seed: int
) -> None:
    """Move whole articles out of train, or whole passages where there are too few titles."""
    train = [row for row in examples if row["split"] == "train"]
    groups = _group_rows(train, "title", str)
    if len(groups) < MIN_ARTICLES or sum(map(len, groups)) <= 2 * target_count:
        groups = _group_rows(train, "passage", cache(normalize_passage))
    random.Random(seed).shuffle(groups)
    moved_count = 0
    for group in groups[:-1]:
        if abs(moved_count + len(group) - target_count) < abs(moved_count - target_count):
            moved_count += _move_rows(group, split)
    if not moved_count and len(groups) > 1:
        _move_rows(min(groups, key=len), split)


def _group_rows(
    rows: list[SquadExampleRow],
    column: Literal["title", "passage"],
    normalize: Callable[[str], str],
) -> list[list[SquadExampleRow]]:
    groups = defaultdict(list)
    for row in sorted((row for row in rows if row[column]), key=itemgetter(column)):
        groups[normalize(row[column] or "")].append(row)
    return list(groups.values())


def _move_rows(rows: list[SquadExampleRow], split: str) -> int:
    for row in rows:
        row["split"] = split
    return len(rows)


def normalize_passage(passage: str) -> str:
    """Passages are the same if they differ only in case, punctuation, spacing or Unicode form."""
    return NON_WORD.sub("", unicodedata.normalize("NFKC", passage).casefold()) or passage


def find_leaks(examples: Sequence[Example]) -> Iterator[tuple[Example, str]]:
    """Yield each row whose passage is also in a later split, with the reason to reject it."""
    normalize = cache(normalize_passage)
    last_split = {
        normalize(row["passage"]): row["split"]
        for row in sorted(examples, key=lambda row: SPLITS.index(row["split"]))
    }
    for row in examples:
        if (split := last_split[normalize(row["passage"])]) != row["split"]:
            yield row, f"passage_in_{split}"
