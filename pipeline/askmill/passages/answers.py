"""Locating an answer in its passage."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from askmill.passages.folding import FoldedText, fold_answer
from askmill.text.sentences import Span, find_sentence_spans

WORD = re.compile(r"\w+")
# Thai, Lao, Khmer, kana and Han are written without spaces, so any span is a whole word.
UNSPACED_SCRIPT = re.compile("[\u0e00-\u0eff\u1780-\u17ff\u3040-\u30ff\u3400-\u9fff]")
INSIDE_NUMBER = re.compile(r"(?<=\d)(?=[.,]\d)|(?<=\d[.,])(?=\d)")
# Affixes that make a match another word: `-5`, `non-smoker`, `C++` and `C#`.
PREFIX = re.compile(r"(?<=(?<!\S)[-−])(?=\d)|(?<=\b[Nn]on-)")
SUFFIX = re.compile(r"\+\+|#")
# An offset that is this close to a match inside a word is taken to mean that match.
MAX_SUBWORD_DISTANCE = 1


class AnswerMatch(NamedTuple):
    start: int
    end: int
    method: str  # the `offset_method` of squad/examples


def locate_answer(
    passage: str, answer: str, given_start: int | None, question: str
) -> AnswerMatch | None:
    """Return the span of the trimmed, non-empty `answer`, or None if the passage lacks it."""
    trimmed, index = answer.strip(), _index_passage(passage)
    if given_start is not None:
        given_start += len(answer) - len(answer.lstrip())
        if passage.startswith(trimmed, given_start):
            return AnswerMatch(given_start, given_start + len(trimmed), "given")
        span = _repair_offset(index, trimmed, given_start)
        return AnswerMatch(*span, "repaired") if span else None
    mentions = index.find_mentions(trimmed)
    if len(mentions) > 1:
        return AnswerMatch(*index.choose_mention(trimmed, question), "best_mention")
    return AnswerMatch(*mentions[0], "only_mention") if mentions else None


def _repair_offset(index: "PassageIndex", answer: str, given_start: int) -> Span | None:
    """Prefer a match at the offset in another unit, then in another spelling, then the nearest."""
    starts = index.convert_offset(given_start)
    for start in starts:
        if index.text.startswith(answer, start):
            return start, start + len(answer)
    respelled = dict(index.find_respelled_mentions(answer))
    for start in starts:
        if start in respelled:
            return start, respelled[start]
    window_start = max(0, given_start - MAX_SUBWORD_DISTANCE)
    start = index.text.find(answer, window_start, given_start + MAX_SUBWORD_DISTANCE + len(answer))
    if start >= 0:
        return start, start + len(answer)
    mentions = index.find_mentions(answer)
    after = bisect_left(mentions, (given_start, 0))
    neighbours = mentions[max(0, after - 1) : after + 1]
    return min(neighbours, key=lambda span: abs(span[0] - given_start), default=None)


class PassageIndex:
    """Lookup structures that the questions on one passage share. Each is computed on first use."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.find_mentions = lru_cache(maxsize=64)(self._find_mentions)
        self.find_respelled_mentions = lru_cache(maxsize=64)(self._find_respelled_mentions)
        self._find_mention_sentences = lru_cache(maxsize=64)(self._find_sentences)

    def convert_offset(self, offset: int) -> list[int]:
        """Return the indices that `offset` denotes in code points, UTF-16 units and bytes.

        Each unit is tried with the line ends as they are, as LF and as CRLF.
        """
        indices = ((int(table.searchsorted(offset, "right")) - 1, table) for table in self._offsets)
        return [index for index, table in indices if table[index] == offset]

    def choose_mention(self, answer: str, question: str) -> Span:
        """Return the first mention among those whose sentence shares most words with `question`."""
        mentions, words = self.find_mentions(answer), set(WORD.findall(question.lower()))
        if not words:
            return mentions[0]
        overlaps = np.zeros(len(self._sentences), np.int64)
        for word in words & self._sentences_by_word.keys():
            overlaps[self._sentences_by_word[word]] += 1
        return mentions[int(overlaps[self._find_mention_sentences(answer)].argmax())]

    def _find_mentions(self, answer: str) -> list[Span]:
        """Return the whole-word matches: the exact ones, else those in another spelling.

        A match with an affix is returned only if there is no other.
        """
        exact = [span for span in _find_occurrences(self.text, answer) if self._is_whole_word(span)]
        mentions = exact or self.find_respelled_mentions(answer)
        if not mentions and (stem := answer.rstrip(". ")) not in (answer, ""):
            return self.find_mentions(stem)  # an answer that was typed as a sentence
        return [span for span in mentions if not self._is_affixed(span)] or mentions

    def _find_respelled_mentions(self, answer: str) -> list[Span]:
        spans = map(
            self._folded.restore_span, _find_occurrences(self._folded.text, fold_answer(answer))
        )
        return [span for span in spans if span and self._is_whole_word(span)]

    def _find_sentences(self, answer: str) -> NDArray[np.int64]:
        ends = self._sentence_ends
        return np.array([bisect_right(ends, start) for start, _ in self.find_mentions(answer)])

    def _is_whole_word(self, span: Span) -> bool:
        start, end = span
        # A unit may follow a number without a space, as in `100km`.
        has_unit = self.text[end - 1].isdigit() and self.text[end : end + 1].isalpha()
        return self._is_word_boundary(start) and (has_unit or self._is_word_boundary(end))

    def _is_affixed(self, span: Span) -> bool:
        return bool(PREFIX.match(self.text, span[0]) or SUFFIX.match(self.text, span[1]))

    def _is_word_boundary(self, index: int) -> bool:
        if index in (0, len(self.text)):
            return True
        pair = self.text[index - 1 : index + 1]
        if UNSPACED_SCRIPT.search(pair):
            return True
        is_inside_word = all(unicodedata.category(character)[0] in "LMN" for character in pair)
        return not is_inside_word and not INSIDE_NUMBER.match(self.text, index)

    @cached_property
    def _folded(self) -> FoldedText:
        return FoldedText(self.text)

    @cached_property
    def _sentences(self) -> list[Span]:
        return find_sentence_spans(self.text)

    @cached_property
    def _sentence_ends(self) -> list[int]:
        return [end for _, end in self._sentences]

    @cached_property
    def _sentences_by_word(self) -> dict[str, NDArray[np.int64]]:
        indices = defaultdict(list)
        for index, (start, end) in enumerate(self._sentences):
            for word in set(WORD.findall(self.text[start:end].lower())):
                indices[word].append(index)
        return {word: np.array(sentence_indices) for word, sentence_indices in indices.items()}

    @cached_property
    def _offsets(self) -> list[NDArray[np.int64]]:
        """Every character's offset, in each combination of unit and line terminator."""
        codes = np.frombuffer(self.text.encode("utf-32-le", "surrogatepass"), "<u4")
        is_lf, is_cr = codes == ord("\n"), codes == ord("\r")
        as_lf = -(is_cr & np.append(is_lf[1:], False)).astype(np.int64)
        code_points = np.ones(len(codes), np.int64)
        utf_16 = code_points + (codes > 0xFFFF)
        utf_8 = utf_16 + (codes > 0x7F) + (codes > 0x7FF)
        return [
            np.append(0, (widths + line_end_change).cumsum())
            for line_end_change in ((0, as_lf, as_lf + is_lf) if is_lf.any() else (0,))
            for widths in (code_points, utf_16, utf_8)
        ]


_index_passage = lru_cache(maxsize=4)(PassageIndex)


def _find_occurrences(text: str, pattern: str) -> Iterator[Span]:
    end = 0
    while pattern and (start := text.find(pattern, end)) >= 0:
        yield start, (end := start + len(pattern))
