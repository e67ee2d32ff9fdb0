"""Padding, and the loss over padded labels."""

from collections.abc import Sequence
from itertools import chain

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

IGNORED = -100  # the label that cross-entropy skips
ROWS_PER_CPU_CHUNK = 16
WIDTH_MULTIPLE, WIDTHS_PER_DOUBLING = 8, 8


def round_up_width(length: int) -> int:
    """The length's bucket. Few distinct widths mean few CUDA graphs, and aligned products."""
    step = max(WIDTH_MULTIPLE, (1 << length.bit_length()) // (2 * WIDTHS_PER_DOUBLING))
    return -(-length // step) * step


def pad_sequences(
    sequences: Sequence[list[int]], fill: int, max_width: int | None = None
) -> Tensor:
    """[sequences, width], where the width is the bucket of the longest, up to `max_width`."""
    lengths = np.fromiter(map(len, sequences), np.int64)
    longest = int(lengths.max())
    width = max(longest, min(round_up_width(longest), max_width or 2**31))
    padded = np.full((len(sequences), width), fill, np.int64)
    padded[np.arange(width) < lengths[:, None]] = np.fromiter(chain(*sequences), np.int64)
    return torch.from_numpy(padded)


def find_longest(is_token: Tensor) -> int:
    """The width that is left without the bucket's padding. It waits for the device."""
    return int(is_token.sum(-1).max())


def split_into_chunks(rows: Tensor) -> tuple[Tensor, ...]:
    """On a CPU, so few rows at a time that their logits stay in the processor's cache."""
    return tuple(rows.split(ROWS_PER_CPU_CHUNK)) if rows.is_cpu else (rows,)


class SummedCrossEntropy(nn.Module):
    def forward(self, logits: Tensor, labels: Tensor, label_smoothing: float) -> Tensor:
        losses = [
            functional.cross_entropy(*chunk, reduction="sum", label_smoothing=label_smoothing)
            for chunk in zip(split_into_chunks(logits), split_into_chunks(labels), strict=True)
        ]
        return torch.stack(losses).sum()
