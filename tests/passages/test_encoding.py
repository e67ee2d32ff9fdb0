import pytest
from hypothesis import given
from hypothesis import strategies as st

from askmill.nn.seq2seq.vocabulary import load_vocabulary
from askmill.passages.encoding import Encoder, build_mask_groups, select_window
from askmill.passages.key_sentences import iter_key_sentence_rows
from askmill.passages.triples import extract_triples


@pytest.fixture(scope="module", params=["google-t5/t5-small", "facebook/bart-base"])
def vocabulary(request):
    return load_vocabulary(request.param, "plain")


@pytest.fixture(scope="module")
def encode(vocabulary, parser):
    def encode_example(passage, answer, start=None, relations="core", max_tokens=64, context=None):
        start = passage.index(answer) if start is None else start
        example = {"id": "a", "split": "train", "passage": passage, "question": "Why?"}
        example |= {"answer": answer, "answer_start": start, "answer_end": start + len(answer)}
        [sentence] = iter_key_sentence_rows([example], parser)
        edges = extract_triples(sentence, relations)
        encoder = Encoder(vocabulary, max_tokens, context, 16)
        [row] = encoder.encode_examples(
            [example], {"a": sentence}, {"a": build_mask_groups(sentence, edges, relations)}
        )
        span = row["input_ids"][row["answer_first"] : row["answer_last"] + 1]
        return row | {"span": vocabulary.decode(span), "text": vocabulary.decode(row["input_ids"])}

    return encode_example


def test_the_span_is_at_the_given_mention(encode):
    passage = "Brenn lost the vote. A year later Brenn won it."
    first, second = encode(passage, "Brenn", 0), encode(passage, "Brenn", 34)
    assert first["span"] == second["span"] == "Brenn"
    assert second["answer_first"] > first["answer_last"] + 5


def test_an_answer_inside_a_token_is_covered(encode):
    assert encode("The guild was founded in 1846 by weavers.", "6")["span"] in ("46", "1846")


def test_a_long_passage_keeps_the_answer_and_its_sentence(encode):
    row = encode("The market opens at dawn. " * 150 + "The bell was cast in Tarvik.", "Tarvik")
    assert (row["truncated"], len(row["input_ids"]), row["span"]) == (True, 64, "Tarvik")
    assert row["text"].endswith("The bell was cast in Tarvik.")


def test_context_tokens_narrow_the_window_to_the_key_sentence(encode):
    row = encode("It rained. Roads shut early. Trade fell.", "early", context=0)
    assert row["text"] == "early Roads shut early."


def test_the_mask_joins_every_subword_of_an_edges_words(encode, vocabulary):
    row = encode("It rained. The weavers quickly founded Velmora.", "Velmora")
    pairs = set(zip(row["mask_rows"], row["mask_columns"], strict=True))

    def decode_attended_tokens(position):
        indices = sorted({position} | {target for source, target in pairs if source == position})
        return vocabulary.decode([row["input_ids"][index] for index in indices])

    assert pairs == {(target, source) for source, target in pairs}
    assert decode_attended_tokens(row["answer_last"]) == "founded Velmora"
    assert decode_attended_tokens(row["answer_first"] - 1) == "weavers founded Velmora"


def test_all_relations_connect_the_whole_key_sentence(encode, vocabulary):
    row = encode("It rained. The guild quickly grew. Trade fell.", "guild", relations="all")
    indices = sorted(set(row["mask_rows"]))
    assert (
        vocabulary.decode([row["input_ids"][index] for index in indices])
        == "The guild quickly grew."
    )
    assert len(row["mask_rows"]) == len(indices) * (len(indices) - 1)


WORDS = st.lists(st.sampled_from(["Oss", "mills.", "The", "café,", "1846", "(old)", "weavers'"]))


@given(before=WORDS, answer=WORDS.filter(lambda words: 0 < len(words) < 4), after=WORDS)
def test_spans_survive_windows_and_subwords(encode, before, answer, after):
    prefix, text = "  ".join([*before * 4, ""]), " ".join(answer)
    row = encode(prefix + " ".join([text, *after * 4]), text, len(prefix), max_tokens=40)
    assert row["span"] == text
    assert len(row["input_ids"]) <= 40
    assert all(0 < index < len(row["input_ids"]) - 1 for index in row["mask_rows"])


@given(
    offsets=st.lists(st.integers(0, 60), min_size=5, max_size=5).map(sorted),
    token_budget=st.integers(1, 70),
    context=st.none() | st.integers(0, 9),
)
def test_a_window_keeps_what_fits_in_order_of_priority(offsets, token_budget, context):
    sentence, answer, length = (
        range(offsets[0], offsets[3]),
        range(offsets[1], offsets[2]),
        offsets[4],
    )
    kept = select_window(length, answer, sentence, token_budget, context)
    assert len(kept) <= token_budget
    assert set(answer[:token_budget]) <= set(kept) <= set(range(length))
    assert len(sentence) > token_budget or set(sentence) <= set(kept)
    assert context is not None or len(kept) == min(token_budget, length)
