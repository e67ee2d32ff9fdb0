"""The words on the dependency path between two mentions (second paper, section 4.1)."""

from collections.abc import Iterator
from itertools import pairwise

from askmill.config.params import ParserParams
from askmill.io.mapper import Mapper
from askmill.kb.tables import AlignmentRow, PatternRow
from askmill.kb.words import OBJECT, SUBJECT, split_words
from askmill.runtime.counts import Counts
from askmill.text.parsing.parse import ROOT, Parse
from askmill.text.parsing.parser import parse_sentences
from askmill.text.sentences import Span


def iter_pattern_rows(
    alignments: list[AlignmentRow], parser: ParserParams, counts: Counts, mapper: Mapper = map
) -> Iterator[PatternRow]:
    """An alignment that an inverse predicate shares has two rows, but is counted once."""
    counted_alignments = set()
    parses = parse_sentences((row["sentence"] for row in alignments), parser, mapper)
    for row in alignments:
        subject = row["subject_start"], row["subject_end"]
        object_ = row["object_start"], row["object_end"]
        tagged = extract_path_pattern(row["sentence"], parses[row["sentence"]], subject, object_)
        if row["alignment"] not in counted_alignments:
            counted_alignments.add(row["alignment"])
            counts.kept += bool(tagged)
            counts.rejected["no_path"] += not tagged
        if tagged:
            yield {
                "alignment": row["alignment"],
                "subject": row["subject"],
                "predicate": row["predicate"],
                "object": row["object"],
                "title": row["title"],
                "sentence": row["sentence"],
                "pattern": " ".join(token for token, _ in tagged),
                "tags": [tag for _, tag in tagged],
            }


def extract_path_pattern(
    sentence: str, parse: Parse, subject: Span, object_: Span
) -> list[tuple[str, str]]:
    """Return (token, part of speech) pairs, or none if the mentions share a word of the parse."""
    mentions = [
        [index for index, word in enumerate(parse) if word.start < end and start < word.end]
        for start, end in (subject, object_)
    ]
    if not all(mentions) or set(mentions[0]) & set(mentions[1]):
        return []
    chains = [
        min((_list_ancestors(parse, index) for index in mention), key=len) for mention in mentions
    ]
    path_words = _select_path_words(parse, *chains) - {*mentions[0], *mentions[1]}
    tokens_by_index = {mentions[0][0]: [(SUBJECT, "")], mentions[1][0]: [(OBJECT, "")]}
    for index in path_words:
        word = parse[index]
        tokens_by_index[index] = [
            (token, word.pos) for token in split_words(sentence[word.start : word.end])
        ]
    return [tagged for index in sorted(tokens_by_index) for tagged in tokens_by_index[index]]


def _list_ancestors(parse: Parse, index: int) -> list[int]:
    """Return the word indices from `index` up to and including ROOT."""
    chain = [index]
    while chain[-1] != ROOT:
        chain.append(parse[chain[-1]].head)
    return chain


def _select_path_words(parse: Parse, left: list[int], right: list[int]) -> set[int]:
    """Return the words on the path, and the prepositions, copulas and particles attached to it."""
    ancestor = next(index for index in left if index in right)
    branches = [chain[: chain.index(ancestor) + 1] for chain in (left, right)]
    edges = [edge for branch in branches for edge in pairwise(branch)]
    descendants = {child for child, _ in edges}
    has_subject = {head for child, head in edges if parse[child].relation.startswith("nsubj")}
    # In "starring A and B", A is on the path to B but is not part of the relation.
    first_conjuncts = {head for child, head in edges if parse[child].relation == "conj"}
    path_words = (descendants | {ancestor}) - first_conjuncts - {ROOT}
    function_words = {
        index
        for index, word in enumerate(parse)
        if (word.relation == "case" and word.head in descendants)
        or (word.relation == "cop" and word.head in has_subject)
        or (word.relation == "compound:prt" and word.head in path_words)
    }
    return path_words | function_words
