"""One optimiser step, from rows to updated weights. It never waits for a GPU."""

import math
import os
from collections.abc import Sequence
from contextlib import nullcontext
from typing import Any

import torch
from accelerate import Accelerator
from torch import Tensor

from askmill.config.params import Training
from askmill.io.tables import Row
from askmill.nn.devices import use_mixed_precision
from askmill.nn.training.compilation import CompiledModules
from askmill.nn.training.cuda_graphs import GraphedStep
from askmill.nn.training.optimizers import build_optimizer
from askmill.nn.training.schedule import get_input_length

CPU_TOKENS_PER_PASS = 3000
# A larger pass keeps the GPU busy without a graph, which would only double its memory.
MAX_GRAPHED_TOKENS_PER_PASS = 16_384


class TrainingStep:
    def __init__(self, model: Any, params: Training, accelerator: Accelerator) -> None:
        self.model, self.params, self.accelerator = model, params, accelerator
        self.optimizer = build_optimizer(model.build_parameter_groups(params.rate), params)
        self.static_shapes = (
            accelerator.device.type == "cuda"
            and accelerator.num_processes == 1
            and os.environ.get("ASKMILL_STATIC_SHAPES") != "0"
        )
        self._synchronised_model = accelerator.prepare_model(model)
        self._peak_rates = [group["lr"] for group in self.optimizer.param_groups]
        self._compiled = CompiledModules([])
        self._graphed_update = GraphedStep(self._update_weights, accelerator.device)

    def compile_model(self) -> None:
        self._compiled = CompiledModules(self.model.get_compilable_modules())

    def __call__(self, rows: Sequence[Row], token_count: float, rate_factor: float) -> Tensor:
        """This process's share of the loss per token, and the gradient's norm."""
        own_rows = select_own_rows(rows, self.accelerator)
        scalars = torch.tensor([bool(own_rows) / token_count, rate_factor])
        own_rows = own_rows or rows[:1]  # every process takes part in the gradient's reduction
        self._rows_per_pass = self._count_rows_per_pass(own_rows)
        pass_tokens = self._rows_per_pass * max(map(get_input_length, own_rows))
        capture = self.static_shapes and pass_tokens <= MAX_GRAPHED_TOKENS_PER_PASS
        return self._graphed_update(scalars, *self.model.collate(own_rows), capture=capture)

    def _count_rows_per_pass(self, rows: Sequence[Row]) -> int:
        row_limit: int = math.ceil(self.params.batch_size / self.accelerator.num_processes)
        if self.accelerator.device.type != "cpu":
            return row_limit
        # A CPU gains nothing from passes so large that a few long inputs set the peak memory.
        pass_count = math.ceil(sum(map(get_input_length, rows)) / CPU_TOKENS_PER_PASS) or 1
        return min(row_limit, math.ceil(len(rows) / pass_count))

    def _update_weights(self, scalars: Tensor, *batch: Tensor) -> Tensor:
        accelerator, (loss_weight, rate_factor) = self.accelerator, scalars
        passes = list(zip(*(tensor.split(self._rows_per_pass) for tensor in batch), strict=True))
        losses = []
        for tensors in passes:
            is_last = tensors is passes[-1]
            with nullcontext() if is_last else accelerator.no_sync(self._synchronised_model):
                loss = self._compute_loss(tensors) * loss_weight
                # Gradients are averaged over the processes, and these losses are to be summed.
                (loss * accelerator.num_processes).backward()
            losses.append(loss.detach())
        norm = torch.nn.utils.clip_grad_norm_(self.model.parameters(), self.params.clip_norm)
        for group, peak_rate in zip(self.optimizer.param_groups, self._peak_rates, strict=True):
            group["lr"] = peak_rate * rate_factor
        self.optimizer.step()
        self.optimizer.zero_grad()
        return torch.stack([torch.stack(losses).sum(), norm])

    def _compute_loss(self, tensors: tuple[Tensor, ...]) -> Tensor:
        # An epoch's last batch is smaller, and not worth compiling again.
        is_full = len(tensors[0]) == self.params.batch_size
        with (
            use_mixed_precision(self.accelerator.device),
            self._compiled.enable() if is_full else nullcontext(),
        ):
            loss: Tensor = self._synchronised_model(
                *tensors,
                label_smoothing=self.params.label_smoothing,
                static_shapes=self.static_shapes,
            )
        return loss


def select_own_rows(rows: Sequence[Row], accelerator: Accelerator) -> Sequence[Row]:
    return rows[accelerator.process_index :: accelerator.num_processes]
