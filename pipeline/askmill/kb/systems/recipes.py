"""The list of systems. To add one, write a module that follows `interface.System`, and list it."""

from dataclasses import dataclass

from askmill.io.tables import Row
from askmill.kb.dataset.copy_tokens import (
    CONTEXT_COLUMNS,
    QUESTION_COLUMNS,
    TYPE_CONTEXT_COLUMNS,
    collect_copies,
    restore_copy_tokens,
)
from askmill.kb.tables import FoldExample, KbPredictionRow
from askmill.kb.words import join_tokens


@dataclass(frozen=True)
class Method:
    """A module, and the keys under `kb` that each step reads. `transe` includes its vectors."""

    module: str
    training_keys: tuple[str, ...] = ()
    generation_keys: tuple[str, ...] = ()
    is_distributed: bool = False  # whether several processes can train it


@dataclass(frozen=True)
class Recipe:
    description: str
    method: Method
    reads: tuple[str, ...] = ()
    copies: tuple[str, ...] = ()

    def tokenize_question(self, example: Row) -> list[str]:
        return str(example[QUESTION_COLUMNS[self.copies]]).split()

    def tokenize_contexts(self, example: Row) -> list[list[str]]:
        return [
            example[f"{name}_copy" if name in self.copies else name].split() for name in self.reads
        ]

    def build_prediction(self, example: FoldExample, output: list[str]) -> KbPredictionRow:
        tokens = restore_copy_tokens(output, collect_copies(example, self.copies))
        return {
            "id": example["id"],
            "split": example["split"],
            "prediction": join_tokens(tokens, example["subject_name"]),
            "prediction_placeholder": " ".join(tokens),
        }


RANDOM_MATCH = Method("askmill.kb.systems.random_match", generation_keys=("seed",))
NEAREST_FACT = Method("askmill.kb.systems.nearest_fact", generation_keys=("transe",))
LSA = Method("askmill.kb.systems.lsa", generation_keys=("seed",))
BM25 = Method("askmill.kb.systems.bm25")
NETWORK = Method(
    "askmill.kb.systems.network_system",
    training_keys=("transe", "network", "word_vectors", "training", "seed"),
    generation_keys=("transe", "decoding"),
    is_distributed=True,
)
PRETRAINED = Method(
    "askmill.kb.systems.pretrained",
    training_keys=(
        "pretrained.backbone",
        "pretrained.rows_per_predicate",
        "pretrained.training",
        "seed",
    ),
    generation_keys=("pretrained.decoding",),
    is_distributed=True,
)

RECIPES = {
    "select": Recipe(
        "A random training question with the same object type (predicate, in the type setups)",
        RANDOM_MATCH,
    ),
    "r_transe": Recipe("The question of the nearest training fact by TransE vectors", NEAREST_FACT),
    "r_transe_copy": Recipe("`r_transe` with copy tokens", NEAREST_FACT, copies=CONTEXT_COLUMNS),
    "ir": Recipe(
        "The training question nearest to the contexts by TF-IDF and LSA", LSA, CONTEXT_COLUMNS
    ),
    "ir_copy": Recipe("`ir` with copy tokens", LSA, CONTEXT_COLUMNS, CONTEXT_COLUMNS),
    "bm25": Recipe(
        "The training question that best matches the contexts by BM25", BM25, CONTEXT_COLUMNS
    ),
    "encoder_decoder": Recipe("The network on the fact alone", NETWORK),
    "context": Recipe("The network with contexts", NETWORK, CONTEXT_COLUMNS),
    "context_type_copy": Recipe(
        "`context` with copies from the two types", NETWORK, CONTEXT_COLUMNS, TYPE_CONTEXT_COLUMNS
    ),
    "context_copy": Recipe(
        "`context` with copies from all three contexts", NETWORK, CONTEXT_COLUMNS, CONTEXT_COLUMNS
    ),
    "pretrained": Recipe(
        "A pretrained encoder-decoder that reads the two types, the predicate's label and its "
        "context as text",
        PRETRAINED,
        CONTEXT_COLUMNS,
    ),
    "pretrained_label": Recipe(
        "`pretrained` without the context", PRETRAINED, TYPE_CONTEXT_COLUMNS
    ),
}
