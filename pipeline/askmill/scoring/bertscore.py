"""BERTScore (Zhang et al., 2020), without IDF weights or rescaling."""

from collections.abc import Iterable, Sequence
from typing import Any

import torch
from torch import Tensor
from torch.nn.functional import normalize
from tqdm import tqdm

from askmill.io.tables import iter_batches
from askmill.nn import hub
from askmill.nn.devices import select_device
from askmill.scoring.metrics import Scores
from askmill.scoring.significance import summarise_runs

# The layers that the authors tuned, by model name. Any other model uses its last.
LAYERS = {
    "bert-base-uncased": 9,
    "bert-base-multilingual-cased": 9,
    "distilbert-base-uncased": 5,
    "distilroberta-base": 5,
    "roberta-base": 10,
    "roberta-large": 17,
}
MAX_TOKENS, PAIRS_PER_BATCH = 128, 64


class BertScorer:
    def __init__(self, name: str) -> None:
        from transformers import AutoModel, AutoTokenizer

        self._tokenizer = hub.load_from_hub(AutoTokenizer, name, hub.TOKENIZER)
        model = hub.load_from_hub(AutoModel, name, hub.WEIGHTS)
        encoder = model.get_encoder() if model.config.is_encoder_decoder else model
        self._encoder = encoder.to(select_device()).eval()
        self._layer = LAYERS.get(name.rpartition("/")[2], model.config.num_hidden_layers)
        self._signature = f"model:{name}|layer:{self._layer}|idf:no|rescaled:no"

    def score_runs(self, runs: Iterable[tuple[Sequence[str], Sequence[str]]]) -> dict[str, Any]:
        """Each run is the references and the predictions of one seed or fold."""
        scores = summarise_runs([self._score_questions(*run) for run in runs])
        return {**scores, "signature": self._signature}

    def _score_questions(self, references: Sequence[str], predictions: Sequence[str]) -> Scores:
        pairs = sorted(zip(predictions, references, strict=True), key=lambda p: len(p[0] + p[1]))
        progress = tqdm(pairs, "BERTScore", disable=None, leave=False)
        scores = torch.cat([*map(self._score_pairs, iter_batches(progress, PAIRS_PER_BATCH))])
        return dict(
            zip(("precision", "recall", "f1"), (100 * scores.mean(0)).tolist(), strict=True)
        )

    @torch.no_grad()
    def _score_pairs(self, pairs: list[tuple[str, str]]) -> Tensor:
        inputs = self._tokenizer(
            [text.strip() for pair in pairs for text in pair],
            padding=True,
            truncation=True,
            max_length=MAX_TOKENS,
            return_special_tokens_mask=True,
            return_tensors="pt",
        ).to(self._encoder.device)
        is_token, is_word = inputs.attention_mask.bool(), ~inputs.special_tokens_mask.bool()
        output = self._encoder(inputs.input_ids, inputs.attention_mask, output_hidden_states=True)
        vectors = normalize(output.hidden_states[self._layer].float(), dim=-1)
        similarities = vectors[0::2] @ vectors[1::2].mT
        precision = match_greedily(similarities, is_word[0::2], is_token[1::2])
        recall = match_greedily(similarities.mT, is_word[1::2], is_token[0::2])
        scores = torch.stack([precision, recall, 2 * precision * recall / (precision + recall)], 1)
        return scores.masked_fill(scores.isnan().any(1, keepdim=True), 0).cpu()  # an empty text


def match_greedily(similarities: Tensor, is_scored: Tensor, is_candidate: Tensor) -> Tensor:
    """Return the mean, over each text's scored tokens, of the highest similarity to a candidate."""
    highest = similarities.masked_fill(~is_candidate[:, None], -1).amax(2)
    return (highest * is_scored).sum(1) / is_scored.sum(1)
