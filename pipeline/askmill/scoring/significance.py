"""Mean and standard deviation over runs, and bootstrap intervals and tests for BLEU-4."""

import statistics
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from pycocoevalcap.bleu.bleu_scorer import cook_refs, cook_test

from askmill.scoring.metrics import Item, Scores

RESAMPLE_COUNT = 1000
DECIMALS = 3
Floats = NDArray[np.float64]


class Run(NamedTuple):
    """The items of one seed or fold. Items with equal `units` are resampled together."""

    items: list[Item]
    ids: list[str]
    units: list[str]


class Estimate(NamedTuple):
    """One system's BLEU-4."""

    run_scores: Floats
    samples: Floats  # the mean over the runs, on each resample
    unit_count: int


class PairedTest(NamedTuple):
    """The gain in BLEU-4, its 95% interval and a two-sided p-value. One unit allows no test."""

    gain: float
    low: float | None = None
    high: float | None = None
    p_value: float | None = None


class _Variance(NamedTuple):
    value: float
    degrees_of_freedom: int


def summarise_runs(runs: Sequence[Scores]) -> Scores:
    """Return each score's mean and, for several runs, its standard deviation as `NAME_sd`."""
    summary: Scores = {}
    for name in runs[0]:
        values = [value for run in runs if (value := run[name]) is not None]
        summary[name] = round(statistics.mean(values), DECIMALS) if values else None
        if len(values) > 1:
            summary[f"{name}_sd"] = round(statistics.stdev(values), DECIMALS)
    return summary


def compute_bleu_statistics(items: list[Item]) -> Floats:
    """Return BLEU's sufficient statistics, with one row for each item.

    The columns are the prediction's length, the closest reference's length, the matched 1- to
    4-grams, and the predicted 1- to 4-grams.
    """
    rows = (cook_test(item.prediction, cook_refs(item.references), "closest") for item in items)
    return np.array(
        [[row["testlen"], row["reflen"], *row["correct"], *row["guess"]] for row in rows], float
    )


def compute_bleu_4(totals: Floats) -> Floats:
    """Return corpus BLEU-4 from summed statistics, which are on the last axis of `totals`."""
    # pycocoevalcap's constants, which matter where no 4-gram matches.
    precision = ((totals[..., 2:6] + 1e-15) / (totals[..., 6:] + 1e-9)).prod(-1) ** 0.25
    brevity = np.exp(np.minimum(0, 1 - totals[..., 1] / np.maximum(totals[..., 0], 1e-9)))
    return np.asarray(100 * precision * brevity)


def sum_by_label(per_item: Floats, labels: Sequence[str], names: Sequence[str]) -> Floats:
    """Return one row for each of `names`: the sum of the rows that have it as their label."""
    indices = {name: index for index, name in enumerate(names)}
    totals = np.zeros((len(names), per_item.shape[1]))
    np.add.at(totals, [indices[label] for label in labels], per_item)
    return totals


def estimate_bleu_4(runs: Sequence[Run]) -> Estimate:
    """Resample the units once for all runs, as folds may hold out the same group.

    The resamples depend on the set of units alone, so two systems' samples are paired.
    """
    names = sorted({unit for run in runs for unit in run.units})
    per_unit = np.stack(
        [sum_by_label(compute_bleu_statistics(run.items), run.units, names) for run in runs]
    )
    count, rng = len(names), np.random.default_rng(0)
    samples = []
    for _ in range(RESAMPLE_COUNT):
        weights = np.bincount(rng.integers(count, size=count), minlength=count)
        totals = weights.astype(float) @ per_unit
        samples.append(compute_bleu_4(totals[totals[:, 1] > 0]).mean())  # a fold may draw no unit
    return Estimate(compute_bleu_4(per_unit.sum(1)), np.array(samples), count)


def compute_interval(estimate: Estimate) -> Scores:
    low, high = np.percentile(estimate.samples, [2.5, 97.5]).round(DECIMALS).tolist()
    return {"bleu_4_low": low, "bleu_4_high": high}


def run_paired_test(system: Estimate, baseline: Estimate, are_runs_folds: bool) -> PairedTest:
    """A t-test of the gain, with the paired bootstrap's variance and that between runs.

    Seeds are independent of each other and of the test items, so their variances add. Folds differ
    by the units that they hold out, which the bootstrap covers, so only their excess is added.
    """
    gain = float(system.run_scores.mean() - baseline.run_scores.mean())
    if (count := system.unit_count) < 2:
        return PairedTest(round(gain, DECIMALS))
    sampled = float((system.samples - baseline.samples).var()) * count / (count - 1)
    units = [_Variance(sampled, count - 1)]
    if not are_runs_folds:
        seeds = _estimate_variance(system.run_scores) + _estimate_variance(baseline.run_scores)
        return _run_welch_test(gain, units + seeds)
    folds = _estimate_variance(system.run_scores - baseline.run_scores)
    excess = [_Variance(max(0, value - sampled), degrees) for value, degrees in folds]
    return _run_welch_test(gain, units + excess)


def _estimate_variance(run_scores: Floats) -> list[_Variance]:
    """Return the variance of the mean, or nothing for a single run."""
    count = len(run_scores)
    return [_Variance(float(run_scores.var(ddof=1)) / count, count - 1)] if count > 1 else []


def _run_welch_test(gain: float, variances: list[_Variance]) -> PairedTest:
    from scipy.special import stdtr, stdtrit  # slow to import

    total = sum(variance.value for variance in variances)
    if total < 1e-12:
        margin, p_value = 0.0, float(abs(gain) < 1e-6)
    else:
        freedom = total**2 / sum(value**2 / degrees for value, degrees in variances)
        margin = float(stdtrit(freedom, 0.975)) * total**0.5
        p_value = 2 * float(stdtr(freedom, -abs(gain) / total**0.5))
    low, high = (round(gain + sign * margin, DECIMALS) for sign in (-1, 1))
    # The variance comes from RESAMPLE_COUNT samples, which support no smaller p-value.
    return PairedTest(
        round(gain, DECIMALS), low, high, round(max(p_value, 1 / RESAMPLE_COUNT), DECIMALS)
    )
