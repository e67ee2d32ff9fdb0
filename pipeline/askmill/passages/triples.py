"""The dependency triples that define the syntactic mask (first paper, sections 4.2.1 and 6.2)."""

from collections import Counter
from collections.abc import Iterator

from askmill.config.params import Relations
from askmill.passages.rows import KeySentenceRow, TripleRow, WordRow
from askmill.text.parsing.parse import ROOT

RELATION_SETS = {
    "core": {"nsubj", "csubj", "obj", "iobj", "xcomp"},
    "nominal": {"nsubj", "obj", "iobj"},
}


def is_selected(relation: str, relations: Relations) -> bool:
    return relations == "all" or relation.partition(":")[0] in RELATION_SETS[relations]


def extract_triples(
    sentence: KeySentenceRow, relations: Relations, rejected: Counter[str] | None = None
) -> Iterator[TripleRow]:
    """Yield the selected edges, and count the others in `rejected`."""

    def get_text(word: WordRow) -> str:
        shift = sentence["start"]
        return sentence["text"][word["start"] - shift : word["end"] - shift]

    for index, word in enumerate(sentence["words"]):
        if word["head"] == ROOT:
            continue
        if is_selected(word["relation"], relations):
            head = sentence["words"][word["head"]]
            yield {
                "id": sentence["id"],
                "relation": word["relation"],
                "head": get_text(head),
                "dependent": get_text(word),
                "head_start": head["start"],
                "dependent_start": word["start"],
                "dependent_index": index,
            }
        elif rejected is not None:
            rejected["other_relation"] += 1
