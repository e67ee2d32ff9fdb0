"""Batched beam search over any decoder. A row leaves the batch as soon as it is finished."""

from typing import Protocol

import torch
from torch import Tensor

from askmill.config.params import Decoding
from askmill.nn.tensors import split_into_chunks

TOP_K_BLOCK_SIZE = 64


class Decoder(Protocol):
    """Every row has the same number of beams, laid out row by row. At first it has one."""

    def step(self, tokens: Tensor) -> Tensor:
        """Logits for the token after `tokens`, one row for each beam."""

    def select(self, beams: Tensor, rows: Tensor | None) -> None:
        """Keep only these beams and, if some rows have finished, only these rows."""


def run_beam_search(
    decoder: Decoder, starts: Tensor, end_id: int, params: Decoding
) -> list[list[int]]:
    """Each row's tokens, without the start and end tokens. It waits for the device once a step."""
    width, row_count, device = params.beams, len(starts), starts.device
    active_rows = torch.arange(row_count, device=device)
    best_sequences = torch.full((row_count, params.max_tokens), end_id, device=device)
    finished_scores = torch.full((row_count, width), -torch.inf, device=device)  # descending
    history, scores = starts[:, None], torch.zeros(row_count, 1, device=device)
    for length in range(1, params.max_tokens + 1):
        options = _select_next_tokens(decoder.step(history[:, -1]), history, params)
        scores, parents, tokens = _select_extensions(*options, scores)
        sequences = torch.cat([history[parents], tokens[..., None]], 2)
        is_end = (tokens == end_id) | (length == params.max_tokens)
        penalty = length**params.length_penalty

        end_scores = (scores / penalty).where(is_end, -torch.inf)[:, :width]
        best_score, best_rank = end_scores.max(1, keepdim=True)
        best_sequences[active_rows, :length] = torch.where(
            best_score > finished_scores[:, :1],
            sequences.take_along_dim(best_rank[..., None], 1)[:, 0, 1:],
            best_sequences[active_rows, :length],
        )
        finished_scores = torch.cat([finished_scores, end_scores], 1).topk(width).values

        scores, ranks = scores.masked_fill(is_end, -torch.inf).topk(width)
        rows = (scores[:, 0] / penalty > finished_scores[:, -1]).nonzero()[:, 0]
        if not len(rows):
            break
        history = sequences.take_along_dim(ranks[..., None], 1)[rows].flatten(0, 1)
        beams = parents.gather(1, ranks)[rows].flatten()
        decoder.select(beams, rows if len(rows) < len(active_rows) else None)
        scores, finished_scores = scores[rows], finished_scores[rows]
        active_rows = active_rows[rows]
    return [[token for token in row if token != end_id] for row in best_sequences.tolist()]


def _select_next_tokens(logits: Tensor, history: Tensor, params: Decoding) -> tuple[Tensor, Tensor]:
    """Each beam's best log-probabilities and their tokens: twice the width, as half may end."""
    best = []
    for chunk, earlier in zip(split_into_chunks(logits), split_into_chunks(history), strict=True):
        log_probabilities = chunk.log_softmax(-1, dtype=torch.float32)
        _forbid_repeats(log_probabilities, earlier, params.no_repeat_ngram)
        best.append(find_top_k(log_probabilities, min(2 * params.beams, logits.shape[1])))
    values, tokens = zip(*best, strict=True)
    return torch.cat(values), torch.cat(tokens)


def find_top_k(scores: Tensor, k: int) -> tuple[Tensor, Tensor]:
    """`topk` by row, but faster: the k best scores lie in the k blocks with the best maxima."""
    block_count, remainder = divmod(scores.shape[1], TOP_K_BLOCK_SIZE)
    if block_count <= k:
        values, indices = scores.topk(k)
        return values, indices
    columns = torch.arange(scores.shape[1], device=scores.device)
    blocked = block_count * TOP_K_BLOCK_SIZE
    maxima = scores[:, :blocked].unflatten(1, (block_count, -1)).amax(2)
    in_blocks = columns[:blocked].view(block_count, -1)[maxima.topk(k).indices].flatten(1)
    candidates = torch.cat([in_blocks, columns[blocked:].expand(len(scores), remainder)], 1)
    values, ranks = scores.gather(1, candidates).topk(k)
    return values, candidates.gather(1, ranks)


def _select_extensions(
    options: Tensor, tokens: Tensor, scores: Tensor
) -> tuple[Tensor, Tensor, Tensor]:
    """Each row's best scores over all its beams, with the beams and tokens that give them."""
    (rows, beams), per_beam = scores.shape, options.shape[1]
    totals, indices = (options + scores.view(-1, 1)).view(rows, -1).topk(per_beam)
    parents = indices // per_beam + beams * torch.arange(rows, device=scores.device)[:, None]
    return totals, parents, tokens.view(rows, -1).gather(1, indices)


def _forbid_repeats(log_probabilities: Tensor, history: Tensor, size: int) -> None:
    if not 0 < size <= history.shape[1]:
        return
    grams = history.unfold(1, size, 1)
    tail = history[:, history.shape[1] - size + 1 :]
    is_repeat = (grams[:, :, :-1] == tail[:, None]).all(-1)
    log_probabilities.scatter_add_(1, grams[:, :, -1], torch.where(is_repeat, -torch.inf, 0.0))
