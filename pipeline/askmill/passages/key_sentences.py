"""Choosing and parsing the sentence that each question is about (first paper, section 4.2.1)."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from functools import lru_cache
from operator import itemgetter

from askmill.config.params import ParserParams
from askmill.io.mapper import Mapper
from askmill.passages.rows import KeySentenceRow, PassageExample, WordRow
from askmill.text.parsing.parse import Word
from askmill.text.parsing.parser import parse_sentences
from askmill.text.sentences import Span, find_sentence_spans, trim_span

# A sentence is truncated this many characters from the answer's start, which bounds parsing time.
MAX_ANSWER_DISTANCE = 2000

_get_sentence_spans = lru_cache(maxsize=4096)(find_sentence_spans)


def select_key_sentence(passage: str, answer_start: int, answer_end: int) -> tuple[Span, str]:
    """Return the sentence's span, and the `method` of squad/key_sentences."""
    spans = _get_sentence_spans(passage)
    first = bisect_right(spans, answer_start, key=itemgetter(1))
    last = bisect_left(
        spans, min(answer_end, answer_start + MAX_ANSWER_DISTANCE), key=itemgetter(0)
    )
    overlapping = [
        trim_span(
            passage,
            max(start, answer_start - MAX_ANSWER_DISTANCE),
            min(end, answer_start + MAX_ANSWER_DISTANCE),
        )
        for start, end in spans[first:last]
    ]
    if len(overlapping) == 1:
        return overlapping[0], "contains"
    answer = passage[answer_start:answer_end][:MAX_ANSWER_DISTANCE]
    return max(overlapping, key=lambda span: _score_rouge_l(answer, passage[slice(*span)])), "rouge"


def _score_rouge_l(answer: str, sentence: str) -> float:
    # rouge-score imports NLTK, which is slow, and few answers cross a sentence boundary.
    from rouge_score.rouge_scorer import RougeScorer
    from rouge_score.tokenizers import DefaultTokenizer

    # Without a tokenizer, RougeScorer logs a line through absl, which configures the root logger.
    scorer = RougeScorer(["rougeL"], tokenizer=DefaultTokenizer())
    # Rounding keeps equal scores equal, so that the first of the tied sentences is selected.
    return round(float(scorer.score(answer, sentence)["rougeL"].fmeasure), 12)


def iter_key_sentence_rows(
    examples: Sequence[PassageExample], parser: ParserParams, mapper: Mapper = map
) -> Iterator[KeySentenceRow]:
    rows = [*map(_build_unparsed_row, examples)]
    parses = parse_sentences((row["text"] for row in rows), parser, mapper)
    for row in rows:
        yield {**row, "words": [_shift_word(word, row["start"]) for word in parses[row["text"]]]}


def _build_unparsed_row(example: PassageExample) -> KeySentenceRow:
    passage = example["passage"]
    span, method = select_key_sentence(passage, example["answer_start"], example["answer_end"])
    start, end = span
    text = passage[start:end]
    return KeySentenceRow(
        id=example["id"], start=start, end=end, text=text, method=method, words=[]
    )


def _shift_word(word: Word, offset: int) -> WordRow:
    """Convert the word's offsets from the sentence to the passage."""
    start, end, pos, head, relation = word
    return {
        "start": start + offset,
        "end": end + offset,
        "pos": pos,
        "head": head,
        "relation": relation,
    }
