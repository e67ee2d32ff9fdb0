"""The training loop of both tracks.

A model's `collate(rows)` returns tensors with one row an example, and calling the model on them
returns the loss summed over the rows' `labels`. With `static_shapes=True` that call keeps the
padding and reads nothing back from the device. `build_parameter_groups(rate)` go to the optimiser,
and `get_compilable_modules()` to `torch.compile`.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path
from typing import Any, TypedDict

import torch
from accelerate import Accelerator, DistributedDataParallelKwargs
from torch import Tensor
from tqdm import tqdm

from askmill.config.params import Training
from askmill.errors import AskmillError
from askmill.io.tables import Row
from askmill.nn.devices import explain_out_of_memory, select_device, use_mixed_precision
from askmill.nn.training.checkpoints import Checkpoint
from askmill.nn.training.schedule import batch_by_length, compute_rate_factor, iter_training_batches
from askmill.nn.training.step import TrainingStep, select_own_rows
from askmill.runtime.heap import trim_heap_between

STEPS_BETWEEN_GPU_READS = 50
MIN_ROWS_TO_COMPILE = 50_000  # over all epochs; a shorter run does not repay the compilation
GPU_VALIDATION_BATCH_FACTOR = 8  # validation keeps no activations
OUT_OF_MEMORY_ADVICE = (
    "Halve training.batch_size and double training.accumulation, which keeps the rows in a step "
    "the same."
)


class CurvePoint(TypedDict):
    step: int
    epoch: float
    train_loss: float
    dev_loss: float


@dataclass
class Progress:
    step: int = 0
    recent_losses: list[float] = field(default_factory=list)
    curve: list[CurvePoint] = field(default_factory=list)
    best_weights: dict[str, Tensor] = field(default_factory=dict)

    @property
    def validations_since_best(self) -> int:
        losses = [point["dev_loss"] for point in self.curve]
        return len(losses) - 1 - losses.index(min(losses)) if losses else 0


def start_accelerator() -> Accelerator:
    # A process whose share of a batch has no edges, say, leaves some parameters unused.
    distributed = DistributedDataParallelKwargs(find_unused_parameters=True)
    return Accelerator(cpu=select_device().type == "cpu", kwargs_handlers=[distributed])


class Trainer:
    def __init__(self, model: Any, params: Training, seed: int, checkpoint: Path) -> None:
        self.accelerator = start_accelerator()
        self.model = model.to(self.accelerator.device)
        self.params, self.seed, self.checkpoint = params, seed, Checkpoint(checkpoint)
        self.step = TrainingStep(model, params, self.accelerator)
        self.progress = Progress()
        self._on_cpu = self.accelerator.device.type == "cpu"
        self._unread_results: list[Tensor] = []

    @explain_out_of_memory(OUT_OF_MEMORY_ADVICE)
    def fit(self, train: Sequence[Row], dev: Sequence[Row]) -> list[CurvePoint]:
        """Leave the model with the weights that had the lowest dev loss, and return the curve."""
        params = self.params
        rows_per_step = params.batch_size * params.accumulation
        steps_per_epoch = math.ceil(len(train) / rows_per_step)
        total = math.ceil(steps_per_epoch * params.epochs)
        validate_every = math.ceil(steps_per_epoch / params.validations_per_epoch)
        tokens_per_row = _count_labels(train) / len(train)
        self._restore_checkpoint()
        progress = self.progress
        batches = islice(
            iter_training_batches(train, rows_per_step, self.seed), progress.step, total
        )
        hidden = None if self.accelerator.is_main_process else True
        if self.step.static_shapes and len(train) * params.epochs >= MIN_ROWS_TO_COMPILE:
            self.step.compile_model()
        self.model.train()
        for rows in tqdm(
            trim_heap_between(batches), "Training", total, initial=progress.step, disable=hidden
        ):
            if progress.validations_since_best >= params.patience:
                break
            # Batches differ in question length, so dividing by their own tokens would favour short.
            token_count = len(rows) * tokens_per_row
            self._run_step(rows, token_count, compute_rate_factor(progress.step, total, params))
            validates = progress.step % validate_every == 0 or progress.step == total
            if validates or self._on_cpu or progress.step % STEPS_BETWEEN_GPU_READS == 0:
                self._read_results()
                if validates:
                    self._validate(dev, progress.step / steps_per_epoch)
                if self.checkpoint.is_due() and self.accelerator.is_main_process:
                    self._save_checkpoint()
        self.model.load_state_dict(progress.best_weights, strict=False)
        self.model.eval()
        return progress.curve

    def _run_step(self, rows: Sequence[Row], token_count: float, factor: float) -> None:
        # Seeding each step makes a resumed run draw the same dropout as an unbroken one.
        torch.manual_seed(hash((self.seed, self.progress.step, self.accelerator.process_index)))
        self._unread_results.append(self.step(rows, token_count, factor))
        self.progress.step += 1

    def _read_results(self) -> None:
        """Wait for the steps that are queued on the device, and check each of them."""
        results = self.accelerator.reduce(torch.stack(self._unread_results), "sum").tolist()
        self._unread_results.clear()
        for step, (loss, norm) in enumerate(results, self.progress.step - len(results) + 1):
            if not math.isfinite(norm):
                raise AskmillError(
                    f"The loss or its gradient is not finite at step {step}. "
                    "Lower training.rate, or raise training.warmup_steps."
                )
            self.progress.recent_losses.append(loss)

    def _validate(self, dev: Sequence[Row], epoch: float) -> None:
        progress = self.progress
        point: CurvePoint = {
            "step": progress.step,
            "epoch": round(epoch, 3),
            "train_loss": sum(progress.recent_losses) / len(progress.recent_losses),
            "dev_loss": self._compute_dev_loss(dev),
        }
        progress.curve.append(point)
        progress.recent_losses.clear()
        if self.accelerator.is_main_process:
            tqdm.write(
                "epoch {epoch}: train loss {train_loss:.3f}, dev {dev_loss:.3f}".format(**point)
            )
        if progress.validations_since_best == 0:
            progress.best_weights = {
                name: weight.detach().to("cpu", copy=True)
                for name, weight in self.model.named_parameters()
                if weight.requires_grad
            }

    @torch.no_grad()
    def _compute_dev_loss(self, dev: Sequence[Row]) -> float:
        device = self.accelerator.device
        batch_size = self.params.batch_size * (1 if self._on_cpu else GPU_VALIDATION_BATCH_FACTOR)
        loss = torch.zeros((), device=device)
        self.model.eval()
        with use_mixed_precision(device):
            for rows in batch_by_length(select_own_rows(dev, self.accelerator), batch_size):
                loss += self.model(*(tensor.to(device) for tensor in self.model.collate(rows)))
        self.model.train()
        return float(self.accelerator.reduce(loss, "sum")) / _count_labels(dev)

    def _save_checkpoint(self) -> None:
        self.checkpoint.save(
            weights=self.model.state_dict(),
            optimizer=self.step.optimizer.state_dict()["state"],
            progress=vars(self.progress),
        )

    def _restore_checkpoint(self) -> None:
        if saved := self.checkpoint.load():
            optimizer = self.step.optimizer
            self.model.load_state_dict(saved["weights"])
            # The groups' options suit this device, which need not be the one that saved.
            optimizer.load_state_dict(optimizer.state_dict() | {"state": saved["optimizer"]})
            self.progress = Progress(**saved["progress"])


def _count_labels(rows: Sequence[Row]) -> int:
    return sum(len(row["labels"]) for row in rows)
