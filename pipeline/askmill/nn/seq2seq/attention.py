"""One encoder self-attention for every backbone, built around the stock module's weights."""

from typing import Any

import torch
from torch import Tensor, nn

from askmill.nn.seq2seq.dropout import apply_dropout
from askmill.nn.seq2seq.families import Family
from askmill.nn.seq2seq.packing import Packing
from askmill.nn.seq2seq.structure import Localness, MaskedAttention, TextStructure

# Finite, because under the syntactic mask a padding token sees only itself.
PADDING_SCORE = -1e30


def build_additive_mask(is_token: Tensor) -> Tensor:
    """[batch, 1, 1, tokens], to add to attention scores."""
    return torch.where(is_token, 0.0, PADDING_SCORE)[:, None, None]


class StructuredAttention(nn.Module):
    # These are set before each pass, as the stock layers do not pass them on.
    structure: TextStructure
    packing: Packing

    def __init__(self, stock: Any, family: Family) -> None:
        super().__init__()
        self.stock = stock
        self.family = family
        self.heads: int = getattr(stock, family.heads)
        self.head_size: int = getattr(stock, family.projections[0]).out_features // self.heads
        self.localness: Localness | None = None
        self.masked: MaskedAttention | None = None

    def forward(
        self, hidden_states: Tensor, position_bias: Tensor | None = None, **_: Any
    ) -> tuple[Tensor | None, ...]:
        *inputs, output = (getattr(self.stock, name) for name in self.family.projections)
        if torch.is_autocast_enabled(device := hidden_states.device.type):
            hidden_states = hidden_states.to(
                torch.get_autocast_dtype(device)
            )  # one cast for all three
        query, key, value = (self._split_heads(project(hidden_states)) for project in inputs)
        if position_bias is None and getattr(self.stock, "has_relative_attention_bias", False):
            position_bias = self.stock.compute_bias(query.shape[2], key.shape[2]).contiguous()
        scaled = query * self.head_size**-0.5 if self.family.scales_scores else query

        structure = self.structure
        scores = (scaled @ key.mT) + build_additive_mask(structure.is_token)
        if position_bias is not None:
            scores += position_bias
        local_scores = scores + self.localness(query, structure) if self.localness else scores
        weights = self._apply_dropout(
            local_scores.softmax(-1).to(value.dtype), self.family.weight_dropout
        )
        if self.masked and structure.linked is None:
            weights = weights + self.masked.compute_dense_weights(scores, structure)
        attended = weights @ value
        if self.masked and structure.linked is not None:
            attended = attended + self.masked(scaled, key, value, position_bias, structure)

        joined = self.packing.pack(attended.transpose(1, 2).flatten(2))
        result = self._apply_dropout(output(joined), self.family.output_dropout)
        # T5's later layers reuse the bias returned here, so the Gaussian stays out of it.
        return (result, position_bias, None) if self.family.has_position_bias else (result, None)

    def _split_heads(self, states: Tensor) -> Tensor:
        heads = torch.unflatten(self.packing.unpack(states), -1, (self.heads, -1))
        return heads.transpose(1, 2).contiguous()

    def _apply_dropout(self, states: Tensor, rate_name: str | None) -> Tensor:
        rate = getattr(self.stock, rate_name) if rate_name else 0.0
        return apply_dropout(states, rate, self.training)
