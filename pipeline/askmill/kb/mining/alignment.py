"""Distant supervision: sentences that mention a fact's subject and object (second paper, 4.1)."""

from collections import Counter
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa

from askmill.io.mapper import Mapper
from askmill.io.tables import iter_batches
from askmill.kb.mining.coreference import find_subject_coreferences
from askmill.kb.mining.mentions import Integers, NameFinder, get_mention_flags, select_outermost
from askmill.kb.mining.name_index import NameIndex, read_index
from askmill.kb.tables import ArticleRow
from askmill.runtime.counts import Counts
from askmill.text.sentences import find_sentence_spans

ARTICLES_PER_SHARD = 200
MAX_CHARACTERS = 1000  # longer sentences are lists that lost their markup
SEPARATOR = " ǂ "  # a letter that is in no name, so that no mention spans two sentences
SPAN_COLUMNS = ("subject_start", "subject_end", "object_start", "object_end")


class Sentence(NamedTuple):
    title: str
    text: str


def align_facts(
    facts: pa.Table,
    index_directory: Path,
    articles: Iterable[ArticleRow],
    counts: Counts,
    mapper: Mapper = map,
) -> Iterator[pa.Table]:
    """Yield batches of kb/alignments. `index_directory` is the output of `write_index`."""
    facts, total = facts.combine_chunks(), 0
    shards = iter_batches(articles, ARTICLES_PER_SHARD)
    for shard_counts, matches in mapper(partial(_align_shard, index_directory), shards):
        counts.add(shard_counts)
        matched_facts = facts.take(matches["fact"])
        numbers = np.arange(total, total := total + len(matches))
        columns = {
            name: table[name] for table in (matched_facts, matches) for name in table.column_names
        }
        yield pa.table({"alignment": numbers, **columns})


def _align_shard(index_directory: Path, articles: list[ArticleRow]) -> tuple[Counts, pa.Table]:
    """Return the counts of sentences, and the alignments."""
    index = read_index(index_directory)
    # A sentence that is too long keeps its position, with no text.
    sentences = [
        Sentence(row["title"], row["text"][start:end] if end - start <= MAX_CHARACTERS else "")
        for row in articles
        for start, end in find_sentence_spans(row["text"])
    ]
    matches = _match_facts(index, sentences, *_find_mentions(index.finder, sentences))
    sentence_indices = matches[:, 0].tolist()
    aligned = [sentences[sentence_index] for sentence_index in sentence_indices]
    columns = {
        "title": pa.array([sentence.title for sentence in aligned], pa.string()),
        "sentence": pa.array([sentence.text for sentence in aligned], pa.string()),
        **dict(zip(("fact", *SPAN_COLUMNS), matches.T[1:], strict=True)),
    }
    aligned_indices = set(sentence_indices)
    rejected = Counter(
        "no_fact" if sentence.text else "too_long"
        for sentence_index, sentence in enumerate(sentences)
        if sentence_index not in aligned_indices
    )
    return Counts(len(sentences), len(aligned_indices), rejected), pa.table(columns)


def _find_mentions(finder: NameFinder, sentences: list[Sentence]) -> tuple[Integers, Integers]:
    """Return rows of (name index, start, end), and the index of each row's sentence."""
    offsets = np.cumsum([0, *(len(sentence.text) + len(SEPARATOR) for sentence in sentences)])
    coreferences = np.array([*_iter_coreferences(finder, sentences, offsets.tolist())], np.int64)
    text = SEPARATOR.join(sentence.text for sentence in sentences)
    mentions = np.concatenate([coreferences.reshape(-1, 3), finder.find_names(text)])
    mentions = select_outermost(mentions, text)
    sentence_indices = offsets.searchsorted(mentions[:, 1], "right") - 1
    mentions[:, 1:] -= offsets[sentence_indices, None]
    return mentions, sentence_indices


def _iter_coreferences(
    finder: NameFinder, sentences: list[Sentence], offsets: list[int]
) -> Iterator[tuple[int, int, int]]:
    """Yield each article's pronouns and short names for its subject as mentions of its title."""
    for title, group in groupby(range(len(sentences)), lambda index: sentences[index].title):
        sentence_indices, name = list(group), title.partition(" (")[0]
        indices = (finder.get_name_index(text) for text in (name, name.partition(", ")[0]))
        if (name_index := next((i for i in indices if i is not None), None)) is not None:
            texts = [sentences[index].text for index in sentence_indices]
            for text_index, start, end in find_subject_coreferences(name, texts):
                offset = offsets[sentence_indices[text_index]]
                yield name_index, offset + start, offset + end


def _match_facts(
    index: NameIndex, sentences: list[Sentence], mentions: Integers, sentence_indices: Integers
) -> Integers:
    """Return rows of (sentence index, fact index, subject span, object span).

    A fact has at most one row for a sentence, with the mentions that are nearest to each other.
    """
    batches = [np.empty((0, 7), np.int64)]
    for subjects, objects in _iter_mention_pairs(mentions, sentence_indices):
        keys = (mentions[subjects, 0] << 32) + mentions[objects, 0]
        candidates = np.flatnonzero(index.bloom_filter[keys % len(index.bloom_filter)])
        subjects, objects, keys = subjects[candidates], objects[candidates], keys[candidates]
        starts = index.pairs.searchsorted(keys)
        sizes = index.pairs.searchsorted(keys, "right") - starts
        # The concatenation of range(start, start + size) over all keys.
        pair_indices = np.arange(sizes.sum()) + (starts + sizes - sizes.cumsum()).repeat(sizes)
        subjects, objects = subjects.repeat(sizes), objects.repeat(sizes)
        spans = mentions[subjects, 1:], mentions[objects, 1:]
        columns = [sentence_indices[subjects], index.facts[pair_indices], *spans]
        columns.append(index.flags[pair_indices])
        batches.append(np.column_stack(columns))
    rows = np.concatenate(batches)
    is_kept, checked = np.ones(len(rows), bool), np.flatnonzero(rows[:, -1])
    is_kept[checked] = [
        not flags & ~(4 * get_mention_flags(text, subject) + get_mention_flags(text, object_))
        for sentence_index, _, subject, _, object_, _, flags in rows[checked].tolist()
        for text in [sentences[sentence_index].text]
    ]
    rows = rows[is_kept, :-1]
    _, first_occurrences = np.unique((rows[:, 0] << 32) + rows[:, 1], return_index=True)
    return rows[first_occurrences]


def _iter_mention_pairs(
    mentions: Integers, sentence_indices: Integers
) -> Iterator[tuple[Integers, Integers]]:
    """Yield index pairs of disjoint mentions in one sentence, in both orders and nearest first."""
    for gap in range(1, len(sentence_indices)):
        left = np.flatnonzero(sentence_indices[:-gap] == sentence_indices[gap:])
        if not len(left):
            return
        left = left[mentions[left, 2] <= mentions[left + gap, 1]]
        yield left, left + gap
        yield left + gap, left
