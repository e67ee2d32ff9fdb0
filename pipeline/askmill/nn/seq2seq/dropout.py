"""Dropout that is cheap on a CPU, where PyTorch's spends a quarter of a step on random numbers."""

import torch
from torch import Tensor, nn
from torch.nn import functional

LEVELS = 2**16


def apply_dropout(states: Tensor, rate: float, training: bool) -> Tensor:
    if not (training and rate and states.is_cpu):
        return functional.dropout(states, rate, training)
    # One 64-bit draw decides four elements.
    draws = torch.empty(-(-states.numel() // 4), dtype=torch.int64).random_(-(2**63), None)
    levels = draws.view(torch.int16)[: states.numel()].view(states.shape)
    kept = levels >= int(rate * LEVELS) - LEVELS // 2
    return (states * kept.to(states.dtype)).mul_(1 / (1 - rate))


class Dropout(nn.Dropout):
    def forward(self, input: Tensor) -> Tensor:
        return apply_dropout(input, self.p, self.training)


def replace_dropout(model: nn.Module) -> None:
    for name, module in list(model.named_modules()):
        if type(module) is nn.Dropout:
            model.set_submodule(name, Dropout(module.p))
