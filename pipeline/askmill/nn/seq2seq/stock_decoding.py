"""Beam search with the stock decoder of any backbone, on any device."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import Any

import torch
from torch import Tensor, nn
from transformers.modeling_outputs import BaseModelOutput

from askmill.config.params import Decoding
from askmill.io.tables import Row
from askmill.nn.beam_search import run_beam_search
from askmill.nn.devices import (
    has_native_bf16,
    select_device,
    use_mixed_precision,
)
from askmill.nn.seq2seq.batches import iter_index_batches
from askmill.nn.seq2seq.model import QuestionModel

CPU_TOKENS_PER_BATCH, CPU_BEAMS_PER_BATCH = 12_000, 512
# A GPU's batches grow with its free memory. With t5-large these take about half of it.
GPU_TOKENS_PER_GIGABYTE, GPU_BEAMS_PER_GIGABYTE = 2_000, 100


class CachedDecoder:
    """Steps the stock decoder. A row's beams share one copy of its encoder keys and values."""

    def __init__(self, model: QuestionModel, rows: Sequence[Row]) -> None:
        self._model = model
        self._states, self._is_token = model.encode(rows)
        self._cache: Any = None
        self._beams = 1

    def step(self, tokens: Tensor) -> Tensor:
        self._beams = len(tokens) // len(self._is_token)
        output = self._model.backbone(
            encoder_outputs=BaseModelOutput(self._states),
            attention_mask=self._is_token,
            decoder_input_ids=tokens[:, None],
            cache=self._cache,
            use_cache=True,
        )
        self._cache = output.cache
        logits: Tensor = output.logits[:, -1]
        return logits

    def select(self, beams: Tensor, rows: Tensor | None) -> None:
        self._cache.self_attention_cache.reorder_cache(beams)
        if rows is not None:
            self._cache.cross_attention_cache.reorder_cache(rows)
            self._is_token = self._is_token[rows]
            self._states = self._states[: len(rows)]  # only its shape is read once it is cached

    @contextmanager
    def share_encoder_states(self) -> Iterator[None]:
        """Pass a row's beams to each cross-attention as that row's query positions."""
        family = self._model.family
        with ExitStack() as hooks:
            for layer in getattr(self._model.backbone.get_decoder(), family.layers):
                attention = layer.get_submodule(family.cross_attention)
                hooks.enter_context(
                    attention.register_forward_pre_hook(self._fold_beams, with_kwargs=True)
                )
                hooks.enter_context(attention.register_forward_hook(self._unfold_beams))
            yield

    def _fold_beams(
        self, _: nn.Module, args: Any, kwargs: dict[str, Any]
    ) -> tuple[Any, dict[str, Any]]:
        hidden = args[0] if args else kwargs["hidden_states"]
        kwargs["hidden_states"] = hidden.reshape(len(self._is_token), -1, hidden.shape[-1])
        return (), kwargs

    def _unfold_beams(self, _: nn.Module, __: Any, output: Any) -> Any:
        hidden, *rest = output
        return hidden.reshape(len(hidden) * self._beams, -1, hidden.shape[-1]), *rest


@torch.no_grad()
def search_tokens(model: QuestionModel, rows: Sequence[Row], params: Decoding) -> list[list[int]]:
    decoder = CachedDecoder(model, rows)
    start_id = model.backbone.config.decoder_start_token_id
    starts = torch.full((len(rows),), start_id, device=model.backbone.device)
    with decoder.share_encoder_states():
        return run_beam_search(decoder, starts, model.vocabulary.end_id, params)


def iter_sequences(
    model: QuestionModel, rows: Sequence[Row], params: Decoding
) -> Iterator[tuple[list[int], list[list[int]]]]:
    """Yield each batch's row indices and token sequences. `model` can no longer be trained."""
    device = select_device()
    _prepare_for_decoding(model, device)
    max_tokens, max_beams = _get_batch_limits(device)
    for indices in iter_index_batches(rows, max_tokens, max_beams // params.beams):
        with use_mixed_precision(device):
            sequences = search_tokens(model, [rows[index] for index in indices], params)
        yield indices, sequences


def _prepare_for_decoding(model: QuestionModel, device: torch.device) -> None:
    for module in model.to(device).eval().modules():
        if isinstance(module, nn.Linear):
            # In fp32, a product with few rows is up to a third faster with column-major weights.
            weight = module.weight
            converted = weight.bfloat16() if has_native_bf16(device) else weight.T.contiguous().T
            # A new parameter, so that the tied embeddings stay as they are.
            module.weight = nn.Parameter(converted, requires_grad=False)


def _get_batch_limits(device: torch.device) -> tuple[int, int]:
    """The most input tokens, padding included, and the most beams."""
    if device.type != "cuda":
        return CPU_TOKENS_PER_BATCH, CPU_BEAMS_PER_BATCH
    torch.cuda.empty_cache()
    gigabytes = max(1, torch.cuda.mem_get_info(device)[0] >> 30)
    return gigabytes * GPU_TOKENS_PER_GIGABYTE, gigabytes * GPU_BEAMS_PER_GIGABYTE
