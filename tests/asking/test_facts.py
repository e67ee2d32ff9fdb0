import pytest
import rdflib

from askmill.asking import Fact, graph_facts
from askmill.errors import AskmillError
from askmill.kb.sources.ingest import deduplicate_facts, read_facts
from askmill.runtime.counts import Counts

EX = "http://example.org/"
TURTLE = f"""\ufeff@prefix ex: <{EX}> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
ex:Q1 a ex:RiverPilot ; rdfs:label "Ada Brenn", "Ada Brenne"@de ;
    ex:birthPlace ex:Caf%C3%A9_Oss ; ex:P7 1903 ; ex:address [ ex:street "Quay" ] .
ex:P7 rdfs:label "Year of licence"@en .
"""


@pytest.mark.parametrize("name", ["graph.ttl", "graph.nt"])
def test_a_graph_gives_facts_in_its_own_words(save, name):
    n_triples = rdflib.Graph().parse(data=TURTLE[1:]).serialize(format="nt")
    file = save(name, TURTLE if "ttl" in name else n_triples)
    assert graph_facts(file) == [
        Fact("Ada Brenn", "year of licence", "1903", "river pilot", "year of licence", f"{EX}P7"),
        Fact(
            "Ada Brenn", "birth place", "Café Oss", "river pilot", "birth place", f"{EX}birthPlace"
        ),
    ]


def test_each_triple_is_a_fact_or_has_a_reason(save):
    counts = Counts()
    counts.kept = sum(map(len, deduplicate_facts(read_facts(save("graph.ttl", TURTLE)), counts)))
    assert counts.build_metrics()["reasons"] == {"blank_node": 2, "name_or_schema": 4}


def test_broken_turtle_is_named_with_its_line(save):
    with pytest.raises(AskmillError, match=r"graph\.ttl, line 6: not valid RDF"):
        graph_facts(save("graph.ttl", TURTLE + "other:a ex:b ex:c .\n"))


def test_an_rdflib_graph_gives_the_facts_of_its_file(save):
    assert graph_facts(rdflib.Graph().parse(data=TURTLE[1:])) == graph_facts(save("a.ttl", TURTLE))


@pytest.mark.parametrize("name", ["graph.ttl", "graph.nt"])
def test_a_named_blank_node_is_used_and_other_facts_are_reported(save, caplog, name):
    graph = rf"""<{EX}book/1> <{EX}author> _:a .
<{EX}book/1> <http://purl.org/dc/elements/1.1/title> "Low Tide" .
_:a <http://xmlns.com/foaf/0.1/name> "Ida Holm" .
<{EX}book/2> <{EX}author> _:a .
<{EX}book/1> <{EX}editor> _:b .
<{EX}Z\u00FCrich> <{EX}mayor> _:a .
<{EX}Z\u00FCrich> <http://www.w3.org/2000/01/rdf-schema#label> "City of Zurich" .
<{EX}Zürich> <http://www.w3.org/1999/02/22-rdf-syntax-ns#type> <http://www.w3.org/ns/org#Site> .
"""
    facts = [
        (fact.subject, fact.subject_type, fact.object) for fact in graph_facts(save(name, graph))
    ]
    assert facts == [("City of Zurich", "site", "Ida Holm"), ("Low Tide", "thing", "Ida Holm")]
    assert "Left out: 1 as blank_node, 1 as subject_without_name." in caplog.text


def test_one_malformed_line_does_not_stop_a_graph_without_labels(save):
    lines = [f"<{EX}A> <{EX}p> <{EX}B> .", rf'<{EX}A> <{EX}p> "\x" .', f"<{EX}C> <{EX}p> <{EX}B> ."]
    assert [fact.subject for fact in graph_facts(save("a.nt", "\n".join(lines)))] == ["A", "C"]
