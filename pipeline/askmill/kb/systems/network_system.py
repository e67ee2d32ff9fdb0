"""A network with its vocabulary: examples in, tokens out."""

from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import Self

import torch
from torch import Tensor
from tqdm import tqdm

from askmill.config.params import Decoding, Network
from askmill.io.tables import Row, iter_batches
from askmill.kb.dataset.copy_tokens import collect_copies, is_copy_token
from askmill.kb.systems.fact_vectors import load_fact_vectors
from askmill.kb.systems.interface import Run, TrainingResult
from askmill.kb.systems.network import (
    END_ID,
    PAD_ID,
    START_ID,
    UNKNOWN_ID,
    ContextNetwork,
    NetworkDecoder,
)
from askmill.kb.systems.recipes import RECIPES
from askmill.kb.systems.word_vectors import copy_word_vectors
from askmill.kb.tables import FoldExample
from askmill.nn.beam_search import run_beam_search
from askmill.nn.devices import select_device, use_mixed_precision
from askmill.nn.model_files import load_weights, read_manifest, write_model_directory
from askmill.nn.training.loop import Trainer
from askmill.runtime.counts import Counts

SPECIAL_TOKENS = ["[PAD]", "[START]", "[END]", "[UNKNOWN]"]
# A word seen once is nearly always a name, and mapping those to [UNKNOWN] trains its embedding.
MIN_WORD_COUNT = 2
ROWS_PER_BATCH = 256


def build_vocabulary(train: Sequence[Row], system: str, size: int) -> list[str]:
    recipe = RECIPES[system]
    counts = Counter(
        token
        for row in train
        for text in (recipe.tokenize_question(row), *recipe.tokenize_contexts(row))
        for token in text
    )
    common = [token for token, count in counts.most_common() if count >= MIN_WORD_COUNT]
    return [*SPECIAL_TOKENS, *common][:size]


class NetworkSystem:
    def __init__(
        self,
        system: str,
        tokens: list[str],
        sizes: Network,
        fact_size: int,
        dropout: float = 0.0,
    ) -> None:
        self.recipe, self.tokens = RECIPES[system], tokens
        self.ids = {token: index for index, token in enumerate(tokens)}
        self.network = ContextNetwork(
            sizes, len(tokens), fact_size, len(self.recipe.reads), dropout
        )
        self._manifest = {
            "system": system,
            "sizes": sizes.model_dump(),
            "fact_size": fact_size,
            "tokens": tokens,
        }

    def save(self, directory: Path) -> None:
        with write_model_directory(directory, self.network, self._manifest):
            pass

    @classmethod
    def load(cls, directory: Path) -> Self:
        manifest = read_manifest(directory)
        model = cls(sizes=Network(**manifest.pop("sizes")), **manifest)
        load_weights(model.network, directory)
        return model

    def build_input_rows(self, examples: Sequence[FoldExample], facts: Tensor) -> list[Row]:
        return [
            {
                "fact": fact,
                "contexts": [
                    self._encode_tokens(text) for text in self.recipe.tokenize_contexts(example)
                ],
            }
            for example, fact in zip(examples, facts, strict=True)
        ]

    def build_training_rows(self, examples: Sequence[FoldExample], facts: Tensor) -> list[Row]:
        return [
            {
                **row,
                "labels": [*self._encode_tokens(self.recipe.tokenize_question(example)), END_ID],
            }
            for example, row in zip(examples, self.build_input_rows(examples, facts), strict=True)
        ]

    def _encode_tokens(self, tokens: list[str]) -> list[int]:
        return [self.ids.get(token, UNKNOWN_ID) for token in tokens]

    @torch.no_grad()
    def generate_tokens(
        self, examples: Sequence[FoldExample], facts: Tensor, params: Decoding
    ) -> list[list[str]]:
        device, outputs = select_device(), []
        self.network.to(device).eval()
        pairs = zip(examples, self.build_input_rows(examples, facts), strict=True)
        for batch in iter_batches(
            tqdm(pairs, "Generating", len(examples), disable=None), ROWS_PER_BATCH
        ):
            forbidden = self._build_forbidden_mask([example for example, _ in batch]).to(device)
            starts = torch.full((len(batch),), START_ID, device=device)
            with use_mixed_precision(device):
                decoder = NetworkDecoder(self.network, [row for _, row in batch], forbidden)
                outputs += run_beam_search(decoder, starts, END_ID, params)
        return [[self.tokens[index] for index in output] for output in outputs]

    def _build_forbidden_mask(self, examples: Sequence[FoldExample]) -> Tensor:
        """Mark the tokens that cannot be restored to words, for each example."""
        unusable = torch.tensor([is_copy_token(token) for token in self.tokens])
        unusable[[PAD_ID, START_ID, UNKNOWN_ID]] = True
        forbidden = unusable.repeat(len(examples), 1)
        for row, example in zip(forbidden, examples, strict=True):
            copy_tokens = collect_copies(example, self.recipe.copies)
            row[[self.ids[token] for token in copy_tokens if token in self.ids]] = False
        return forbidden


def train_model(
    run: Run, train: list[FoldExample], dev: list[FoldExample], checkpoint: Path
) -> TrainingResult:
    params = run.params
    torch.manual_seed(params.seed)
    train_facts, dev_facts = (
        load_fact_vectors(run.transe_directory, rows) for rows in (train, dev)
    )
    tokens = build_vocabulary(train, run.system, params.network.vocabulary_size)
    fact_size, dropout = train_facts.shape[-1], params.training.dropout
    model = NetworkSystem(run.system, tokens, params.network, fact_size, dropout)
    vector_count = copy_word_vectors(params.word_vectors, model.ids, model.network.words.weight)
    trainer = Trainer(model.network, params.training, params.seed, checkpoint)
    curve = trainer.fit(
        model.build_training_rows(train, train_facts), model.build_training_rows(dev, dev_facts)
    )
    if trainer.accelerator.is_main_process:
        model.save(run.model_directory)
    notes = {"vocabulary": len(tokens), "with_word_vector": vector_count}
    return TrainingResult(Counts(len(train), len(train), notes=notes), curve)


def generate_outputs(run: Run, examples: list[FoldExample]) -> list[list[str]]:
    facts = load_fact_vectors(run.transe_directory, examples)
    model = NetworkSystem.load(run.model_directory)
    return model.generate_tokens(examples, facts, run.params.decoding)
