from itertools import accumulate

import pytest
from hypothesis import given
from hypothesis import strategies as st

from askmill.text.sentences import find_sentence_spans
from tests.treebank import read_sentence_blocks


@pytest.mark.parametrize(
    "annotated",
    [
        "It rained.| Roads shut!| Did trade fall?| Yes.",
        "Dr. Brenn met J. R. Tarvik at St. Oss in the U.S. Army.",
        "It is in the U.S.| The town has 3.5 mills, e.g. this one.",
        'He said "Go."| She left.[citation needed]| 1846 was wet.',
        "A heading|\n\nand a paragraph",
        "Am 3. Oktober kam die sog. Flut.| Im 19. Jahrhundert starb der 2. Graf.| Er war 45.| Ja.",
        "It was sold to Oss Inc.| In 1961 it closed.",
        "orlund is a village.| dr. holm built its pier at 5 p.m. on monday.| is it oak?| yes.",
        "It is quiet.|It boils in 2 minutes!|Great lid (really).|Buy it at Oss.com or Oss.Com.",
        "it is quiet.|it boils fast.|UPDATE: it broke.",
        "Call java.util.List or String.Format in St.Louis (U.S.A.) today.",
        "You need:|\n- two mills|\n* one ferry,\n  or a Boat|\nThe rest is optional.",
        "Steps|\r\n1. Open the lid|\r\n2) Pour the tea.|\r\n3. Drink it",
        "It was founded by Ida\nHolm at the age of\n45.| She died in\n1902.| It closed.",
        "They lost the war.:245| The end came.[1]:12–14| It was 3:30.",
        "The answer was no.| She left.| The lamp was lit.| She ate a fig.| It was No. 5.",
        'Ossby (lit. "river town") has 5 sq. miles, approx. ten mills, etc. and a ferry.',
        '"Why?" he asked.| Yahoo! is large... and old.| Gen. A. Brenn lives on Oss St.| It is new.',
    ],
)
def test_sentences_end_where_a_reader_ends_them(annotated):
    text = annotated.replace("|", "")
    actual = [text[start:end] for start, end in find_sentence_spans(text)]
    assert actual == [part.strip() for part in annotated.split("|")]


@given(st.text(' \n\r.?"()[]aAé🌋-1:*'))
def test_spans_cover_all_but_whitespace_once(text):
    joined = "".join(text[start:end] for start, end in find_sentence_spans(text))
    assert "".join(joined.split()) == "".join(text.split())


def get_boundaries(sentences):
    """Offsets that count no whitespace, without the end of the text."""
    return set(accumulate(len("".join(sentence.split())) for sentence in sentences[:-1]))


@pytest.mark.parametrize(("convert_case", "min_f1"), [(str, 0.89), (str.lower, 0.87)])
def test_boundaries_match_the_gold_treebank(shared, convert_case, min_f1):
    paragraphs = []
    for block in read_sentence_blocks(shared / "ud" / "en_ewt-ud-dev.conllu.gz"):
        if "# newpar" in block or "# newdoc" in block:
            paragraphs.append([])
        paragraphs[-1].append(convert_case(block.partition("# text = ")[2].partition("\n")[0]))
    match_count = total = 0
    for sentences in paragraphs:
        text = " ".join(sentences)
        expected = get_boundaries(sentences)
        actual = get_boundaries([text[start:end] for start, end in find_sentence_spans(text)])
        match_count += len(expected & actual)
        total += len(expected) + len(actual)
    assert 2 * match_count / total >= min_f1
