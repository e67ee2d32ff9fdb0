"""The first paper's two modules: answer localness, and attention under the syntactic mask."""

from dataclasses import dataclass

import torch
from torch import Tensor, nn

from askmill.nn.seq2seq.batches import Source
from askmill.nn.tensors import find_longest

# Keeps a window that has shrunk to nothing from dividing by zero.
MIN_DEVIATION = 0.05


@dataclass
class TextStructure:
    """What the encoder knows of a batch besides its tokens."""

    is_token: Tensor  # [batch, tokens]: false at padding
    answer_centre: Tensor  # [batch]
    linked: Tensor | None  # [batch, links]: token indices, those with an edge first; None for all
    has_edge: Tensor  # [batch, links]
    visible: Tensor  # [batch, links, links]: equation 12 among those tokens, diagonal open


def build_structure(source: Source, sparse: bool) -> TextStructure:
    """A sparse structure covers only the tokens with an edge, so its shape depends on values."""
    edges, has_edge, linked = source.edges, source.edges.any(-1), None
    if sparse:
        link_count = max(1, find_longest(has_edge))
        linked = has_edge.byte().argsort(descending=True, stable=True)[:, :link_count]
        has_edge = has_edge.gather(1, linked)
        edges = edges.take_along_dim(linked[:, :, None], 1).take_along_dim(linked[:, None], 2)
    diagonal = torch.eye(edges.shape[1], dtype=torch.bool, device=edges.device)
    return TextStructure(source.is_token, source.answer_centre, linked, has_edge, edges | diagonal)


def compute_gaussian_bias(centre: Tensor, window: Tensor, length: int) -> Tensor:
    """Equation 7. Both arguments end in an axis of size one, which becomes the key axis."""
    distance = torch.arange(length, device=centre.device) - centre
    deviation = (window / 2).clamp(min=MIN_DEVIATION)
    return distance.square() * (-0.5 / deviation.square())


class Localness(nn.Module):
    """Equations 9 and 10, and equation 18 when the centre is predicted."""

    def __init__(self, head_size: int, predicts_centre: bool) -> None:
        super().__init__()
        self.hidden = nn.Linear(head_size, head_size, bias=False)
        self.window = nn.Linear(head_size, 1, bias=False)
        self.centre = nn.Linear(head_size, 1, bias=False) if predicts_centre else None

    def forward(self, query: Tensor, structure: TextStructure) -> Tensor:
        """The Gaussian, divided by √d as in equation 6."""
        lengths = structure.is_token.sum(1).view(-1, 1, 1, 1)
        hidden = self.hidden(query).tanh()
        window = lengths * self.window(hidden).float().sigmoid()
        if self.centre is None:
            centre = structure.answer_centre.view(-1, 1, 1, 1)
        else:
            centre = lengths * self.centre(hidden).float().sigmoid()
        *_, length, head_size = query.shape
        # Widening the window by d^¼ divides the bias by √d, without a pass over every pair.
        return compute_gaussian_bias(centre, window * head_size**0.25, length)


def compute_masked_weights(scores: Tensor, visible: Tensor) -> Tensor:
    """Equation 13, after the softmax."""
    return scores.masked_fill(~visible[:, None], -torch.inf).softmax(-1)


class MaskedAttention(nn.Module):
    """Equation 14: a term for the heads' outputs or, as the values are shared, their weights."""

    def __init__(self, heads: int, gated: bool) -> None:
        super().__init__()
        self.gate = nn.Parameter(torch.zeros(heads, 1, 1)) if gated else None

    def compute_dense_weights(self, scores: Tensor, text: TextStructure) -> Tensor:
        """What equation 15 adds to the attention weights, for a structure of all tokens."""
        weights = compute_masked_weights(scores, text.visible)
        if self.gate is None:
            return weights
        return weights * (self.gate * text.has_edge[:, None, :, None])

    def forward(
        self, query: Tensor, key: Tensor, value: Tensor, bias: Tensor | None, text: TextStructure
    ) -> Tensor:
        """The term that equation 15 adds to the heads' outputs. `query` is already scaled."""
        assert text.linked is not None
        _, heads, _, head_size = query.shape
        index = text.linked[:, None, :, None].expand(-1, heads, -1, head_size)
        scores = query.gather(2, index) @ key.gather(2, index).mT
        if bias is not None:
            scores = scores + bias[0][:, text.linked[:, :, None], text.linked[:, None]].movedim(
                0, 1
            )
        own_value = value.gather(2, index)
        attended = compute_masked_weights(scores, text.visible).to(value.dtype) @ own_value
        has_edge = text.has_edge[:, None, :, None]
        if self.gate is None:  # a token with no edge sees only itself, so it adds its own value
            return value.scatter_add(2, index, (attended - own_value) * has_edge)
        gated = (self.gate * attended * has_edge).to(value.dtype)
        return torch.zeros_like(value).scatter_add_(2, index, gated)
