import random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from askmill.scoring import metrics
from askmill.scoring.metrics import Item, score_items
from askmill.scoring.significance import (
    Estimate,
    Run,
    compute_bleu_4,
    compute_bleu_statistics,
    compute_interval,
    estimate_bleu_4,
    run_paired_test,
    summarise_runs,
)

CORRECT, WRONG = Item("a b c d e", ["a b c d e"]), Item("v w x y z", ["a b c d e"])
TEXTS = st.lists(st.sampled_from("abc"), max_size=6).map(" ".join)


def build_noisy_items(noise, seed):
    rng = random.Random(seed)
    texts = [[f"w{row}-{column}" for column in range(9)] for row in range(200)]
    return [
        Item(" ".join(word for word in text if rng.random() > noise), [" ".join(text)])
        for text in texts
    ]


def build_run(items, units=None):
    ids = [*map(str, range(len(items)))]
    return Run(items, ids, units or ids)


def estimate_seeds(*noises, first_seed=0):
    seeds = enumerate(noises, first_seed)
    return estimate_bleu_4([build_run(build_noisy_items(noise, seed)) for seed, noise in seeds])


@settings(max_examples=50)
@given(st.lists(st.tuples(TEXTS, TEXTS.filter(bool)), min_size=1, max_size=4))
def test_bleu_from_statistics_equals_the_reported_bleu(pairs):
    items = [Item(prediction, [reference]) for prediction, reference in pairs]
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(metrics, "start_meteor", lambda _: None)
        expected = score_items(items)["bleu_4"]
    assert compute_bleu_4(compute_bleu_statistics(items).sum(0)) == pytest.approx(
        expected, abs=1e-4
    )


def test_the_paired_test_distinguishes_a_real_gain_from_noise():
    base, equivalent = estimate_seeds(0.3), estimate_seeds(0.3, first_seed=1)
    better = run_paired_test(estimate_seeds(0.1, first_seed=2), base, False)
    assert better.p_value < 0.01
    assert 0 < better.low < better.gain < better.high
    assert run_paired_test(equivalent, base, False).p_value > 0.05
    assert run_paired_test(base, base, False) == (0, 0, 0, 1)


def test_a_gain_that_depends_on_the_seed_is_not_significant():
    base = estimate_seeds(0.3, 0.3, 0.3)
    stable, unstable = estimate_seeds(0.2, 0.2, 0.2), estimate_seeds(0.02, 0.33, 0.33)
    tests = [run_paired_test(system, base, False) for system in (stable, unstable)]
    assert min(test.gain for test in tests) > 10
    assert tests[0].p_value < 0.01
    assert tests[1].p_value > 0.3


@pytest.mark.parametrize(
    ("are_runs_folds", "reference"),
    [(False, lambda *runs: stats.ttest_ind(*runs, equal_var=False)), (True, stats.ttest_rel)],
)
def test_without_sampling_variance_it_is_the_t_test_of_the_runs(are_runs_folds, reference):
    runs = np.array([20.0, 23.5, 21.0, 22.2]), np.array([19.0, 21.0, 20.9, 20.0])
    test = run_paired_test(*(Estimate(run, np.zeros(9), 100) for run in runs), are_runs_folds)
    expected = reference(*runs)
    assert test[1:] == pytest.approx([*expected.confidence_interval(), expected.pvalue], abs=1e-3)


def test_folds_that_hold_out_the_same_groups_add_no_certainty():
    units = [str(index % 7) for index in range(200)]
    system, base = (build_run(build_noisy_items(0.3, seed), units) for seed in (0, 1))
    tests = [
        run_paired_test(estimate_bleu_4([system] * count), estimate_bleu_4([base] * count), True)
        for count in (1, 5)
    ]
    assert tests[0] == tests[1]


def test_two_folds_that_differ_as_their_groups_do_are_not_weaker_than_one():
    samples = np.random.default_rng(0).normal(5, 1.5, 1000)
    tests = [
        run_paired_test(Estimate(runs, samples, 40), Estimate(0 * runs, 0 * samples, 40), True)
        for runs in (np.array([5.0]), np.array([3.8, 6.2]))
    ]
    assert tests[0] == tests[1]


def test_one_group_allows_no_test():
    system, base = (
        estimate_bleu_4([build_run([item] * 9, ["p"] * 9)]) for item in (CORRECT, WRONG)
    )
    assert run_paired_test(system, base, True) == (100, None, None, None)


def test_runs_are_summarised_by_mean_and_deviation():
    runs = [{"bleu_4": value, "meteor": None} for value in (1.0, 2.0, 3.0)]
    assert summarise_runs(runs) == {"bleu_4": 2, "bleu_4_sd": 1, "meteor": None}


def test_the_samples_do_not_depend_on_the_order_of_the_rows():
    run = build_run(build_noisy_items(0.2, 0))
    reversed_run = Run(*(column[::-1] for column in run))
    assert estimate_bleu_4([run]).samples == pytest.approx(estimate_bleu_4([reversed_run]).samples)


def test_a_group_is_resampled_whole():
    estimate = estimate_bleu_4([build_run([CORRECT, WRONG] * 50, ["good", "bad"] * 50)])
    scores, counts = np.unique(estimate.samples.round(6), return_counts=True)
    assert scores.tolist() == [0, 50, 100]
    assert counts / counts.sum() == pytest.approx([0.25, 0.5, 0.25], abs=0.05)
    assert compute_interval(estimate) == {"bleu_4_low": 0, "bleu_4_high": 100}
