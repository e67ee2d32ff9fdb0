"""The fast cleaner against a plain one that walks mwparserfromhell's tree, on real pages."""

import bz2
import re
import unicodedata

import mwparserfromhell
import pytest
from hypothesis import given
from hypothesis import strategies as st
from lxml import etree
from mwparserfromhell import nodes

from askmill.kb.sources.wikipedia.links import HIDDEN_PREFIXES
from askmill.kb.sources.wikipedia.sentinels import BOX, PRONUNCIATION, TABLE_END, UNRENDERED
from askmill.kb.sources.wikipedia.tags import FORMULA_ELEMENTS, HIDDEN_ELEMENTS
from askmill.kb.sources.wikipedia.templates import parse_arguments, render_template
from askmill.kb.sources.wikipedia.wikitext import convert_to_prose
from askmill.text.sentences import find_sentence_spans

# Parentheticals and pronunciations are dropped by rule, so neither side's are compared.
PARENTHETICAL = re.compile(rf"\([^()]*\)|{PRONUNCIATION}.*?{PRONUNCIATION}")
NON_PROSE_LINE = re.compile(r"^\s*[*#:;=|!{].*", re.MULTILINE)
MIN_SENTENCE_CHARACTERS = 30


def render_tree(wikicode):
    return "".join(map(render_node, wikicode.nodes)) if wikicode else ""


def render_node(node):
    match node:
        case nodes.Text():
            return node.value
        case nodes.HTMLEntity():
            return node.normalize()
        case nodes.Template():
            arguments = (f"{param.name}={render_tree(param.value)}" for param in node.params)
            text = render_template("|".join([render_tree(node.name), *arguments]))
            return render_tree(mwparserfromhell.parse(text))
        case nodes.Wikilink():
            prefix, colon, _ = str(node.title).lower().partition(":")
            is_hidden = colon and prefix.strip() in HIDDEN_PREFIXES
            return "" if is_hidden else render_tree(node.text or node.title)
        case nodes.ExternalLink():
            return render_tree(node.title if node.brackets else node.url)
        case nodes.Tag() if node.tag.lower() in FORMULA_ELEMENTS:
            return UNRENDERED
        case nodes.Tag() if node.tag.lower() not in HIDDEN_ELEMENTS:
            return node.wiki_markup or render_tree(node.contents)
    return ""


def normalize_text(text):
    """Keep the letters and digits, and the sentinel for unrendered markup."""
    return re.sub(rf"[^\w{UNRENDERED}]|_", "", unicodedata.normalize("NFKC", text))


def list_sentences(text):
    text = PARENTHETICAL.sub("", text)
    sentences = (normalize_text(text[start:end]) for start, end in find_sentence_spans(text))
    return [sentence for sentence in sentences if len(sentence) >= MIN_SENTENCE_CHARACTERS]


@pytest.fixture(scope="module")
def articles(shared):
    dump = bz2.decompress((shared / "wikipedia/enwiki-206-pages.xml.bz2").read_bytes())
    pages = etree.fromstring(dump).iterfind("{*}page")
    return {
        page.findtext("{*}title"): page.findtext("{*}revision/{*}text")
        for page in pages
        if page.findtext("{*}ns") == "0" and page.find("{*}redirect") is None
    }


@pytest.mark.slow
def test_the_sentences_are_those_of_the_reference(articles):
    in_reference, in_prose = [], []
    for wikitext in articles.values():
        reference = render_tree(mwparserfromhell.parse(wikitext, skip_style_tags=True))
        reference = re.sub(f"[{BOX}{TABLE_END}]", "", NON_PROSE_LINE.sub("", reference))
        prose = convert_to_prose(wikitext)
        reference_text, prose_text = (
            normalize_text(PARENTHETICAL.sub("", text)) for text in (reference, prose)
        )
        in_reference += [sentence in reference_text for sentence in list_sentences(prose)]
        intact = (sentence for sentence in list_sentences(reference) if UNRENDERED not in sentence)
        in_prose += [sentence in prose_text for sentence in intact]
    assert len(in_reference) > 15_000
    assert sum(in_reference) / len(in_reference) > 0.995
    assert sum(in_prose) / len(in_prose) > 0.995


@pytest.mark.parametrize("title", ["Angola", "Actinopterygii", "Afghanistan", "Aikido"])
def test_a_first_sentence_with_a_pronunciation_is_kept(articles, title):
    assert convert_to_prose(articles[title]).startswith(title)


@given(st.lists(st.sampled_from([*"||==1 2a\n", "&amp;", "<b>|</b>"]), max_size=12).map("".join))
def test_a_templates_arguments_are_those_of_the_full_parse(text):
    [template] = mwparserfromhell.parse(f"{{{{t|{text}}}}}", skip_style_tags=True).nodes
    arguments, options = parse_arguments(f"t|{text}")
    actual = {str(index): value for index, value in enumerate(arguments, 1)} | options
    expected = {param.name.strip(): param.value.strip() for param in template.params}
    assert expected.items() <= actual.items()
    assert not any(actual[name] for name in actual.keys() - expected)
