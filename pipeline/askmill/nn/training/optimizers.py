"""The optimisers."""

import math
from collections import defaultdict
from typing import Any

import torch
from torch import nn

from askmill.config.params import Training

MIN_SCALE = 1e-3  # Adafactor's floor, so that a tensor of zeros can move

Group = dict[str, Any]


def build_optimizer(groups: list[Group], params: Training) -> torch.optim.Optimizer:
    groups = [group for group in groups if group["params"]]
    capturable = groups[0]["params"][0].is_cuda
    options: dict[str, Any] = {"weight_decay": params.weight_decay, "capturable": capturable}
    if params.optimizer == "rmsprop":
        return torch.optim.RMSprop(groups, alpha=0.9, **options)
    if params.optimizer == "scaled_adamw":
        groups = _group_by_scale(groups)
    return torch.optim.AdamW(groups, fused=True, **options)


def _group_by_scale(groups: list[Group]) -> list[Group]:
    """T5's tensors differ in size twentyfold, so no single learning rate suits them all."""
    tensors_by_rate = defaultdict(list)
    for group in groups:
        for tensor in group["params"]:
            scale = 1 if group.get("is_new") else _measure_scale(tensor)
            tensors_by_rate[group["lr"] * scale].append(tensor)
    return [{"params": tensors, "lr": rate} for rate, tensors in tensors_by_rate.items()]


def _measure_scale(tensor: nn.Parameter) -> float:
    """The root mean square, as a power of √2: the fused optimiser runs one kernel a group."""
    mean_square = max(MIN_SCALE**2, float(tensor.detach().square().mean()))
    return math.sqrt(2 ** round(math.log2(mean_square)))
