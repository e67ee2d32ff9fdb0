from collections import Counter

import pytest

from askmill.errors import AskmillError
from askmill.io.sql import open_database
from askmill.kb.ids import normalize_id
from askmill.kb.sources.entities import iter_entity_batches, load_statements
from askmill.kb.sources.ingest import read_facts
from askmill.kb.sources.wikidata import name_property
from askmill.kb.summaries import check_subjects_are_named
from askmill.kb.tables import ENTITIES, FACTS
from askmill.runtime.counts import Counts

ITEM, CLAIM = "http://www.wikidata.org/entity/", "http://www.wikidata.org/prop/direct/"
LABEL = "<http://www.w3.org/2000/01/rdf-schema#label>"
PREFIXES = f"""@prefix wd: <{ITEM}> . @prefix wdt: <{CLAIM}> .
@prefix p: <http://www.wikidata.org/prop/> . @prefix xsd: <http://www.w3.org/2001/XMLSchema#> .
"""


@pytest.fixture
def read_entities(save, tmp_path):
    def read(name, content, *facts):
        rows = [dict(zip(FACTS.schema.names, fact.split(), strict=True)) for fact in facts]
        FACTS.write(tmp_path / "facts", rows)
        with open_database(facts=tmp_path / "facts") as connection:
            load_statements(connection, tmp_path, [save(name, content).name], Counts())
            ENTITIES.write_batches(tmp_path / "entities", iter_entity_batches(connection))
        return {row["entity"]: row for row in ENTITIES.read(tmp_path / "entities")}

    return read


def test_every_spelling_of_an_id_is_one_id():
    spellings = ["P19", "wd:P19", "wdt:P19", f"<{ITEM}P19>", f"{CLAIM}P19"]
    assert {*map(normalize_id, [*spellings, "https://www.wikidata.org/wiki/Property:P19"])} == {
        "P19"
    }


@pytest.mark.parametrize("name", ["dump.nt", "items.ttl"])
def test_bare_ids_get_the_names_and_types_of_their_iris(read_entities, name):
    labels = {"Q1": "Ida Holm", "Q5": "human", "P9001": "harbour master"}
    lines = [f'<{ITEM}{key}> {LABEL} "{text}"@en .' for key, text in labels.items()]
    lines += [f"<{ITEM}Q1> <{CLAIM}P31> <{ITEM}{type_}> ." for type_ in ("Q5", "Q6")]
    entities = read_entities(name, "\n".join(lines), "Q1 R9001 Q2", 'Q1 P569 "1871-03-09"')
    assert {key: row["name"] for key, row in entities.items()} == {
        "Q1": "Ida Holm",
        "Q2": None,
        "R9001": "harbour master of",
        "P569": "date of birth",
        '"1871-03-09"': "9 March 1871",
    }
    assert entities["Q1"]["type_labels"] == ["human"]


def test_an_item_gets_the_types_of_the_freebase_entity_that_it_links_to(read_entities):
    content = f"""<{ITEM}Q1> <{CLAIM}P646> "/m/a" .\n<{ITEM}Q1> {LABEL} "Oss River"@en .
<fb:m.a> <fb:type.object.type> <fb:geography.river> .\n<fb:m.a> <fb:type.object.name> "Oss" ."""
    row = read_entities("dump.nt", content, "Q1 P1 Q1")["Q1"]
    assert (row["name"], row["aliases"], row["type_labels"]) == ("Oss River", ["Oss"], ["river"])


def test_a_run_in_which_no_subject_gets_a_name_stops(read_entities, tmp_path):
    read_entities("dump.nt", f'<{ITEM}Q9> {LABEL} "Oss"@en .', "Q1 P19 Q2")
    with pytest.raises(AskmillError, match="Only 0 of 1 subjects have a name, and 'Q1'"):
        check_subjects_are_named(tmp_path / "facts", tmp_path / "entities")


@pytest.mark.parametrize(
    ("label", "expected"),
    [("part of", "has part"), ("has part", "part of"), ("named after", "inverse of named after")],
)
def test_an_inverse_property_reads_in_the_other_direction(label, expected):
    assert name_property("R1", label) == expected


def test_only_direct_claims_that_are_not_identifiers_are_facts(save):
    graph = """wd:Q1 wdt:P19 wd:Q2 ; wdt:P1082 "+145674"^^xsd:decimal ; wdt:P214 "113230702" ;
    wdt:P571 "1846-01-01T00:00:00Z"^^xsd:dateTime ; wdt:P856 <https://oss.example/> ;
    p:P19 <http://www.wikidata.org/entity/statement/Q1-a> ; <urn:likes> wd:Q3 ."""
    assert list(read_facts(save("a.ttl", PREFIXES + graph))) == [
        ("Q1", "P19", "Q2"),
        ("Q1", "P1082", '"145674"'),
        "identifier",
        ("Q1", "P571", '"1846"'),
        "identifier",
        "not_direct_claim",
        ("Q1", "urn:likes", "Q3"),
    ]


def test_a_real_item_has_facts_about_itself_only(shared):
    facts = read_facts(shared / "rdf/wikidata-full-Q42.ttl.gz")
    subjects = Counter(fact[0] for fact in facts if isinstance(fact, tuple))
    assert [*subjects] == ["Q42"]
    assert 40 < subjects["Q42"] < 100
