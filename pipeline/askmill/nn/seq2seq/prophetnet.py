"""What ProphetNet needs beyond the other families: a tokeniser with offsets, and a repair."""

from __future__ import annotations

from types import MethodType
from typing import TYPE_CHECKING, Any

from tokenizers import Tokenizer
from tokenizers.implementations.bert_wordpiece import BertWordPieceTokenizer

if TYPE_CHECKING:  # tokenising does not need PyTorch
    from torch import Tensor


def build_word_piece_tokenizer(stock: Any) -> Tokenizer:
    """The stock tokeniser gives no offsets. It is equal to BERT's WordPiece, which does."""
    lowercase = stock.basic_tokenizer.do_lower_case
    word_piece = BertWordPieceTokenizer(stock.get_vocab(), lowercase=lowercase)
    return Tokenizer.from_str(word_piece.to_str())


def repair_relative_positions(model: Any) -> None:
    """Stop the predicting streams from seeing later target tokens.

    transformers flattens their table of relative-position scores in one axis order and reads it in
    another, so teacher-forced logits differ from cached ones.
    """
    for layer in model.get_decoder().layers:
        layer.self_attn.get_predict_relative_pos_embeddings = MethodType(
            _compute_relative_scores, layer.self_attn
        )


def _compute_relative_scores(
    self: Any, hidden: Tensor, weights: Tensor, position_ids: Tensor, buckets: Tensor | None
) -> Tensor:
    """From [batch, token, stream, width] to [batch, stream, head, token, key]."""
    if buckets is None:  # one cached step
        import torch
        from transformers.models.prophetnet.modeling_prophetnet import compute_relative_buckets

        offsets = torch.arange(weights.shape[-1], device=hidden.device) - position_ids[..., None]
        buckets = compute_relative_buckets(self.num_buckets, self.relative_max_distance, offsets)
    table = self.relative_pos_embeddings(hidden).unflatten(-1, (self.num_buckets, -1))
    table = table.permute(0, 2, 4, 1, 3)
    scores: Tensor = table.gather(-1, buckets[:, None, None].long().expand(*table.shape[:-1], -1))
    return scores
