"""The list of backbone families: the names of their parts, their tokens and their tokenisers."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from tokenizers import Regex, Tokenizer, pre_tokenizers

from askmill.errors import AskmillError
from askmill.nn.seq2seq.prophetnet import build_word_piece_tokenizer, repair_relative_positions

SENTINEL_PIECE = re.compile(r"▁<extra_id_\d+>")


def get_backend_tokenizer(stock: Any) -> Tokenizer:
    if not hasattr(stock, "backend_tokenizer"):
        raise AskmillError(
            f"{stock.name_or_path} has a {type(stock).__name__}, which gives no character offsets. "
            "Use a backbone with a tokenizer.json or a spiece.model."
        )
    tokenizer: Tokenizer = stock.backend_tokenizer
    tokenizer.no_truncation()
    tokenizer.no_padding()
    return tokenizer


def build_t5_tokenizer(stock: Any) -> Tokenizer:
    """T5's special tokens are also ordinary pieces, so their spellings are split beforehand."""
    tokenizer = get_backend_tokenizer(stock)
    # mT5's sentinels are pieces of its SentencePiece model, and are not marked as special.
    sentinels = sorted(filter(SENTINEL_PIECE.fullmatch, tokenizer.get_vocab()))
    tokenizer.add_special_tokens(sentinels)
    tokens = [*stock.all_special_tokens, *(piece.removeprefix("▁") for piece in sentinels)]
    spellings = "|".join(re.escape(token[1:]) for token in tokens)
    splitter = pre_tokenizers.Split(Regex(f"<(?={spellings})"), "isolated")
    tokenizer.pre_tokenizer = pre_tokenizers.Sequence([tokenizer.pre_tokenizer, splitter])
    return tokenizer


@dataclass(frozen=True)
class Family:
    layers: str
    self_attention: str
    cross_attention: str
    projections: tuple[str, str, str, str]  # query, key, value, output
    heads: str
    dropout_settings: tuple[str, ...]
    weight_dropout: str = "dropout"
    output_dropout: str | None = None
    scales_scores: bool = True
    has_position_bias: bool = False
    takes_additive_mask: bool = True
    repair_backbone: Callable[[Any], None] | None = None
    build_tokenizer: Callable[[Any], Tokenizer] = get_backend_tokenizer  # must give offsets
    has_start_token: bool = False
    end_token_attribute: str = "eos_token_id"  # of the stock tokeniser
    # The first that the tokeniser has replaces the mask token, and also starts the target.
    sentinel_tokens: tuple[str, ...] = ()


T5 = Family(
    layers="block",
    self_attention="layer.0.SelfAttention",
    cross_attention="layer.1.EncDecAttention",
    projections=("q", "k", "v", "o"),
    heads="n_heads",
    dropout_settings=("dropout_rate",),
    scales_scores=False,
    has_position_bias=True,
    build_tokenizer=build_t5_tokenizer,
    # mT5's is first: transformers may also append T5's to it, past the end of the embeddings.
    sentinel_tokens=("▁<extra_id_0>", "<extra_id_0>"),
)

FAMILIES = {
    "t5": T5,
    "mt5": T5,
    "bart": Family(
        layers="layers",
        self_attention="self_attn",
        cross_attention="encoder_attn",
        projections=("q_proj", "k_proj", "v_proj", "out_proj"),
        heads="num_heads",
        dropout_settings=("dropout", "attention_dropout", "activation_dropout"),
        has_start_token=True,
    ),
    "prophetnet": Family(
        layers="layers",
        self_attention="self_attn",
        cross_attention="cross_attn",
        projections=("query_proj", "key_proj", "value_proj", "out_proj"),
        heads="num_attn_heads",
        dropout_settings=("dropout", "attention_dropout", "activation_dropout"),
        weight_dropout="attention_dropout",
        output_dropout="dropout",
        takes_additive_mask=False,
        repair_backbone=repair_relative_positions,
        build_tokenizer=build_word_piece_tokenizer,
        end_token_attribute="sep_token_id",
    ),
}
