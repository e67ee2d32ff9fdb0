import random
from collections import Counter

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from askmill.config.params import Folds
from askmill.errors import AskmillError
from askmill.kb.dataset.folds import iter_fold_rows, select_eligible_examples


def build_rows(sizes):
    return [
        {"id": (predicate, index), "predicate": predicate}
        for predicate, size in sizes.items()
        for index in range(size)
    ]


@settings(max_examples=3)
@given(small_count=st.integers(2000, 3000), large_share=st.floats(0.34, 0.6))
def test_one_dominant_predicate_goes_to_train(small_count, large_share):
    rng = random.Random(small_count)
    sizes = {f"p{index}": rng.randint(1, 3) for index in range(small_count)}
    sizes["large"] = round(sum(sizes.values()) * large_share / (1 - large_share))
    rows = list(
        iter_fold_rows(build_rows(sizes), "predicate", Folds(count=2, min_group_rows=1, seed=0))
    )
    shares = {split: n / len(rows) for split, n in Counter(row["split"] for row in rows).items()}
    assert shares == pytest.approx({"train": 0.7, "dev": 0.1, "test": 0.2}, abs=0.03)
    assignments = {(row["fold"], row["id"][0], row["split"]) for row in rows}
    assert len(assignments) == 2 * len(sizes)
    assert {(0, "large", "train"), (1, "large", "train")} <= assignments


def test_a_predicate_too_large_for_train_is_named():
    sizes = {f"p{index}": 1 for index in range(20)} | {"film.film.genre": 80}
    with pytest.raises(AskmillError, match=r"film\.film\.genre, holds 80% of the rows"):
        list(
            iter_fold_rows(build_rows(sizes), "predicate", Folds(count=1, min_group_rows=1, seed=0))
        )


@given(sizes=st.lists(st.integers(5, 12), min_size=30, max_size=50), seed=st.integers(0, 99))
def test_no_group_is_in_two_splits_and_rows_are_near_70_10_20(sizes, seed):
    rows = build_rows(dict(enumerate(sizes)))
    fold_rows = list(iter_fold_rows(rows, "predicate", Folds(count=1, min_group_rows=5, seed=seed)))
    assert len({(row["id"][0], row["split"]) for row in fold_rows}) == len(sizes)
    shares = {
        name: count / len(rows) for name, count in Counter(r["split"] for r in fold_rows).items()
    }
    assert shares == pytest.approx({"train": 0.7, "dev": 0.1, "test": 0.2}, abs=0.0301)


def test_type_setups_leave_out_fallback_types_and_small_groups():
    types = [("city", "types")] * 2 + [("city", "predicate"), ("port", "article")]
    examples = [{"object_type": label, "object_type_source": source} for label, source in types]
    assert select_eligible_examples(examples, "object_type", 2) == (
        examples[:2],
        Counter(unknown_type=1, small_group=1),
    )


def test_a_fold_that_cannot_be_made_says_what_to_change():
    with pytest.raises(AskmillError, match="min_group_rows"):
        list(
            iter_fold_rows(
                build_rows({"a": 50, "b": 50}),
                "predicate",
                Folds(count=1, min_group_rows=50, seed=0),
            )
        )
