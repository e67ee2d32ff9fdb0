"""Batches of rows through the encoder and beam search, one batch on each core."""

import math
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import groupby
from typing import Any

import psutil
import torch
from torch import Tensor

from askmill.config.params import Decoding
from askmill.io.tables import Row, iter_batches
from askmill.nn.beam_search import run_beam_search
from askmill.nn.seq2seq.attention import build_additive_mask
from askmill.nn.seq2seq.batches import collate_source, iter_index_batches
from askmill.nn.seq2seq.fast_t5.decoder import INITIAL_STEP_COUNT, BatchDecoder, Cache, Decoder
from askmill.nn.seq2seq.fast_t5.encoder import Encoder
from askmill.nn.seq2seq.fast_t5.layers import Weights, split_heads
from askmill.nn.seq2seq.fast_t5.output import OutputLayer
from askmill.nn.seq2seq.modules import Modules
from askmill.nn.seq2seq.vocabulary import Vocabulary
from askmill.nn.tensors import round_up_width

MAX_CACHE_BYTES, BEAMS_PER_BATCH = 300 * 2**20, 768
TOKENS_PER_ENCODER_PASS = 768  # so that the activations stay in the processor's cache


class FastT5:
    def __init__(
        self, tensors: Mapping[str, Tensor], config: Any, vocabulary: Vocabulary, modules: Modules
    ) -> None:
        self.vocabulary, self._config = vocabulary, config
        weights = Weights(tensors, config, "backbone.")
        self._embeddings = weights.get_weight("shared")
        self._output_weight = tensors.get("backbone.lm_head.weight", self._embeddings)
        self._encoder = Encoder(weights.select("encoder"), self._embeddings, modules)
        self._decoder = Decoder(weights.select("decoder"))

    def iter_sequences(
        self, rows: Sequence[Row], params: Decoding
    ) -> Iterator[tuple[list[int], list[list[int]]]]:
        """Yield each batch's row indices and token sequences."""
        thread_count = torch.get_num_threads()
        config = self._config
        token_bytes = 2 * config.num_decoder_layers * config.num_heads * config.d_kv * 4
        # Each thread has an encoder cache, a decoder cache, and at times a copy of one.
        available_bytes = psutil.virtual_memory().available // (6 * thread_count)
        max_tokens = max(1, min(MAX_CACHE_BYTES, available_bytes) // token_bytes)
        max_beams = min(BEAMS_PER_BATCH, max_tokens // INITIAL_STEP_COUNT)
        max_rows = max(1, min(max_beams // params.beams, math.ceil(len(rows) / thread_count)))
        batches = list(iter_index_batches(rows, max_tokens, max_rows))

        def search_batch(indices: list[int]) -> list[list[int]]:
            return self._search_tokens([rows[index] for index in indices], params)

        # A step's products are too small to divide among threads, so the batches are divided.
        try:
            with ThreadPoolExecutor(thread_count, "decode", torch.set_num_threads, (1,)) as pool:
                yield from zip(batches, pool.map(search_batch, batches), strict=True)
        finally:
            torch.set_num_threads(thread_count)

    @torch.inference_mode()
    def _search_tokens(self, rows: list[Row], params: Decoding) -> list[list[int]]:
        start_id, end_id = self._config.decoder_start_token_id, self.vocabulary.end_id
        special_ids = [start_id, end_id, *self.vocabulary.lead_ids]
        output = OutputLayer(self._output_weight, [special_ids + row["input_ids"] for row in rows])
        # Padding to the row's own bucket keeps its rounding independent of the other rows.
        groups = groupby(rows, lambda row: round_up_width(len(row["input_ids"])))
        caches = [self._encode_group(list(group), width) for width, group in groups]
        decoder = BatchDecoder(self._decoder, caches, self._embeddings, output, params)
        ids = output.token_ids.tolist()
        starts = torch.full((len(rows),), ids.index(start_id))
        sequences = run_beam_search(decoder, starts, ids.index(end_id), params)
        return [[ids[index] for index in sequence] for sequence in sequences]

    def _encode_group(self, rows: list[Row], width: int) -> Cache:
        config, layers = self._config, self._decoder.layers
        keys_and_values = torch.empty(
            len(layers), 2, len(rows), config.num_heads, width, config.d_kv
        )
        masks, start = [], 0
        for part in iter_batches(rows, max(1, TOKENS_PER_ENCODER_PASS // width)):
            source = collate_source(part, config)
            states = self._encoder.encode(source)
            for layer, cached in zip(layers, keys_and_values, strict=True):
                projected = split_heads(layer.cross_projection(states), 2, config)
                cached[:, start : start + len(part)] = projected
            masks.append(build_additive_mask(source.is_token))
            start += len(part)
        return Cache(list(keys_and_values), torch.cat(masks))
