"""The passage's spelling for copied words, whose characters a tokeniser may lack or normalise."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from difflib import get_close_matches
from functools import lru_cache

from askmill.errors import AskmillError
from askmill.nn.seq2seq.vocabulary import UNKNOWN_MARKER, Vocabulary
from askmill.text.sentences import Span

WORD = re.compile(r"""[^\s.,;:!?'"()\[\]/*%$&+=#@|_\-–—‘’“”«»]+""")
MAX_DISTANCE = 4000  # characters on each side of the answer; no backbone reads further
NEIGHBOUR_OFFSETS = (-2, -1, 1, 2)
MIN_APPROXIMATE_LENGTH = 3  # "à" and "né" must not claim the words "a" and "ne"
MIN_SIMILARITY = 0.7
CHECKED_PASSAGES, MAX_UNKNOWN_WORD_SHARE = 500, 0.5


class SpellingRestorer:
    def __init__(self, vocabulary: Vocabulary) -> None:
        self._vocabulary = vocabulary
        self.round_trip = lru_cache(2**16)(self._round_trip)

    def _round_trip(self, word: str) -> str:
        """The word as the model reads it, and so as it copies it."""
        if word.isascii() and word.isalnum():
            return word
        return self._vocabulary.decode(self._vocabulary.encode([word])[0].ids)

    def restore(self, question: str, passage: str, answer: Span) -> str:
        """Replace each word that is a lossy copy of a passage's word by the original."""
        start, end = max(0, answer[0] - MAX_DISTANCE), answer[1] + MAX_DISTANCE
        if UNKNOWN_MARKER not in question and passage[start:end].isascii():
            return question
        sources = list(WORD.finditer(passage, start, end))
        copies = [self.round_trip(source[0]).lower() for source in sources]
        originals = {source[0].lower() for source in sources}
        indices_by_spelling = defaultdict(list)
        for index, (source, copy) in enumerate(zip(sources, copies, strict=True)):
            if copy != source[0].lower() or not copy.isascii():
                for spelling in {*_iter_lossy_spellings(source[0].lower(), copy)} - originals:
                    indices_by_spelling[spelling].append(index)
        matches = list(WORD.finditer(question))
        words = [match[0].lower() for match in matches]

        def rank_source(word_index: int, index: int) -> tuple[int, bool, int]:
            """Among words that read alike: same neighbours, then outside the answer but near it."""
            shared_neighbours = sum(
                words[word_index + offset] == copies[index + offset]
                for offset in NEIGHBOUR_OFFSETS
                if 0 <= word_index + offset < len(words) and 0 <= index + offset < len(copies)
            )
            position = sources[index].start()
            return -shared_neighbours, answer[0] <= position < answer[1], abs(position - answer[0])

        for word_index, match in reversed(list(enumerate(matches))):
            word = words[word_index]
            if UNKNOWN_MARKER in word:  # a model often drops or changes a letter beside it
                word = next(
                    iter(get_close_matches(word, indices_by_spelling, 1, MIN_SIMILARITY)), ""
                )
            if indices := indices_by_spelling.get(word):
                best = min(indices, key=lambda index: rank_source(word_index, index))
                question = question[: match.start()] + sources[best][0] + question[match.end() :]
        return " ".join(question.replace(UNKNOWN_MARKER, "").split())


def _iter_lossy_spellings(word: str, copy: str) -> Iterator[str]:
    """The exact copy, and what a model writes instead: no unknown token, or no accents."""
    yield copy
    decomposed = unicodedata.normalize("NFKD", word)
    unaccented = "".join(char for char in decomposed if not unicodedata.combining(char))
    for spelling in (copy.replace(UNKNOWN_MARKER, ""), unaccented):
        if len(spelling) >= MIN_APPROXIMATE_LENGTH:
            yield spelling


def check_spellable(passages: list[str], vocabulary: Vocabulary) -> None:
    """Refuse text in a script that the backbone lacks, judging by evenly spaced passages."""
    sample = passages[:: max(1, len(passages) // CHECKED_PASSAGES)]
    words = [word for passage in sample for word in WORD.findall(passage, 0, MAX_DISTANCE)]
    round_trip = SpellingRestorer(vocabulary).round_trip
    unknown = [word for word in words if UNKNOWN_MARKER in round_trip(word)]
    if len(unknown) > MAX_UNKNOWN_WORD_SHARE * len(words):
        raise AskmillError(
            f"The backbone's vocabulary cannot spell {len(unknown) / len(words):.0%} of the "
            f"passages' words, such as {unknown[0][:40]!r}. Use a model whose squad.backbone "
            "covers their script."
        )
