"""The decoder's steps. A row's beams are its query positions, so they share its keys and values."""

from collections.abc import Sequence

import torch
from torch import Tensor
from torch.nn import functional

from askmill.config.params import Decoding
from askmill.nn.seq2seq.attention import PADDING_SCORE
from askmill.nn.seq2seq.fast_t5.layers import (
    FeedForward,
    Norm,
    Weights,
    compute_position_bias,
    split_heads,
)
from askmill.nn.seq2seq.fast_t5.output import OutputLayer

MIN_ACTIVE_SHARE = 0.6  # of a cache's rows, below which it is worth copying the active ones
INITIAL_STEP_COUNT = 16  # the cache grows past it, by when most rows have finished


class DecoderLayer:
    def __init__(self, weights: Weights) -> None:
        own, cross = weights.select("0.SelfAttention"), weights.select("1.EncDecAttention")
        self.self_norm, self.cross_norm = Norm(weights.select("0")), Norm(weights.select("1"))
        self.self_projection, self.self_output = own.build_linear(*"qkv"), own.build_linear("o")
        self.cross_query, self.cross_output = cross.build_linear("q"), cross.build_linear("o")
        self.cross_projection = cross.build_linear("k", "v")
        self.feed_forward = FeedForward(weights.select("2"))


class Decoder:
    def __init__(self, weights: Weights) -> None:
        self.config, self.norm = weights.config, Norm(weights, "final_layer_norm")
        self.first_attention = weights.select("block.0.layer.0.SelfAttention")
        self.layers = [
            DecoderLayer(weights.select(f"block.{index}.layer"))
            for index in range(self.config.num_decoder_layers)
        ]


class Cache:
    """Each layer's keys and values, [2, rows, heads, positions, size], and the rows' mask.

    A finished row stays in it until enough have finished, because removing one copies the rest.
    """

    def __init__(self, layers: list[Tensor], mask: Tensor) -> None:
        self._layers, self.mask = layers, mask
        self.active_rows = torch.arange(len(mask))

    def append(self, layer: int, keys_and_values: Tensor) -> None:
        """Write the positions that `mask` has gained."""
        end = self.mask.shape[-1]
        if end > (capacity := self._layers[layer].shape[3]):
            self._layers[layer] = functional.pad(self._layers[layer], (0, 0, 0, capacity // 2 + 1))
        positions = self._layers[layer][:, :, :, end - keys_and_values.shape[3] : end]
        positions.index_copy_(1, self.active_rows, keys_and_values)

    def attend(self, layer: int, query: Tensor) -> Tensor:
        """From and to [active rows, heads, beams, size]."""
        keys, values = self._layers[layer][:, :, :, : self.mask.shape[-1]]
        return functional.scaled_dot_product_attention(
            self.expand_rows(query), keys, values, self.mask, scale=1.0
        )[self.active_rows]

    def expand_rows(self, active: Tensor) -> Tensor:
        expanded = active.new_zeros(len(self.mask), *active.shape[1:])
        return expanded.index_copy_(0, self.active_rows, active)

    def keep_rows(self, indices: Tensor) -> None:
        self.active_rows = self.active_rows[indices]
        if len(indices) < MIN_ACTIVE_SHARE * len(self.mask):
            self._layers = [self._copy_active_rows(layer) for layer in self._layers]
            self.mask, self.active_rows = self.mask[self.active_rows], torch.arange(len(indices))

    def _copy_active_rows(self, layer: Tensor) -> Tensor:
        copy, used = (
            layer.new_empty(2, len(self.active_rows), *layer.shape[2:]),
            self.mask.shape[-1],
        )
        copy[:, :, :, :used] = layer[:, :, :, :used][:, self.active_rows]
        return copy


class BatchDecoder:
    """Steps one batch for beam search, over the tokens of `output_layer`.

    Self-attention keeps the keys of every beam that a row ever had, and masks those that are not
    a beam's ancestors. Reordering the beams therefore copies nothing.
    """

    def __init__(
        self,
        decoder: Decoder,
        encoder_caches: Sequence[Cache],
        embeddings: Tensor,
        output_layer: OutputLayer,
        params: Decoding,
    ) -> None:
        config, row_count = decoder.config, sum(len(cache.mask) for cache in encoder_caches)
        self._decoder, self._encoder_caches = decoder, encoder_caches
        self._embeddings, self._output_layer = embeddings[output_layer.token_ids], output_layer
        shape = 2, row_count, config.num_heads, params.beams * INITIAL_STEP_COUNT, config.d_kv
        self._cache = Cache([torch.empty(shape) for _ in decoder.layers], torch.empty(row_count, 0))
        self._position_bias = compute_position_bias(
            decoder.first_attention, params.max_tokens, is_bidirectional=False
        )
        self._key_steps = torch.empty(0, dtype=torch.long)  # the step that wrote each position
        self._ancestry = torch.empty(row_count, 1, 0)  # [rows, beams, positions], an additive mask
        self._step = 0

    def step(self, tokens: Tensor) -> Tensor:
        config = self._decoder.config
        states = self._embeddings[tokens.view(self._ancestry.shape[:2])]
        self._extend_ancestry()
        for index, layer in enumerate(self._decoder.layers):
            projected = split_heads(layer.self_projection(layer.self_norm(states)), 3, config)
            self._cache.append(index, projected[1:])
            states += layer.self_output(_join_heads(self._cache.attend(index, projected[0])))
            [query] = split_heads(layer.cross_query(layer.cross_norm(states)), 1, config)
            states += layer.cross_output(_join_heads(self._attend_to_encoder(index, query)))
            states += layer.feed_forward(states)
        states = self._decoder.norm(states)
        if config.scale_decoder_outputs:
            states *= config.d_model**-0.5
        return self._output_layer.compute_logits(states)

    def select(self, beams: Tensor, rows: Tensor | None) -> None:
        row_count = len(self._ancestry) if rows is None else len(rows)
        self._ancestry = self._ancestry.flatten(0, 1)[beams].view(
            row_count, -1, len(self._key_steps)
        )
        if rows is None:
            return
        self._output_layer.keep_rows(rows)
        self._cache.keep_rows(rows)
        for cache in self._encoder_caches:
            size = len(cache.active_rows)
            cache.keep_rows(rows[rows < size])
            rows = rows[rows >= size] - size
        self._encoder_caches = [cache for cache in self._encoder_caches if len(cache.active_rows)]

    def _extend_ancestry(self) -> None:
        """Add one position for each beam, which only that beam sees."""
        row_count, beam_count, _ = self._ancestry.shape
        own_positions = PADDING_SCORE * (1 - torch.eye(beam_count)).expand(row_count, -1, -1)
        self._ancestry = torch.cat([self._ancestry, own_positions], 2)
        self._key_steps = functional.pad(self._key_steps, (0, beam_count), value=self._step)
        bias = self._position_bias[:, self._step, None, self._key_steps]
        self._cache.mask = self._cache.expand_rows(self._ancestry)[:, None] + bias
        self._step += 1

    def _attend_to_encoder(self, layer: int, query: Tensor) -> Tensor:
        caches = self._encoder_caches
        queries = query.split([len(cache.active_rows) for cache in caches])
        return torch.cat([c.attend(layer, own) for c, own in zip(caches, queries, strict=True)])


def _join_heads(attended: Tensor) -> Tensor:
    return attended.transpose(1, 2).flatten(2)
