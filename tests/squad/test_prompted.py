from hypothesis import given
from hypothesis import strategies as st

from askmill.squad.prompted import cut_window, format_input


def build_example(passage, answer):
    start = passage.index(answer)
    offsets = {"answer_start": start, "answer_end": start + len(answer)}
    return {"passage": passage, "answer": answer, **offsets}


def test_the_input_is_the_answer_and_its_sentence():
    example = build_example("Oss is a town. It was\nfounded in 1399. It has a port.", "1399")
    assert format_input(example) == "Text: It was founded in 1399.\nAnswer: 1399"


def test_a_long_sentence_is_cut_at_spaces_around_the_answer():
    example = build_example("harbour " * 500 + "1399" + " harbour" * 500, "1399")
    window = cut_window(example["passage"], example["answer_start"], example["answer_end"])
    assert window == "harbour " * 37 + "1399" + " harbour" * 37


@given(*[st.lists(st.sampled_from(["A", "b" * 90, " ", ". ", "\n\n"])).map("".join)] * 2)
def test_the_window_always_holds_the_answer(before, after):
    answer = "1399. Then"
    window = cut_window(before + answer + after, len(before), len(before) + len(answer))
    assert answer in window
    assert len(window) <= 600 + len(answer)
