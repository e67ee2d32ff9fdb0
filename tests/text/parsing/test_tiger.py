import pytest
from hypothesis import given
from hypothesis import strategies as st

from askmill.text.parsing.language import get_parser_language
from askmill.text.parsing.parse import ROOT
from askmill.text.parsing.tiger import convert_tiger_tree
from askmill.text.parsing.trees import Node

POS = {"ART": "DET", "NN": "NOUN", "NE": "PROPN", "ADJD": "ADJ"}


def convert_words(sentence):
    """Each word is `text/tag/relation/head`, with heads counted from one and 0 for the root."""
    words = [word.split("/") for word in sentence.split()]
    nodes = [
        Node(text, tag, POS.get(tag, "X"), int(head) - 1 if int(head) else ROOT, relation)
        for text, tag, relation, head in words
    ]
    convert_tiger_tree(nodes)
    return {(nodes[n.head].text, n.relation, n.text) for n in nodes if n.head != ROOT}


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        (
            "ada/NE/sb/2 hat/VAFIN/root/0 oss/NE/da/6 die/ART/nk/5 mühle/NN/oa/6 gebaut/VVPP/oc/2",
            "gebaut nsubj ada, gebaut aux hat, gebaut iobj oss, gebaut obj mühle, mühle det die",
        ),
        (
            "oss/NE/sb/2 ist/VAFIN/root/0 von/APPR/sbp/5 ada/NE/nk/3 gebaut/VVPP/oc/6 "
            "worden/VAPP/oc/2",
            "gebaut nsubj:pass oss, gebaut aux ist, gebaut aux:pass worden, "
            "gebaut obl:agent ada, ada case von",
        ),
        (
            "oss/NE/sb/2 ist/VAFIN/root/0 alt/ADJD/pd/2 und/KON/cd/3 klein/ADJD/cj/4",
            "alt nsubj oss, alt cop ist, alt conj klein, klein cc und",
        ),
    ],
)
def test_content_words_become_heads(sentence, expected):
    assert convert_words(sentence) == {tuple(edge.split()) for edge in expected.split(", ")}


@given(st.data())
def test_any_tree_stays_a_tree(data):
    tags = st.sampled_from("APPR VAFIN VMFIN VAPP VVPP VVINF NN KON".split())
    relations = st.sampled_from("nk oc pd cd cj sb mo".split())
    nodes = [Node("ist", data.draw(tags), "X", ROOT, "root")]
    for index in range(1, 8):
        head = data.draw(st.integers(0, index - 1))
        nodes.append(Node("ist", data.draw(tags), "NOUN", head, data.draw(relations)))
    convert_tiger_tree(nodes)
    assert [node.relation for node in nodes if node.head == ROOT] == ["root"]
    ancestors = range(len(nodes))
    for _ in nodes:
        ancestors = [nodes[index].head for index in ancestors if index != ROOT]
    assert set(ancestors) <= {ROOT}


def test_a_parsers_language_is_known_without_loading_it(tmp_path):
    (tmp_path / "meta.json").write_text('{"lang": "fr"}')
    models = ["de_core_news_sm", "en", "stanza_resources/sv", str(tmp_path)]
    assert [*map(get_parser_language, models)] == ["de", "en", "sv", "fr"]
