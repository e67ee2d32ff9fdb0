from itertools import islice
from types import SimpleNamespace

import pytest
import torch
from torch.testing import assert_close

from askmill.errors import AskmillError
from askmill.nn.training import checkpoints
from askmill.nn.training.loop import Trainer
from askmill.nn.training.optimizers import build_optimizer
from askmill.nn.training.schedule import compute_rate_factor, iter_training_batches
from askmill.nn.training.step import TrainingStep
from tests import tiny

RUN_STEP = TrainingStep.__call__


def checkpoint_every_step(monkeypatch):
    monkeypatch.setattr(checkpoints.Checkpoint, "is_due", lambda _: True)
    monkeypatch.setattr("askmill.nn.training.loop.STEPS_BETWEEN_GPU_READS", 1)


@pytest.fixture
def train(tmp_path):
    def fit(model=None, seed=0, dev=None, **changes):
        model = model or tiny.build_model("t5", dropout=0.1)
        params = tiny.TRAINING.model_copy(update=changes)
        curve = Trainer(model, params, seed, tmp_path / "state").fit(
            tiny.build_rows(), dev or tiny.build_rows()
        )
        return model.state_dict(), curve

    return fit


def test_the_seed_decides_the_result(train):
    assert_close(train()[0], train()[0], atol=0, rtol=0)
    assert train()[1] != train(seed=1)[1]


def test_a_killed_run_resumes_to_the_same_weights(train, monkeypatch):
    unbroken = train(epochs=3)
    checkpoint_every_step(monkeypatch)
    steps, step = [], Trainer._run_step

    def interrupt_fourth_step(self, *arguments):
        steps.append(self.progress.step)
        if len(steps) == 4:
            raise KeyboardInterrupt
        step(self, *arguments)

    monkeypatch.setattr(Trainer, "_run_step", interrupt_fourth_step)
    with pytest.raises(KeyboardInterrupt):
        train(epochs=3)
    weights, curve = train(epochs=3)
    assert steps == [0, 1, 2, 3, 3, 4, 5]
    assert curve == unbroken[1]
    assert_close(weights, unbroken[0], atol=0, rtol=0)


def test_accumulating_equals_one_large_batch(train, monkeypatch):
    monkeypatch.setattr("askmill.nn.devices.has_native_bf16", lambda _: False)
    _, whole = train(tiny.build_model("t5"), batch_size=8)
    _, parts = train(tiny.build_model("t5"), batch_size=2, accumulation=4)
    assert parts[-1] == pytest.approx(whole[-1], rel=1e-3)


def test_training_stops_early_and_keeps_the_best_weights(train):
    model, dev = tiny.build_model("t5"), tiny.build_rows(seed=5)
    _, curve = train(model, dev=dev, epochs=100, patience=3)
    losses = [point["dev_loss"] for point in curve]
    assert len(losses) < 100
    assert losses[-4] == min(losses)
    tokens = sum(len(row["labels"]) for row in dev)
    assert tiny.compute_loss(model, dev).item() / tokens == pytest.approx(min(losses), abs=0.01)


def test_label_smoothing_is_in_the_training_loss_only(train):
    [plain], [smooth] = (train(epochs=1, rate=1e-9, label_smoothing=s)[1] for s in (0.0, 0.5))
    assert smooth["train_loss"] != pytest.approx(plain["train_loss"])
    assert smooth["dev_loss"] == pytest.approx(plain["dev_loss"], abs=1e-3)


def run_out_of_memory(*_):
    raise torch.OutOfMemoryError


def make_loss_infinite(step, rows, _, factor):
    return RUN_STEP(step, rows, 1e-300, factor)


@pytest.mark.parametrize(
    ("fault", "advice"),
    [
        (make_loss_infinite, r"not finite at step 3.*training\.rate"),
        (run_out_of_memory, r"Halve training\.batch_size"),
    ],
)
def test_a_failed_step_stops_with_advice_and_keeps_the_last_good_checkpoint(
    train, monkeypatch, fault, advice
):
    def script_steps(*steps):
        remaining = iter(steps)
        monkeypatch.setattr(TrainingStep, "__call__", lambda *args: next(remaining)(*args))

    unbroken = train()
    checkpoint_every_step(monkeypatch)
    script_steps(RUN_STEP, RUN_STEP, fault)
    with pytest.raises(AskmillError, match=advice):
        train()
    script_steps(RUN_STEP, RUN_STEP)
    assert_close(train()[0], unbroken[0], atol=0, rtol=0)


def test_an_epoch_holds_each_row_once():
    rows = [row | {"id": index} for index, row in enumerate(tiny.build_rows(23))]
    epoch = islice(iter_training_batches(rows, 5, seed=0), 5)
    assert sorted(row["id"] for batch in epoch for row in batch) == list(range(23))


@pytest.mark.parametrize(
    ("schedule", "step", "factor"),
    [
        ("linear", 4, 0.5),
        ("linear", 510, 0.5),
        ("inverse_sqrt", 39, 0.5),
        ("staircase", 410, 0.9409),
    ],
)
def test_the_rate_warms_up_and_decays(schedule, step, factor):
    params = tiny.TRAINING.model_copy(update={"schedule": schedule, "warmup_steps": 10})
    assert compute_rate_factor(step, 1010, params) == pytest.approx(factor)


def test_scaled_adamw_moves_each_pretrained_tensor_by_its_own_size():
    large, small, new = (torch.nn.Parameter(torch.full((4,), size)) for size in (16.0, 0.0625, 0.0))
    groups = [{"params": [large, small], "lr": 0.01}, {"params": [new], "lr": 0.01, "is_new": True}]
    optimizer = build_optimizer(
        groups, tiny.TRAINING.model_copy(update={"optimizer": "scaled_adamw"})
    )
    (large + small + new).sum().backward()
    optimizer.step()
    moved = [tensor[0].item() for tensor in (large, small, new)]
    assert moved == pytest.approx([16 * 0.99, 0.0625 * 0.99, -0.01])


def test_a_slow_checkpoint_takes_a_twentieth_of_the_time_at_most(monkeypatch, tmp_path):
    clock = [0.0]

    def save_slowly(*_):
        clock[0] += 60

    monkeypatch.setattr(checkpoints, "time", SimpleNamespace(monotonic=lambda: clock[0]))
    monkeypatch.setattr(torch, "save", save_slowly)
    checkpoint, save_count = checkpoints.Checkpoint(tmp_path / "state"), 0
    for _ in range(36_000):
        clock[0] += 1
        if checkpoint.is_due():
            checkpoint.save()
            save_count += 1
    assert 0.04 < save_count * 60 / clock[0] <= 0.05


def test_long_inputs_are_split_into_passes_that_give_the_same_step(train, monkeypatch):
    monkeypatch.setattr("askmill.nn.devices.has_native_bf16", lambda _: False)
    _, whole = train(tiny.build_model("t5"), batch_size=8)
    monkeypatch.setattr("askmill.nn.training.step.CPU_TOKENS_PER_PASS", 30)
    assert train(tiny.build_model("t5"), batch_size=8)[1][-1] == pytest.approx(whole[-1], rel=1e-3)
