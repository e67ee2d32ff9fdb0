"""The params and columns that each variant reads."""

from typing import TypeGuard, get_args

from askmill.config.params import Variant

VARIANTS: tuple[Variant, ...] = get_args(Variant)
MASKED_VARIANTS = ("mask", "both")
SHARED_TRAINING_KEYS = (
    "parser",
    "squad.backbone",
    "squad.prompt",
    "squad.max_tokens",
    "squad.context_tokens",
    "squad.freeze_embeddings",
    "squad.adapter_rank",
    "squad.training",
)
# What a text system sees when it generates: none is derived from the question.
INPUT_COLUMNS = (
    "id",
    "source_id",
    "split",
    "title",
    "passage",
    "answer",
    "answer_start",
    "answer_end",
)


def is_neural_variant(name: str) -> TypeGuard[Variant]:
    """Any other name in squad.variants is a text system."""
    return name in VARIANTS


def list_training_keys(variant: Variant) -> list[str]:
    return [
        *SHARED_TRAINING_KEYS,
        *(["squad.structure"] if variant != "base" else []),
        *(["squad.relations"] if variant in MASKED_VARIANTS else []),
    ]
