"""The encoder, with the first paper's modules."""

from torch import Tensor
from torch.nn import functional

from askmill.nn.seq2seq.attention import build_additive_mask
from askmill.nn.seq2seq.batches import Source
from askmill.nn.seq2seq.fast_t5.layers import (
    FeedForward,
    Norm,
    Weights,
    compute_position_bias,
    split_heads,
)
from askmill.nn.seq2seq.modules import Modules
from askmill.nn.seq2seq.structure import Localness, MaskedAttention, TextStructure, build_structure


class EncoderLayer:
    def __init__(self, weights: Weights, index: int, modules: Modules) -> None:
        self._config, attention = weights.config, weights.select("0.SelfAttention")
        self._norm = Norm(weights.select("0"))
        self._project = attention.build_linear("stock.q", "stock.k", "stock.v")
        self._output = attention.build_linear("stock.o")
        self._feed_forward = FeedForward(weights.select("1"))
        self._localness: Localness | None = None
        self._masked: MaskedAttention | None = None
        if index in modules.localness_layers:
            self._localness = Localness(self._config.d_kv, modules.predicts_centre)
            for name, _ in list(self._localness.named_children()):
                self._localness.add_module(name, attention.build_linear(f"localness.{name}"))
        if index in modules.mask_layers:
            self._masked = MaskedAttention(self._config.num_heads, modules.gated)
            self._masked.load_state_dict(attention.select("masked").get_state_dict())

    def update_states(self, states: Tensor, bias: Tensor, structure: TextStructure) -> None:
        query, key, value = split_heads(self._project(self._norm(states)), 3, self._config)
        if self._localness or self._masked:
            attended = self._compute_weights(query, key, bias, structure) @ value
        else:
            attended = functional.scaled_dot_product_attention(query, key, value, bias, scale=1.0)
        states += self._output(attended.transpose(1, 2).flatten(2))
        states += self._feed_forward(states)

    def _compute_weights(
        self, query: Tensor, key: Tensor, bias: Tensor, structure: TextStructure
    ) -> Tensor:
        scores = (query @ key.mT).add_(bias)
        local_scores = self._localness(query, structure).add_(scores) if self._localness else scores
        weights = local_scores.softmax(-1)
        if self._masked:
            weights += self._masked.compute_dense_weights(scores, structure)
        return weights


class Encoder:
    def __init__(self, weights: Weights, embeddings: Tensor, modules: Modules) -> None:
        self._embeddings, self._norm = embeddings, Norm(weights, "final_layer_norm")
        self._first_attention = weights.select("block.0.layer.0.SelfAttention.stock")
        self._layers = [
            EncoderLayer(weights.select(f"block.{index}.layer"), index, modules)
            for index in range(weights.config.num_layers)
        ]

    def encode(self, source: Source) -> Tensor:
        structure, width = build_structure(source, sparse=False), source.input_ids.shape[1]
        bias = compute_position_bias(self._first_attention, width, is_bidirectional=True)
        bias = bias + build_additive_mask(source.is_token)
        states = self._embeddings[source.input_ids]
        for layer in self._layers:
            layer.update_states(states, bias, structure)
        return self._norm(states)
