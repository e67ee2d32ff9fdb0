"""The parts that T5's encoder and decoder share, built from a saved model's tensors."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor
from torch.nn import functional

from askmill.nn.int8 import Int8Linear

ACTIVATIONS = ("relu", "gelu_new")


@dataclass(frozen=True)
class Weights:
    """The tensors whose names start with `prefix`, and the backbone's config."""

    tensors: Mapping[str, Tensor]
    config: Any
    prefix: str = ""

    def select(self, path: str) -> "Weights":
        return Weights(self.tensors, self.config, f"{self.prefix}{path}.")

    def get_state_dict(self) -> dict[str, Tensor]:
        names = [name for name in self.tensors if name.startswith(self.prefix)]
        return {name.removeprefix(self.prefix): self.tensors[name] for name in names}

    def get_weight(self, module: str) -> Tensor:
        return self.tensors[f"{self.prefix}{module}.weight"]

    def build_linear(self, *modules: str, has_signed_input: bool = True) -> Int8Linear:
        """One layer with the concatenated outputs of `modules`, so the input is quantised once."""
        weights = [self.get_weight(module) for module in modules]
        return Int8Linear(torch.cat(weights) if weights[1:] else weights[0], has_signed_input)


class Norm:
    def __init__(self, weights: Weights, module: str = "layer_norm") -> None:
        self._weight, self._epsilon = weights.get_weight(module), weights.config.layer_norm_epsilon

    def __call__(self, states: Tensor) -> Tensor:
        norms = torch.linalg.vector_norm(states, dim=-1, keepdim=True)
        scales = norms.square_().div_(states.shape[-1]).add_(self._epsilon).sqrt_()
        normalized: Tensor = states / scales
        return normalized.mul_(self._weight)


class FeedForward:
    def __init__(self, weights: Weights) -> None:
        config, dense = weights.config, weights.select("DenseReluDense")
        self._norm, self._is_gated = Norm(weights), config.is_gated_act
        self._is_relu = config.dense_act_fn == "relu"
        self._expand = dense.build_linear(*(["wi_0", "wi_1"] if self._is_gated else ["wi"]))
        self._contract = dense.build_linear(
            "wo", has_signed_input=self._is_gated or not self._is_relu
        )

    def __call__(self, states: Tensor) -> Tensor:
        hidden, *gates = self._expand(self._norm(states)).chunk(1 + self._is_gated, -1)
        hidden = hidden.relu_() if self._is_relu else functional.gelu(hidden, approximate="tanh")
        output: Tensor = self._contract(hidden.mul_(*gates) if gates else hidden)
        return output


def compute_position_bias(attention: Weights, length: int, is_bidirectional: bool) -> Tensor:
    """[heads, queries, keys]. Each short distance has a bucket, and longer ones share them."""
    config, table = attention.config, attention.get_weight("relative_attention_bias")
    offsets = torch.arange(length) - torch.arange(length)[:, None]
    bucket_count = len(table) // 2 if is_bidirectional else len(table)
    distances = offsets.abs() if is_bidirectional else offsets.neg().clamp(min=0)
    exact_count = bucket_count // 2
    log_range = math.log(config.relative_attention_max_distance / exact_count)
    steps = (distances / exact_count).log() / log_range * (bucket_count - exact_count)
    far_buckets = (exact_count + steps.clamp(min=0).long()).clamp(max=bucket_count - 1)
    buckets = distances.where(distances < exact_count, far_buckets)
    if is_bidirectional:
        buckets += bucket_count * (offsets > 0)
    return table[buckets].permute(2, 0, 1).contiguous()


def split_heads(states: Tensor, part_count: int, config: Any) -> Tensor:
    """From [rows, positions, parts × heads × size] to [parts, rows, heads, positions, size]."""
    return states.view(*states.shape[:2], part_count, config.num_heads, -1).permute(2, 0, 3, 1, 4)
