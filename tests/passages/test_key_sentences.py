from askmill.passages.key_sentences import select_key_sentence


def test_the_key_sentence_contains_the_given_mention():
    passage = "Brenn lost the vote. A year later Brenn won it."
    assert select_key_sentence(passage, 34, 39) == ((21, 47), "contains")


def test_an_answer_across_sentences_gets_the_closest_by_rouge():
    assert select_key_sentence("It rained. Roads shut. Trade fell.", 3, 21) == ((11, 22), "rouge")


def test_text_without_sentence_ends_is_cut_around_the_answer():
    assert select_key_sentence("mill " * 10_000, 25_000, 25_004) == ((23_000, 26_999), "contains")


def test_of_sentences_with_equal_rouge_l_the_first_is_selected():
    assert select_key_sentence("It rained. It froze.", 3, 13) == ((0, 10), "rouge")
