"""Published scores, which are comparable only on the test set that they were measured on."""

from collections.abc import Container

from askmill.io.tables import Row

METRICS = ("bleu_4", "meteor", "rouge_l")
SQUAD_PUBLISHED = {
    "per_question": {
        "lmqg t5-small": (19.74, 23.58, 47.77),
        "lmqg t5-large": (22.69, 25.66, 50.88),
    },
    "by_passage_and_answer": {
        "ProphetNet, in Wu et al.": (23.91, 25.95, 52.28),
        "Wu et al., both modules": (24.37, 26.26, 52.77),
    },
    "by_sentence": {"lmqg t5-small": (24.40, 25.84, 51.43), "lmqg t5-large": (27.21, 27.70, 54.13)},
}
# Elsahar et al.'s BLEU-4, tables 4 and 5.
KB_PUBLISHED = {
    "predicate": {
        "select": 23.66,
        "ir": 23.59,
        "ir_copy": 23.12,
        "r_transe": 25.97,
        "r_transe_copy": 25.87,
        "encoder_decoder": 28.71,
        "context": 30.76,
        "context_copy": 31.10,
    },
    "subject_type": {
        "r_transe": 32.41,
        "encoder_decoder": 42.14,
        "context": 42.13,
        "context_copy": 42.20,
    },
    "object_type": {
        "r_transe": 30.59,
        "encoder_decoder": 37.79,
        "context": 37.78,
        "context_copy": 38.02,
    },
}


def list_squad_published(protocol: str) -> list[Row]:
    return [
        {"name": name, **dict(zip(METRICS, scores, strict=True))}
        for name, scores in SQUAD_PUBLISHED.get(protocol, {}).items()
    ]


def list_kb_published(setup: str, systems: Container[str]) -> list[Row]:
    return [
        {"name": name, "bleu_4": bleu_4}
        for name, bleu_4 in KB_PUBLISHED[setup].items()
        if name in systems
    ]
