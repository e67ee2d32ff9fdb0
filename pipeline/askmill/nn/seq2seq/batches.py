"""Rows of token ids as padded tensors."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor

from askmill.io.tables import Row
from askmill.nn.tensors import IGNORED, find_longest, pad_sequences


class Source(NamedTuple):
    """The encoder's input."""

    input_ids: Tensor  # [batch, tokens]
    is_token: Tensor  # [batch, tokens]: false at padding
    answer_centre: Tensor  # [batch]: equation 8
    edges: Tensor  # [batch, tokens, tokens]: equation 12, without the diagonal

    def to(self, device: torch.device) -> "Source":
        return Source(*(tensor.to(device) for tensor in self))

    def trim_padding(self) -> "Source":
        kept = slice(find_longest(self.is_token))
        return Source(
            self.input_ids[:, kept],
            self.is_token[:, kept],
            self.answer_centre,
            self.edges[:, kept, kept],
        )


def iter_index_batches(rows: Sequence[Row], max_tokens: int, max_rows: int) -> Iterator[list[int]]:
    """Yield row indices, from the longest input to the shortest. `max_tokens` includes padding."""
    lengths = [len(row["input_ids"]) for row in rows]
    order = sorted(range(len(rows)), key=lambda index: -lengths[index])
    start = 0
    while start < len(order):
        size = max(1, min(max_rows, max_tokens // lengths[order[start]]))
        yield order[start : start + size]
        start += size


def collate_source(rows: Sequence[Row], config: Any) -> Source:
    input_ids = _pad_column(rows, "input_ids", config)
    is_token = input_ids != IGNORED
    edges = np.zeros((*input_ids.shape, input_ids.shape[1]), bool)
    for matrix, row in zip(edges, rows, strict=True):
        matrix[row["mask_rows"], row["mask_columns"]] = True
    return Source(
        input_ids.where(is_token, config.pad_token_id),
        is_token,
        torch.tensor([(row["answer_first"] + row["answer_last"]) / 2 for row in rows]),
        torch.from_numpy(edges),
    )


def collate_labels(rows: Sequence[Row], config: Any) -> Tensor:
    return _pad_column(rows, "labels", config)


def _pad_column(rows: Sequence[Row], column: str, config: Any) -> Tensor:
    max_width = getattr(config, "max_position_embeddings", None)
    return pad_sequences([row[column] for row in rows], IGNORED, max_width)
