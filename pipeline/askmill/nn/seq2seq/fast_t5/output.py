"""The output layer of one batch, restricted to the tokens that its rows may generate."""

from collections.abc import Sequence

import torch
from torch import Tensor

from askmill.nn.beam_search import find_top_k
from askmill.nn.int8 import Int8Linear

# SentencePiece numbers its pieces by frequency.
COMMON_TOKEN_COUNT = 8192
RESCORED_TOKEN_COUNT = 16


class OutputLayer:
    """A row may generate the common tokens and its `own_tokens`. Logits follow `token_ids`."""

    def __init__(self, weight: Tensor, own_tokens: Sequence[list[int]]) -> None:
        is_allowed = torch.zeros(len(own_tokens), len(weight), dtype=torch.bool)
        is_allowed[:, :COMMON_TOKEN_COUNT] = True
        for allowed, tokens in zip(is_allowed, own_tokens, strict=True):
            allowed[tokens] = True
        self.token_ids = is_allowed.any(0).nonzero()[:, 0]
        self._weight = weight[self.token_ids]
        self._linear = Int8Linear(self._weight)
        self._is_forbidden = ~is_allowed[:, None, self.token_ids[COMMON_TOKEN_COUNT:]]

    def compute_logits(self, states: Tensor) -> Tensor:
        """From [rows, beams, size] to [rows × beams, tokens]."""
        logits: Tensor = self._linear(states)
        logits[..., COMMON_TOKEN_COUNT:].masked_fill_(self._is_forbidden, -torch.inf)
        logits, states = logits.flatten(0, 1), states.flatten(0, 1)
        # In int8, this product causes four times the error of all the others together.
        _, best = find_top_k(logits, min(RESCORED_TOKEN_COUNT, COMMON_TOKEN_COUNT, logits.shape[1]))
        return logits.scatter_(1, best, (self._weight[best] @ states[..., None])[..., 0])

    def keep_rows(self, indices: Tensor) -> None:
        self._is_forbidden = self._is_forbidden[indices]
