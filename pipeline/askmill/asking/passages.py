"""Questions about a text, through the preprocessing that the model was trained with."""

import logging
import re
from collections.abc import Iterable, Iterator
from itertools import islice, zip_longest
from numbers import Integral
from pathlib import Path
from typing import NotRequired, TypedDict

from askmill.asking.answer_choice import find_answer_spans
from askmill.asking.arguments import check_type, parse_items
from askmill.asking.duplicates import QuestionSet
from askmill.asking.models import load_model
from askmill.config.params import Decoding, ParserParams
from askmill.errors import AskmillError
from askmill.io.tables import iter_batches
from askmill.nn.seq2seq.generation import generate_questions
from askmill.passages.answerability import Answerer, compute_overlap_f1, split_answer_words
from askmill.passages.answers import locate_answer
from askmill.passages.encoding import Encoder, build_mask_groups
from askmill.passages.key_sentences import MAX_ANSWER_DISTANCE, iter_key_sentence_rows
from askmill.passages.rows import PassageExample
from askmill.passages.triples import extract_triples
from askmill.text.parsing.parser import check_language, parse_sentences
from askmill.text.sentences import Span, find_sentence_spans, trim_span

DECODING = Decoding(beams=4, max_tokens=48, length_penalty=1.5, no_repeat_ngram=3, mode="fast")
PARAGRAPH = re.compile(r"(?:[^\r\n]|\r?\n(?![ \t\r]*\n)|\r(?![ \t]*[\r\n]))++")
DEFAULT_COUNT = 10
MAX_TEXT_CHARACTERS = 10_000_000
ROWS_PER_BATCH = 512
SENTENCES_PER_BATCH = 256
MIN_CHECKED_F1 = 0.5

logger = logging.getLogger(__name__)


class PassageQuestion(TypedDict):
    question: str
    answer: str
    answer_start: int  # into the whole text, as is `passage_start`
    answer_end: int
    sentence: str
    passage: str
    passage_start: int
    file: NotRequired[str]


class _Example(PassageExample):
    offset: int  # of the passage in the whole text


class PassageAsker:
    """`check` names an answering model. A question to which it gives another answer is dropped."""

    def __init__(
        self, model: str | Path, check: str | None = None, decoding: Decoding = DECODING
    ) -> None:
        self._model, input_settings = load_model(model, "squad", decoding)
        self._parser, self._relations = (
            ParserParams(**input_settings["parser"]),
            input_settings["relations"],
        )
        self._encoder = Encoder(
            self._model.vocabulary,
            input_settings["max_tokens"],
            input_settings["context_tokens"],
            decoding.max_tokens,
        )
        self._decoding = decoding
        self._answerer = Answerer(check) if check else None

    def ask(
        self, text: str, answers: Iterable[str | Span] = (), count: int = DEFAULT_COUNT
    ) -> list[PassageQuestion]:
        """A question for each answer or, with none, up to `count` spread over the text."""
        _check_text(text, "text")
        check_type(count, "count", Integral)
        if count < 1:
            raise AskmillError(f"count must be at least 1, not {count}.")
        if given := [answers] if isinstance(answers, str) else parse_items(answers, "answers"):
            return self._ask_about_answers(
                [
                    (text, _find_span(text, answer, f"answers[{i}]"))
                    for i, answer in enumerate(given)
                ]
            )
        check_language([text], self._parser)
        kept: list[PassageQuestion] = []
        questions, candidates = QuestionSet(), self._iter_candidates(text, count)
        while batch := list(islice(candidates, min(ROWS_PER_BATCH, 2 * (count - len(kept))))):
            for row in self._generate_rows(batch):
                is_usable = len(kept) < count and not _reveals_answer(row)
                if is_usable and questions.add_if_distinct(row["question"]):
                    kept.append(row)
        return sorted(kept, key=lambda row: row["answer_start"])

    def ask_many(self, pairs: Iterable[tuple[str, str | Span]]) -> list[PassageQuestion]:
        """From texts, each with an answer or its offsets. All are validated, then decoded."""
        located = []
        for index, pair in enumerate(parse_items(pairs, "pairs")):
            text, answer = parse_items(pair, name := f"pairs[{index}]", length=2)
            _check_text(text, f"The text of {name}")
            located.append((text, _find_span(text, answer, name)))
        return self._ask_about_answers(located)

    def _ask_about_answers(self, located: list[tuple[str, Span]]) -> list[PassageQuestion]:
        check_language((text for text, _ in located), self._parser)
        examples = (_build_example(text, (0, len(text)), span) for text, span in located)
        return [
            row
            for batch in iter_batches(examples, ROWS_PER_BATCH)
            for row in self._generate_rows(batch)
        ]

    def _iter_candidates(self, text: str, count: int) -> Iterator[_Example]:
        """Every sentence's best answer before any sentence's second, parsing only as needed."""
        sentences = _list_sentences(text)
        ranked: list[list[_Example]] = []
        for batch in iter_batches(
            _spread_indices(len(sentences)), min(SENTENCES_PER_BATCH, 4 * count)
        ):
            texts = {index: text[slice(*sentences[index][1])] for index in batch}
            parses = parse_sentences(texts.values(), self._parser)
            for index, sentence in texts.items():
                paragraph, (offset, _) = sentences[index]
                spans = [(offset + a, offset + b) for a, b in find_answer_spans(parses[sentence])]
                ranked.append([_build_example(text, paragraph, span) for span in spans])
                yield from ranked[-1][:1]
        for rank in zip_longest(*(examples[1:] for examples in ranked)):
            yield from filter(None, rank)

    def _generate_rows(self, examples: list[_Example]) -> list[PassageQuestion]:
        for index, example in enumerate(examples):
            example["id"] = str(index)
        sentences = {row["id"]: row for row in iter_key_sentence_rows(examples, self._parser)}
        groups = {
            key: build_mask_groups(
                sentence, extract_triples(sentence, self._relations), self._relations
            )
            for key, sentence in sentences.items()
        }
        rows = list(self._encoder.encode_examples(examples, sentences, groups))
        questions = generate_questions(self._model, rows, self._decoding)
        results = [
            _build_question(example, sentences[example["id"]]["text"], question)
            for example, question in zip(examples, questions, strict=True)
        ]
        if not self._answerer:
            return results
        predicted_answers = self._answerer.answer_questions(examples, questions)
        pairs = zip(results, predicted_answers, strict=True)
        return [
            row
            for row, answer in pairs
            if compute_overlap_f1(answer, row["answer"]) >= MIN_CHECKED_F1
        ]


def _check_text(text: str, name: str) -> None:
    check_type(text, name, str)
    if len(text) > MAX_TEXT_CHARACTERS:
        raise AskmillError(f"{name} is over {MAX_TEXT_CHARACTERS:,} characters. Split it.")


def _find_span(text: str, answer: str | Span, name: str) -> Span:
    """`name` identifies the answer in error messages."""
    if isinstance(answer, str):
        if not answer.strip() or not (match := locate_answer(text, answer, None, "")):
            raise AskmillError(f"{name}: the answer {answer!r} is not in the text.")
        return match.start, match.end
    if not isinstance(answer, Iterable):
        raise AskmillError(f"{name}: the answer must be a str or (start, end), not {answer!r}.")
    start, end = map(int, parse_items(answer, f"{name}: the offsets", Integral, length=2))
    if not 0 <= start < end <= len(text) or not text[start:end].strip():
        raise AskmillError(f"{name}: the offsets {start, end} hold no words of the text.")
    return trim_span(text, start, end)


def _list_sentences(text: str) -> list[tuple[Span, Span]]:
    """Return each sentence's paragraph and span, and report those that are too long to parse."""
    sentences = []
    for paragraph in (trim_span(text, *match.span()) for match in PARAGRAPH.finditer(text)):
        for start, end in find_sentence_spans(text[slice(*paragraph)]):
            start, end = paragraph[0] + start, paragraph[0] + end
            if end - start <= MAX_ANSWER_DISTANCE:
                sentences.append((paragraph, (start, end)))
            else:
                logger.warning(
                    f"Skipped characters {start} to {end} ({text[start : start + 30]!r}…): the "
                    f"sentence is too long, at over {MAX_ANSWER_DISTANCE:,} characters."
                )
    return sentences


def _build_example(text: str, passage: Span, answer: Span) -> _Example:
    """Crop a passage that is longer than any backbone reads to a window around the answer."""
    reach = 2 * MAX_ANSWER_DISTANCE
    start, end = max(passage[0], answer[0] - reach), min(passage[1], answer[1] + reach)
    return {
        "id": "",
        "split": "test",
        "question": "",
        "passage": text[start:end],
        "offset": start,
        "answer": text[slice(*answer)],
        "answer_start": answer[0] - start,
        "answer_end": answer[1] - start,
    }


def _build_question(example: _Example, sentence: str, question: str) -> PassageQuestion:
    offset = example["offset"]
    return {
        "question": question,
        "answer": example["answer"],
        "answer_start": offset + example["answer_start"],
        "answer_end": offset + example["answer_end"],
        "sentence": sentence,
        "passage": example["passage"],
        "passage_start": offset,
    }


def _spread_indices(count: int) -> list[int]:
    """Every index, ordered so that the first few of any number are far apart."""
    bits = count.bit_length()
    halvings = (int(f"{step:0{bits}b}"[::-1], 2) for step in range(2**bits))
    return list(dict.fromkeys(position * count >> bits for position in halvings if count))


def _reveals_answer(row: PassageQuestion) -> bool:
    question, answer = (
        " ".join(["", *split_answer_words(text), ""]) for text in (row["question"], row["answer"])
    )
    return answer in question
