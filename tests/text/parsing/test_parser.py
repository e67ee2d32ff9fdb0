import pytest

from askmill.errors import AskmillError
from askmill.passages.triples import is_selected
from askmill.text.parsing.parse import ROOT
from askmill.text.parsing.parser import check_language, parse_sentences
from tests.treebank import read_gold_sentences


@pytest.mark.parametrize(
    ("sentence", "expected"),
    [
        ("She gave him a book.", "gave>nsubj>She gave>iobj>him gave>obj>book"),
        ("The town is a port.", "port>nsubj>town"),
        ("The ship is in the harbour.", "harbour>nsubj>ship"),
        ("There is a mill.", "is>nsubj>mill"),
        ("The bell was cast in a foundry.", "cast>nsubj:pass>bell"),
        ("They made it easy.", "made>nsubj>They made>obj>it made>xcomp>easy"),
        ("Marie Curie  discovered\nradium.", "discovered>nsubj>Marie discovered>obj>radium"),
    ],
)
def test_core_arguments_are_in_universal_dependencies(parser, sentence, expected):
    parse = parse_sentences([sentence], parser)[sentence]
    text = [sentence[word.start : word.end] for word in parse]
    edges = [
        f"{text[word.head]}>{word.relation}>{text[index]}"
        for index, word in enumerate(parse)
        if is_selected(word.relation, "core")
    ]
    assert edges == expected.split()


def test_core_edges_match_the_gold_treebank_and_every_parse_is_a_tree(shared, parser):
    gold = read_gold_sentences(shared / "ud" / "en_ewt-ud-dev.conllu.gz")
    parses = parse_sentences((text for text, _ in gold), parser)
    match_count = total = 0
    for text, edges in gold:
        parse = parses[text]
        expected = {edge for edge, relation in edges.items() if is_selected(relation, "core")}
        actual = {(parse[w.head].start, w.start) for w in parse if is_selected(w.relation, "core")}
        match_count, total = (
            match_count + len(actual & expected),
            total + len(actual) + len(expected),
        )
        reached = {ROOT}
        for _ in parse:
            reached |= {index for index, word in enumerate(parse) if word.head in reached}
        assert len(reached) == len(parse) + 1, text
    assert 2 * match_count / total >= 0.87


def test_german_text_stops_at_an_english_parser(parser):
    german = [f"Die Stadt liegt seit {year} an einem breiten Fluss." for year in range(100)]
    with pytest.raises(AskmillError, match=r"not English.*parser\.model"):
        parse_sentences(german, parser)


@pytest.mark.parametrize(
    "text",
    [
        "Ada Brenn gründete 1846 die Zunft der Weber.",
        "La ville est située sur une rivière très large.",
        "北京是中国的首都。它有很多人口,也有很长的历史。",
    ],
)
def test_a_short_foreign_text_is_refused(parser, text):
    with pytest.raises(AskmillError, match="not English"):
        check_language([text], parser)


@pytest.mark.parametrize(
    "template",
    [
        "Engineer Anna replaced pump {} at station 7 on Monday.",
        "Valve V{} leaked. Anna fixed two seals.",
        "Señor Muñoz sold {} farms in São Paulo to Björk Ødegård.",
        "Johannes van der Waals studied {} gases. Jacobus van Hoff studied osmosis. "
        "Antonie van Leeuwenhoek studied microbes.",
        "Leonardo da Vinci met Vasco da Gama. Miguel de Cervantes visited La Paz {} times. "
        "Ludwig van Beethoven met Otto von Bismarck.",
    ],
)
def test_terse_english_is_accepted(parser, template):
    sentences = [template.format(number) for number in range(100)]
    check_language(sentences[:1], parser)
    assert len(parse_sentences(sentences, parser)) == 100
