"""What is worth asking about in a parsed sentence: names, numbers and core arguments."""

from collections import defaultdict
from collections.abc import Iterator

from askmill.text.parsing.parse import ROOT, Parse
from askmill.text.sentences import Span

NAME_TAGS = ("PROPN", "NUM")
NAME_RELATIONS = ("compound", "flat", "nummod")
ARGUMENT_RELATIONS = ("nsubj", "obj", "iobj")
# Dependents that an answer leaves out of its noun phrase.
OPTIONAL_RELATIONS = ("acl", "appos", "advcl", "parataxis", "punct", "case", "cc", "mark")
MAX_ANSWER_WORDS = 8
MIN_SENTENCE_WORDS = 5


def find_answer_spans(parse: Parse) -> list[Span]:
    """Names and numbers first, then core arguments. None overlaps an earlier one."""
    if len(parse) < MIN_SENTENCE_WORDS or not any(word.pos in ("VERB", "AUX") for word in parse):
        return []  # a heading or a list item states nothing
    children = defaultdict(list)
    for index, word in enumerate(parse):
        children[word.head].append(index)

    def iter_phrase(index: int) -> Iterator[int]:
        yield index
        for child in children[index]:
            if _get_base_relation(parse, child) not in OPTIONAL_RELATIONS:
                yield from iter_phrase(child)

    heads = [index for index in range(len(parse)) if _is_name_head(parse, index)]
    heads += [
        index
        for index, word in enumerate(parse)
        if word.pos == "NOUN" and _get_base_relation(parse, index) in ARGUMENT_RELATIONS
    ]
    spans: list[Span] = []
    for head in heads:
        phrase_head = parse[head].head if _get_base_relation(parse, head) == "nummod" else head
        words = [*iter_phrase(phrase_head)]
        start, end = parse[min(words)].start, parse[max(words)].end
        is_disjoint = all(end <= left or right <= start for left, right in spans)
        if is_disjoint and max(words) - min(words) < MAX_ANSWER_WORDS:
            spans.append((start, end))
    return spans


def _get_base_relation(parse: Parse, index: int) -> str:
    return parse[index].relation.partition(":")[0]


def _is_name_head(parse: Parse, index: int) -> bool:
    word, relation = parse[index], _get_base_relation(parse, index)
    if word.pos not in NAME_TAGS or word.head == ROOT:
        return word.pos in NAME_TAGS
    return relation not in NAME_RELATIONS or (
        relation == "nummod" and parse[word.head].pos == "NOUN"
    )
