from askmill.kb.words import insert_placeholder, join_tokens, split_words


def test_the_subject_is_found_as_whole_words_only():
    question = split_words("Which industrial band is In in?")
    assert insert_placeholder(question, ["in"])[0] == [
        "which",
        "industrial",
        "band",
        "is",
        "[S]",
        "in",
        "?",
    ]
    assert insert_placeholder(question, ["dust", ""]) == (question, None)


def test_joining_restores_the_name_with_its_punctuation_attached():
    assert join_tokens(["what", "is", "[S]", "'s", "genre", "?"], "Oss") == "what is Oss's genre?"
