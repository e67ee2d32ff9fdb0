"""Which rows each step sees, and at what rate. Both follow from the seed and the step alone."""

import random
from collections.abc import Iterator, Sequence
from itertools import count

from askmill.config.params import Training
from askmill.io.tables import Row, iter_batches

BATCHES_PER_POOL, BATCHES_PER_BAND = 64, 4
# The second paper's released code multiplies the rate by 0.97 every 200 steps.
STAIR_FACTOR, STAIR_STEPS = 0.97, 200


def get_input_length(row: Row) -> int:
    return len(row.get("input_ids", ()))


def iter_training_batches(rows: Sequence[Row], size: int, seed: int) -> Iterator[list[Row]]:
    """Yield shuffled batches of rows with similar lengths, for any number of epochs."""
    for epoch in count():
        rng = random.Random(f"{seed}/{epoch}")
        pools = iter_batches(rng.sample(rows, len(rows)), size * BATCHES_PER_POOL)
        batches = [batch for pool in pools for batch in batch_by_length(pool, size)]
        yield from rng.sample(batches, len(batches))


def batch_by_length(rows: Sequence[Row], size: int) -> Iterator[list[Row]]:
    """Sort by input length into bands, then each band by label length, to minimise padding."""
    if not any(map(get_input_length, rows)):  # the kb network's rows have no input_ids
        yield from iter_batches(rows, size)
        return
    for band in iter_batches(sorted(rows, key=get_input_length), size * BATCHES_PER_BAND):
        yield from iter_batches(sorted(band, key=lambda row: len(row["labels"])), size)


def compute_rate_factor(step: int, total_steps: int, params: Training) -> float:
    """The fraction of the peak learning rate at a zero-based step."""
    warmup = params.warmup_steps
    if step < warmup:
        return (step + 1) / warmup
    if params.schedule == "linear":
        return (total_steps - step) / (total_steps - warmup)
    if params.schedule == "inverse_sqrt":
        return float((max(1, warmup) / (step + 1)) ** 0.5)
    return STAIR_FACTOR ** ((step - warmup) // STAIR_STEPS)
