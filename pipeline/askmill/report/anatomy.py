"""One example as the model reads it: its key sentence, arcs, mask and learned Gaussian."""

from collections.abc import Iterable
from contextlib import ExitStack
from itertools import accumulate

import torch

from askmill.io.tables import Row
from askmill.nn.seq2seq.model import QuestionModel
from askmill.report.spans import split_at_spans

READABLE_WORDS = 18
PIXELS_PER_LETTER, WORD_GAP, ARC_STEP = 8.4, 12, 16
MAX_MASK_TOKENS = 24


def select_readable_example(sentences: Iterable[Row], triples: dict[str, list[Row]]) -> Row:
    """A sentence with a few edges that fits on one line."""
    return min(
        sentences,
        key=lambda row: (len(triples[row["id"]]) < 3, abs(len(row["words"]) - READABLE_WORDS)),
    )


def build_anatomy(
    model: QuestionModel,
    example: Row,
    sentence: Row,
    triples: list[Row],
    tensor_row: Row,
    is_window_around_sentence: bool,
) -> Row:
    """Return only what `model` uses: `arcs`, `mask` and `gaussians` are empty without a module."""
    has_mask = bool(model.added.mask_layers)
    uses_key_sentence = has_mask or is_window_around_sentence
    spans = {"answer": (example["answer_start"], example["answer_end"])}
    if uses_key_sentence:
        spans["key"] = sentence["start"], sentence["end"]
    tokens = decode_tokens(model, tensor_row)
    return {
        "reference": example["question"],
        "passage": split_at_spans(example["passage"], **spans),
        "uses_key_sentence": uses_key_sentence,
        "is_truncated": tensor_row["truncated"],
        "tokens": tokens,
        "answer": range(tensor_row["answer_first"], tensor_row["answer_last"] + 1),
        "arcs": build_arc_diagram(example, sentence, triples) if has_mask else None,
        "mask": build_mask_grid(tokens, tensor_row) if has_mask else None,
        "gaussians": compute_gaussian_weights(model, tensor_row),
    }


def build_arc_diagram(example: Row, sentence: Row, triples: list[Row]) -> Row:
    words = sentence["words"]
    texts = [example["passage"][word["start"] : word["end"]] for word in words]
    widths = [len(text) * PIXELS_PER_LETTER + WORD_GAP for text in texts]
    centres = [
        round(end - width / 2) for end, width in zip(accumulate(widths), widths, strict=True)
    ]
    arcs: list[Row] = []
    ends = [(t["dependent_index"], words[t["dependent_index"]]["head"], t) for t in triples]
    for dependent, head, triple in sorted(ends, key=lambda edge: abs(edge[0] - edge[1])):
        left, right = sorted([centres[head], centres[dependent]])
        under = [arc["height"] for arc in arcs if arc["left"] < right and left < arc["right"]]
        height = max(under, default=ARC_STEP // 2) + ARC_STEP
        arc = {"left": left, "right": right, "tip": centres[dependent], "height": height}
        arcs.append(arc | {"relation": triple["relation"]})
    return {
        "words": list(zip(texts, centres, strict=True)),
        "arcs": arcs,
        "width": round(sum(widths)),
        "height": max((arc["height"] for arc in arcs), default=0) + ARC_STEP,
    }


def decode_tokens(model: QuestionModel, row: Row) -> list[str]:
    decode = model.vocabulary.tokenizer.decode
    return [decode([token], skip_special_tokens=False).strip() or "␣" for token in row["input_ids"]]


def build_mask_grid(tokens: list[str], row: Row) -> Row:
    """The syntactic mask among the tokens that have an edge."""
    pairs = set(zip(row["mask_rows"], row["mask_columns"], strict=True))
    linked = sorted(set(row["mask_rows"]))[:MAX_MASK_TOKENS]
    cells = [[query == key or (query, key) in pairs for key in linked] for query in linked]
    return {
        "tokens": [tokens[index] for index in linked],
        "cells": cells,
        "linked_count": len(set(row["mask_rows"])),
    }


@torch.no_grad()
def compute_gaussian_weights(model: QuestionModel, row: Row) -> dict[int, list[float]]:
    """For each layer with localness, the mean factor by which it scales attention to each token."""
    weights: dict[int, list[float]] = {}
    with ExitStack() as hooks:
        for layer, attention in enumerate(model.attentions):
            if attention.localness:

                def record_weights(
                    _: object, __: object, bias: torch.Tensor, layer: int = layer
                ) -> None:
                    weights[layer] = bias[0].exp().mean((0, 1)).tolist()

                hooks.enter_context(attention.localness.register_forward_hook(record_weights))
        model.encode([row])
    return weights
