"""BLEU, METEOR 1.5 and ROUGE-L as pycocoevalcap computes them, from 0 to 100."""

from collections.abc import Hashable, Iterable
from itertools import chain
from typing import NamedTuple

from pycocoevalcap.bleu.bleu import Bleu
from pycocoevalcap.rouge.rouge import Rouge

from askmill.scoring.meteor import start_meteor

Scores = dict[str, float | None]


class Item(NamedTuple):
    prediction: str
    references: list[str]


def group_items(
    predictions: Iterable[str], references: Iterable[str], groups: Iterable[Hashable]
) -> list[Item]:
    """Return one item for each group: its first prediction, with all of its references."""
    items: dict[Hashable, Item] = {}
    for prediction, reference, group in zip(predictions, references, groups, strict=True):
        items.setdefault(group, Item(prediction, [])).references.append(reference)
    return list(items.values())


def score_items(items: list[Item], reuses_meteor: bool = True, is_english: bool = True) -> Scores:
    """Score tokenised text. METEOR is None where there is no Java, and for other languages.

    Without `reuses_meteor`, METEOR loads only what these items need, which suits a single call.
    """
    predictions = {index: [_remove_separators(item.prediction)] for index, item in enumerate(items)}
    references = {
        index: list(map(_remove_separators, item.references)) for index, item in enumerate(items)
    }
    texts = chain(*predictions.values(), *references.values())
    # It loads during BLEU and ROUGE.
    meteor = start_meteor(None if reuses_meteor else tuple(texts)) if is_english else None
    bleu, _ = Bleu(4).compute_score(references, predictions, verbose=0)
    rouge, _ = Rouge().compute_score(references, predictions)
    return {
        **{f"bleu_{order}": 100 * value for order, value in enumerate(bleu, 1)},
        "meteor": 100 * meteor.score_corpus(references, predictions) if meteor else None,
        "rouge_l": 100 * float(rouge),
    }


def _remove_separators(text: str) -> str:
    """METEOR is driven over a pipe, where line breaks and `|||` are separators."""
    return " ".join(text.replace("|||", " ").split())
