"""Greedy decoding of one question a prompt, with a causal language model."""

import re
from collections.abc import Iterator, Sequence
from copy import deepcopy
from itertools import takewhile
from typing import Any

import torch
from torch import Tensor
from tqdm import tqdm
from transformers import AutoConfig, AutoModelForCausalLM, AutoTokenizer
from transformers.cache_utils import DynamicLayer

from askmill.errors import AskmillError
from askmill.nn import hub
from askmill.nn.devices import explain_out_of_memory, has_native_bf16, select_device

# Rows times their full length, which bounds the key/value cache.
TOKENS_PER_BATCH = 16_384
MAX_ROWS_PER_BATCH = 64
COMPLETE_QUESTION = re.compile(r"[^\n\r?？]*(?:[?？]|(?=[\n\r]))")


def load_causal_model(name: str) -> tuple[Any, Any]:
    """Return the model and its tokenizer."""
    config = hub.load_from_hub(AutoConfig, name, hub.CONFIG)
    # transformers would load BART's decoder or BERT as a causal model, and it would write noise.
    is_masked = any(kind.endswith("ForMaskedLM") for kind in config.architectures or ())
    if config.is_encoder_decoder or is_masked:
        raise AskmillError(f"prompted.model: {name} is not a causal language model.")
    device = select_device()
    dtype = torch.bfloat16 if device.type == "cuda" and has_native_bf16(device) else torch.float32
    model = hub.load_from_hub(AutoModelForCausalLM, name, hub.WEIGHTS, dtype=dtype)
    with explain_out_of_memory("Choose a smaller prompted.model."):
        return model.to(device).eval(), hub.load_from_hub(AutoTokenizer, name, hub.TOKENIZER)


@explain_out_of_memory("Lower prompted.shots, or choose a smaller prompted.model.")
@torch.inference_mode()
def complete_questions(
    model: Any, tokenizer: Any, prompts: Sequence[list[int]], max_tokens: int
) -> list[str]:
    """Continue each prompt to its first question mark, line end or end token."""
    if not prompts:
        return []
    _check_length(model, max(map(len, prompts)), max_tokens)
    prefix_cache, prefix_length = _encode_shared_prefix(model, prompts)
    questions = [""] * len(prompts)
    with tqdm(None, "Generating", len(prompts), disable=None, delay=1) as progress:
        for indices in _iter_batch_indices(prompts, max_tokens):
            suffixes = [prompts[index][prefix_length:] for index in indices]
            texts = _decode_batch(
                model, tokenizer, suffixes, prefix_cache, prefix_length, max_tokens
            )
            for index, text in zip(indices, texts, strict=True):
                questions[index] = extract_question(text)
            progress.update(len(indices))
    return questions


def extract_question(text: str) -> str:
    """Cut `text` after its question, and drop an opening quote whose partner is cut off."""
    match = COMPLETE_QUESTION.match(text.lstrip())
    question = (match[0] if match else text).strip()
    return question.removeprefix('"') if question.count('"') % 2 else question


def _check_length(model: Any, prompt_length: int, max_tokens: int) -> None:
    limit = getattr(model.config.get_text_config(), "max_position_embeddings", None)
    if limit and prompt_length + max_tokens > limit:
        raise AskmillError(
            f"The longest prompt has {prompt_length:,} tokens and prompted.max_tokens is "
            f"{max_tokens}, but prompted.model reads at most {limit:,}. Lower prompted.shots."
        )


def _encode_shared_prefix(model: Any, prompts: Sequence[list[int]]) -> tuple[Any, int]:
    """Return the key/value cache of the tokens that all prompts start with, and their count."""
    # Each prompt keeps a token of its own, whose logits start its question.
    columns = zip(*(prompt[:-1] for prompt in prompts), strict=False)
    prefix = [column[0] for column in takewhile(lambda column: len(set(column)) == 1, columns)]
    if not prefix:
        return None, 0
    input_ids = torch.tensor([prefix], device=model.device)
    cache = model(input_ids, use_cache=True, logits_to_keep=1).cache
    # Padding follows the prefix, where it would shift a sliding window or enter a recurrent state.
    if any(type(layer) is not DynamicLayer for layer in cache.layers):
        return None, 0
    return cache, len(prefix)


def _iter_batch_indices(prompts: Sequence[list[int]], max_tokens: int) -> Iterator[list[int]]:
    """Longest first, so that a lack of memory shows at once."""
    order = sorted(range(len(prompts)), key=lambda index: -len(prompts[index]))
    start = 0
    while start < len(order):
        row_count = TOKENS_PER_BATCH // (len(prompts[order[start]]) + max_tokens)
        end = start + max(1, min(row_count, MAX_ROWS_PER_BATCH))
        yield order[start:end]
        start = end


def _decode_batch(
    model: Any,
    tokenizer: Any,
    suffixes: list[list[int]],
    prefix_cache: Any,
    prefix_length: int,
    max_tokens: int,
) -> list[str]:
    """Finished rows leave the batch, which `generate` of transformers would carry to the end."""
    input_ids, mask = (tensor.to(model.device) for tensor in _pad_left(suffixes, prefix_length))
    cache = deepcopy(prefix_cache)
    if cache is not None:
        cache.batch_repeat_interleave(len(suffixes))
    end_ids = _collect_end_ids(model, tokenizer)
    tokens: list[list[int]] = [[] for _ in suffixes]
    texts, active_rows = [""] * len(suffixes), list(range(len(suffixes)))
    for _ in range(max_tokens):
        output = model(
            input_ids,
            attention_mask=mask,
            position_ids=(mask.cumsum(1) - 1).clamp(min=0)[:, -input_ids.shape[1] :],
            cache=cache,
            use_cache=True,
            logits_to_keep=1,
        )
        cache, next_ids = output.cache, output.logits[:, -1].argmax(-1)
        unfinished = []
        for index, (row, token) in enumerate(zip(active_rows, next_ids.tolist(), strict=True)):
            if token not in end_ids:
                tokens[row].append(token)
                texts[row] = tokenizer.decode(tokens[row], skip_special_tokens=True)
                if not COMPLETE_QUESTION.match(texts[row].lstrip()):
                    unfinished.append(index)
        if not unfinished:
            break
        if len(unfinished) < len(active_rows):
            cache.reorder_cache(torch.tensor(unfinished, device=model.device))
            active_rows = [active_rows[index] for index in unfinished]
        input_ids = next_ids[unfinished, None]
        mask = torch.cat([mask[unfinished], torch.ones_like(input_ids)], 1)
    return texts


def _pad_left(suffixes: list[list[int]], prefix_length: int) -> tuple[Tensor, Tensor]:
    """Return the token ids, and an attention mask that also covers the prefix."""
    width = max(map(len, suffixes))
    input_ids = [[0] * (width - len(ids)) + ids for ids in suffixes]
    mask = [[1] * prefix_length + [0] * (width - len(ids)) + [1] * len(ids) for ids in suffixes]
    return torch.tensor(input_ids), torch.tensor(mask)


def _collect_end_ids(model: Any, tokenizer: Any) -> set[int | None]:
    configured = model.generation_config.eos_token_id
    return {tokenizer.eos_token_id, *(configured if isinstance(configured, list) else [configured])}
