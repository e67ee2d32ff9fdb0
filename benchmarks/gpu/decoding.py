"""Beam search over the test split, with a trained `base` model: its values set the lengths."""

from pathlib import Path
from typing import Any

import torch

from askmill.io.tables import Row, iter_batches
from askmill.nn.seq2seq.generation import generate_questions
from askmill.nn.seq2seq.storage import load_question_model
from askmill.nn.tensors import pad_sequences

from .timing import Timing, time_call
from .training import PARAMS, read_split

DECODING = PARAMS.squad.decoding
WARMUP_ROWS = 64


def time_askmill(tables: Path, model_directory: Path) -> tuple[Timing, list[str]]:
    model, rows = load_question_model(model_directory), read_split(tables, "test")
    generate_questions(model, rows[:WARMUP_ROWS], DECODING)
    return time_call(generate_questions, model, rows, DECODING)


def time_stock_generate(
    tables: Path, model_directory: Path, batch_size: int
) -> tuple[Timing, list[str]]:
    model, rows = load_question_model(model_directory), read_split(tables, "test")
    layers = getattr(model.backbone.get_encoder(), model.family.layers)
    for layer, attention in zip(layers, model.attentions, strict=True):
        layer.set_submodule(model.family.self_attention, attention.stock)
    model.backbone.to("cuda", torch.bfloat16).set_attn_implementation("sdpa")
    _generate_sorted(model, rows[:WARMUP_ROWS], batch_size)
    return time_call(_generate_sorted, model, rows, batch_size)


def _generate_sorted(model: Any, rows: list[Row], batch_size: int) -> list[str]:
    questions, pad_id = {}, model.backbone.config.pad_token_id
    for batch in iter_batches(sorted(rows, key=lambda row: -len(row["input_ids"])), batch_size):
        input_ids = pad_sequences([row["input_ids"] for row in batch], pad_id).cuda()
        sequences = model.backbone.generate(
            input_ids=input_ids,
            attention_mask=input_ids != pad_id,
            num_beams=DECODING.beams,
            max_new_tokens=DECODING.max_tokens,
            length_penalty=DECODING.length_penalty,
            no_repeat_ngram_size=DECODING.no_repeat_ngram,
        )
        for row, tokens in zip(batch, sequences.tolist(), strict=True):
            questions[row["id"]] = model.vocabulary.decode(tokens)
    return [questions[row["id"]] for row in rows]
