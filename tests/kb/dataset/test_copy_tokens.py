from hypothesis import given
from hypothesis import strategies as st

from askmill.kb.dataset.copy_tokens import (
    CONTEXT_COLUMNS,
    build_copy_tokens,
    collect_copies,
    insert_copy_tokens,
    restore_copy_tokens,
)
from askmill.kb.words import split_words

TAGGED = st.lists(
    st.tuples(st.sampled_from(["of", "film", "by", "[S]"]), st.sampled_from(["NOUN", "ADP"]))
)


def test_a_repeated_part_of_speech_is_numbered():
    tokens = build_copy_tokens(1, ["[S]", "cause", "of", "death"], ["", "NOUN", "ADP", "NOUN"])
    assert tokens == ["[S]", "[C1_NOUN]", "[C1_ADP]", "[C1_NOUN_2]"]


@given(
    contexts=st.tuples(TAGGED, TAGGED, TAGGED),
    fragments=st.lists(st.sampled_from(["of", "Film", "by", "who", "[C1_NOUN]", "[S]", "?"])),
)
def test_restoring_inverts_inserting(contexts, fragments):
    example = {}
    for number, (name, tagged) in enumerate(zip(CONTEXT_COLUMNS, contexts, strict=True), 1):
        tokens, tags = [word for word, _ in tagged], [tag for _, tag in tagged]
        example |= {
            name: " ".join(tokens),
            f"{name}_copy": " ".join(build_copy_tokens(number, tokens, tags)),
        }
    question, copies = split_words(" ".join(fragments)), collect_copies(example)
    annotated = insert_copy_tokens(question, copies)
    assert restore_copy_tokens(annotated, copies) == question
    assert not set(annotated) & set(copies.values())


def test_a_token_that_the_contexts_lack_is_not_left_in_the_question():
    assert restore_copy_tokens(["which", "[C3_ADJ]", "[C3_NOUN]"], {"[C3_NOUN]": "city"}) == [
        "which",
        "city",
    ]
