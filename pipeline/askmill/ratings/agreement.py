"""Filled rating sheets to each system's means, and the raters' agreement."""

import logging
import statistics
from collections import defaultdict
from collections.abc import Sequence
from itertools import combinations
from pathlib import Path
from typing import TypedDict

from scipy.stats import spearmanr

from askmill.errors import AskmillError, build_input_error
from askmill.io.sheets import Sheet, read_sheets
from askmill.ratings.criteria import CRITERIA, Criterion
from askmill.ratings.keys import Key, read_key

BOOLEAN_SPELLINGS = {"yes": "1", "y": "1", "true": "1", "no": "0", "n": "0", "false": "0"}

Ratings = dict[str, dict[str, float]]  # by criterion and item

logger = logging.getLogger(__name__)


class CriterionSummary(TypedDict):
    means: dict[str, float | None]  # by system
    spearman: float | None
    rated: int
    blank: int


def summarise_ratings(key_file: Path, sheets: Sequence[Path]) -> dict[str, CriterionSummary]:
    """Each file or tab is one rater. Agreement is the mean Spearman correlation over pairs."""
    key = read_key(key_file)
    criteria, items = CRITERIA[key.track], key.items
    raters = _read_raters(sheets, key)
    summary: dict[str, CriterionSummary] = {}
    for criterion in criteria:
        rater_ratings = [ratings[criterion.name] for ratings in raters]
        by_system = defaultdict(list)
        for item, value in (pair for ratings in rater_ratings for pair in ratings.items()):
            by_system[items[item]["system"]].append(value)
        correlations = [
            rho
            for pair in combinations(rater_ratings, 2)
            if (rho := _compute_spearman(*pair)) is not None
        ]
        summary[criterion.name] = {
            "means": {name: _compute_mean(by_system[name]) for name in sorted(by_system)},
            "spearman": _compute_mean(correlations),
            "rated": sum(map(len, rater_ratings)),
            "blank": len(items) * len(rater_ratings) - sum(map(len, rater_ratings)),
        }
    return summary


def _compute_mean(values: list[float]) -> float | None:
    return round(statistics.mean(values), 3) if values else None


def _compute_spearman(first: dict[str, float], second: dict[str, float]) -> float | None:
    """None where it is undefined: a rater gave every shared item the same rating."""
    shared = [item for item in first if item in second]
    columns = [[ratings[item] for item in shared] for ratings in (first, second)]
    return float(spearmanr(*columns)[0]) if all(len(set(c)) > 1 for c in columns) else None


def _read_raters(paths: Sequence[Path], key: Key) -> list[Ratings]:
    """A sheet with no rating, such as a template beside the raters' tabs, is not a rater."""
    for first, second in combinations(paths, 2):
        if first.resolve() == second.resolve():
            raise AskmillError(f"{second} is listed twice, and would count as two raters.")
    columns = ["item", *(criterion.name for criterion in CRITERIA[key.track])]
    raters = []
    for path in paths:
        for sheet in read_sheets(path, set(columns).issubset, f"the columns {', '.join(columns)}"):
            if any((ratings := _read_ratings(sheet, key)).values()):
                raters.append(ratings)
            else:
                logger.warning(f"{sheet.source} has no ratings, and is skipped.")
    return raters


def _read_ratings(sheet: Sheet, key: Key) -> Ratings:
    criteria = CRITERIA[key.track]
    ratings: Ratings = {criterion.name: {} for criterion in criteria}
    for line, item, row in key.match_rows(sheet):
        for criterion in criteria:
            if text := row[criterion.name].strip():
                ratings[criterion.name][item] = _parse_rating(text, criterion, sheet.source, line)
    return ratings


def _parse_rating(text: str, criterion: Criterion, path: Path, line: int) -> float:
    number_text = BOOLEAN_SPELLINGS.get(text.lower(), text) if criterion.high == 1 else text
    try:
        if criterion.low <= (value := float(number_text.replace(",", "."))) <= criterion.high:
            return value
    except ValueError:
        pass
    problem = f"{criterion.name} is {text!r}, not a number from {criterion.low} to {criterion.high}"
    raise build_input_error(path, line, problem)
