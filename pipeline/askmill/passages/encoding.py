"""Examples as token ids, with the answer's span and the syntactic mask mapped to subwords."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import permutations

from askmill.config.params import Relations
from askmill.io.tables import iter_batches
from askmill.nn.seq2seq.spelling import check_spellable
from askmill.nn.seq2seq.vocabulary import Vocabulary
from askmill.passages.rows import EncodedExample, KeySentenceRow, PassageExample, TripleRow
from askmill.text.sentences import Span

EXAMPLES_PER_BATCH = 4096

MaskGroups = list[list[Span]]  # the character spans within each group attend to each other


class TokenizedPassage:
    """A passage's subword token ids, with a mapping from character spans to token indices."""

    def __init__(self, ids: list[int], offsets: list[Span]) -> None:
        self.ids = ids
        self._starts = [start for start, _ in offsets]
        self._ends = [end for _, end in offsets]

    def find_tokens(self, start: int, end: int) -> range:
        """Return the indices of the tokens that overlap the character span."""
        return range(bisect_right(self._ends, start), bisect_left(self._starts, end))


def select_window(
    length: int, answer: range, sentence: range, token_budget: int, context_tokens: int | None
) -> range:
    """Return at most `token_budget` token indices.

    By priority they cover the answer, its sentence, and `context_tokens` on each side of that.
    """
    core = range(min(answer.start, sentence.start), max(answer.stop, sentence.stop))
    if len(core) > token_budget:
        return _widen_range(answer[:token_budget], core, token_budget)
    margin = length if context_tokens is None else context_tokens
    bounds = range(max(0, core.start - margin), min(length, core.stop + margin))
    return _widen_range(core, bounds, token_budget)


def _widen_range(core: range, bounds: range, max_length: int) -> range:
    length = min(max_length, len(bounds))
    centred_start = core.start - (length - len(core)) // 2
    start = min(max(centred_start, bounds.start), bounds.stop - length)
    return range(start, start + length)


def build_mask_groups(
    sentence: KeySentenceRow, triples: Iterable[TripleRow], relations: Relations
) -> MaskGroups:
    if relations == "all":
        return [[(sentence["start"], sentence["end"])]]
    return [
        [
            (triple["head_start"], triple["head_start"] + len(triple["head"])),
            (triple["dependent_start"], triple["dependent_start"] + len(triple["dependent"])),
        ]
        for triple in triples
    ]


@dataclass(frozen=True)
class Encoder:
    vocabulary: Vocabulary
    max_tokens: int
    context_tokens: int | None
    max_question_tokens: int

    def encode_examples(
        self,
        examples: Sequence[PassageExample],
        sentences: Mapping[str, KeySentenceRow],
        groups: Mapping[str, MaskGroups],
    ) -> Iterator[EncodedExample]:
        """Yield each example with its token ids. `sentences` and `groups` are keyed by its id."""
        check_spellable([example["passage"] for example in examples], self.vocabulary)
        for batch in iter_batches(examples, EXAMPLES_PER_BATCH):
            texts = list({example["passage"] for example in batch})
            passages = {
                text: TokenizedPassage(encoding.ids, encoding.offsets)
                for text, encoding in zip(texts, self.vocabulary.encode(texts), strict=True)
            }
            answers = self.vocabulary.encode([example["answer"] for example in batch])
            questions = [example["question"] for example in batch]
            labels = self.vocabulary.encode_labels(questions, self.max_question_tokens)
            for example, answer, label_ids in zip(batch, answers, labels, strict=True):
                key, passage = example["id"], passages[example["passage"]]
                yield self._encode_example(
                    example, answer.ids, label_ids, passage, sentences[key], groups[key]
                )

    def _encode_example(
        self,
        example: PassageExample,
        answer_ids: list[int],
        label_ids: list[int],
        passage: TokenizedPassage,
        sentence: KeySentenceRow,
        groups: MaskGroups,
    ) -> EncodedExample:
        prefix = self.vocabulary.build_input_prefix(answer_ids[: self.max_tokens // 4])
        answer = passage.find_tokens(example["answer_start"], example["answer_end"])
        key_tokens = passage.find_tokens(sentence["start"], sentence["end"])
        budget = max(1, self.max_tokens - len(prefix) - 1)
        window = select_window(len(passage.ids), answer, key_tokens, budget, self.context_tokens)
        shift = len(prefix) - window.start
        pairs: set[tuple[int, int]] = set()
        for group in groups:
            tokens = (index for span in group for index in passage.find_tokens(*span))
            pairs.update(permutations({index + shift for index in tokens if index in window}, 2))
        sorted_pairs = sorted(pairs)
        window_ids = passage.ids[window.start : window.stop]
        return {
            **example,
            "input_ids": [*prefix, *window_ids, self.vocabulary.end_id],
            "labels": label_ids,
            "answer_first": answer.start + shift,
            # An answer with no tokens, such as a control character, points to the next token.
            "answer_last": max(answer.start, min(answer.stop, window.stop) - 1) + shift,
            "truncated": len(window) < len(passage.ids),
            "mask_rows": [row for row, _ in sorted_pairs],
            "mask_columns": [column for _, column in sorted_pairs],
        }
