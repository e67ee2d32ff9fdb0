from collections import Counter
from itertools import permutations
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from askmill.kb.mining.alignment import align_facts
from askmill.kb.mining.name_index import MAX_FACTS_PER_PAIR, write_index
from askmill.kb.tables import ENTITIES, FACTS
from askmill.runtime.counts import Counts
from tests.kb.rows import build_entity


@pytest.fixture
def align(tmp_path):
    def align_text(subject, object_, text, title="Page", counts=None, types=()):
        object_id = object_ if object_.startswith('"') else "o"
        FACTS.write(tmp_path / "facts", [{"subject": "s", "predicate": "p", "object": object_id}])
        entities = [
            build_entity("s", subject),
            build_entity(object_id, None, *types, aliases=[object_]),
            build_entity("x", "In Oss"),
        ]
        ENTITIES.write(tmp_path / "entities", entities)
        write_index(tmp_path / "index", tmp_path / "facts", tmp_path / "entities")
        facts, articles = FACTS.load(tmp_path / "facts"), [{"title": title, "text": text}]
        [alignments] = align_facts(facts, tmp_path / "index", articles, counts or Counts())
        rows = alignments.to_pylist()
        return [
            tuple(
                row["sentence"][row[f"{role}_start"] : row[f"{role}_end"]]
                for role in ("subject", "object")
            )
            for row in rows
        ]

    return align_text


@pytest.mark.parametrize(
    ("subject", "object_", "text", "expected"),
    [
        ("velmora", "Oss", "It rained. 🌋 İ The Oss, by Velmora's quay.", [("Velmora", "Oss")]),
        ("Velmora", "Oss", "Velmora has a gloss.", []),
        ("Velmora", "Oss", "Velmora is a port. The Oss is a river.", []),
        ("Brenn", "Oss", "Brenn was born in Oss.", [("Brenn", "Oss")]),
        ("in", "Oss", "Mills stand in Oss.", []),
        ("University of Tarvik", "Tarvik", "The University of Tarvik is old.", []),
        (
            "University of Tarvik",
            "Tarvik",
            "The University of Tarvik is in Tarvik.",
            [("University of Tarvik", "Tarvik")],
        ),
    ],
)
def test_mentions_are_whole_words_of_one_sentence_that_do_not_overlap(
    align, subject, object_, text, expected
):
    assert align(subject, object_, text) == expected


@pytest.mark.parametrize(
    ("title", "text", "expected"),
    [
        (
            "Ada Brenn",
            "She sang. She left Oss. Tom Brenn sang. Brenn was in Oss.",
            ["She", "Brenn"],
        ),
        (
            "Ada Brenn (film)",
            "This is a film. The film is set in Oss. The cast left Oss.",
            ["The film"],
        ),
        ("Ada Brenn (film)", "This is a film. It is set in Oss. He left Oss.", ["It"]),
        ("Ada Brenn", "This is a town. As of 2010, the town was near Oss.", ["the town"]),
        ("Tom Brenn", "He sang. He left Oss.", []),
    ],
)
def test_an_article_refers_to_its_subject_by_pronouns_and_short_names(align, title, text, expected):
    assert [subject for subject, _ in align("Ada Brenn", "Oss", text, title)] == expected


@pytest.mark.parametrize(
    ("object_", "mention"),
    [
        ('"1871-03-09"', "9 March 1871"),
        ('"1871-03-09"', "March 9th, 1871"),
        ('"84.0"', "84"),
        ('"145674"', "145,674"),
        ("Low Tide (novel)", "Low Tide"),
        ("Orlund, Norrmark", "Orlund"),
        ("Åsa Løberg", "Asa Loberg"),
        ("U.S.", "U.S"),
        ("Actor", "actor"),
        ("1941", "1941"),
    ],
)
def test_an_object_aligns_in_each_of_its_spellings(align, object_, mention):
    assert align("Brenn", object_, f"Brenn chose {mention}.") == [("Brenn", mention)]


@pytest.mark.parametrize(
    ("object_", "types", "text"),
    [
        ("The U", [], "Brenn left the U.S. for good."),
        ("Go", [], "Brenn had to go to the page."),
        ("Rust", ["x.programming_language"], "Brenn removed the rust."),
        ("1941", [], "Brenn was born in 1941."),
        ('"84"', [], "Brenn weighs 84.5 or 1,084."),
        ("Earth, Wind & Fire", [], "Brenn left Earth."),
    ],
)
def test_a_name_does_not_align_with_another_use_of_its_letters(align, object_, types, text):
    assert align("Brenn", object_, text, types=types) == []


@pytest.mark.parametrize(
    ("name", "text", "expected"),
    [
        ("Nils Ekdal", "Nils Ekdal was a mayor. Ekdal died in Oss.", "Ekdal"),
        ("Per van Dam", "Per van Dam was a pilot. He died in Oss.", "He"),
        ("Ida McHolm Jr.", "She was a pilot. Her home was Oss.", "Her"),
    ],
)
def test_any_personal_name_has_pronouns_and_a_surname(align, name, text, expected):
    assert align(name, "Oss", text, name) == [(expected, "Oss")]


def test_namesakes_align_a_bounded_number_of_times(tmp_path):
    facts, entities, index = (tmp_path / name for name in "fei")
    FACTS.write(facts, [{"subject": f"s{n}", "predicate": "p", "object": "o"} for n in range(500)])
    namesakes = [build_entity(f"s{n}", "Brenn") for n in range(500)]
    ENTITIES.write(entities, [*namesakes, build_entity("o", "Oss")])
    write_index(index, facts, entities)
    articles = [{"title": "Page", "text": "Brenn left Oss."}]
    [alignments] = align_facts(FACTS.load(facts), index, articles, Counts())
    assert len(alignments) == MAX_FACTS_PER_PAIR


def test_each_sentence_that_does_not_align_has_its_own_reason(align):
    text = "Velmora is on the Oss. It rained. Velmora is " + "very " * 300 + "near the Oss."
    align("Velmora", "Oss", text, counts=(counts := Counts()))
    assert counts == Counts(3, 1, Counter(no_fact=1, too_long=1))


NAMES = ["Oss", "Tarvik", "Velmora", "Brenn", "Iskel", "Café"]


@settings(max_examples=15)
@given(
    pairs=st.sets(st.sampled_from([*permutations(NAMES, 2)]), min_size=1),
    sentences=st.lists(st.lists(st.sampled_from([*NAMES, "Gloss"]), min_size=1), min_size=1),
)
def test_alignment_equals_trying_each_fact_on_each_sentence(pairs, sentences):
    texts = [", ".join(words) + "!" for words in sentences]
    empty_columns = {"aliases": [], "types": [], "type_labels": [], "sitelink": None}
    with TemporaryDirectory() as temp_directory:
        facts, entities, index = (Path(temp_directory, name) for name in "fei")
        FACTS.write(facts, [{"subject": s, "predicate": "p", "object": o} for s, o in pairs])
        ENTITIES.write(
            entities, [{"entity": name, "name": name, **empty_columns} for name in NAMES]
        )
        write_index(index, facts, entities)
        articles = [{"title": "Page", "text": " ".join(texts)}]
        [alignments] = align_facts(FACTS.load(facts), index, articles, Counts())
    assert sorted(
        (r["sentence"], r["subject"], r["object"]) for r in alignments.to_pylist()
    ) == sorted(
        (text, *pair)
        for text, words in zip(texts, sentences, strict=True)
        for pair in pairs
        if set(pair) <= set(words)
    )
