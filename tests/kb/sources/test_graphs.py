import pytest

from askmill.kb.sources.graphs import iter_graph_facts
from askmill.kb.sources.ingest import add_question_facts

PREFIXES = """@prefix : <http://example.org/> .
@prefix xsd: <http://www.w3.org/2001/XMLSchema#> .
@prefix owl: <http://www.w3.org/2002/07/owl#> .
"""


@pytest.mark.parametrize(
    ("literal", "expected"),
    [
        ('"+1846"^^xsd:decimal', "1846"),
        ("3.50", "3.50"),
        ('"007"^^xsd:nonNegativeInteger', "7"),
        ("1.5E3", "1500"),
        ('"5"^^xsd:double', "5"),
        ("1e300", "1e300"),
        ('"INF"^^xsd:double', "INF"),
        ('"1952-03-11T00:00:00Z"^^xsd:dateTime', "1952-03-11"),
        ('"1952-03-11T09:30:00Z"^^xsd:dateTime', "1952-03-11T09:30:00Z"),
        ('"-0420-01-01T00:00:00Z"^^xsd:dateTime', "-0420-01-01T00:00:00Z"),
        ('"1903"^^xsd:gYear', "1903"),
        ('"1903-05"^^xsd:gYearMonth', "May 1903"),
        ('"1903-05-04+01:00"^^xsd:date', "1903-05-04"),
        ('"many"^^xsd:integer', "many"),
        ('"many"^^xsd:decimal', "many"),
        ('"007"', "007"),
        ("true", "true"),
    ],
)
def test_a_typed_literal_is_read_as_its_value(save, caplog, literal, expected):
    [(_, _, value)] = iter_graph_facts(save("a.ttl", f"{PREFIXES}:a :p {literal} ."))
    assert (value, caplog.text) == (f'"{expected}"', "")


@pytest.mark.parametrize(
    "predicate",
    [
        "a",
        "owl:sameAs",
        "<http://www.w3.org/2000/01/rdf-schema#comment>",
        "<http://www.w3.org/2004/02/skos/core#prefLabel>",
        "<http://xmlns.com/foaf/0.1/name>",
        "<http://schema.org/name>",
        "<https://schema.org/name>",
        "<http://purl.org/dc/terms/title>",
        "<http://purl.org/dc/elements/1.1/title>",
    ],
)
def test_a_name_or_schema_statement_is_not_a_fact(save, predicate):
    path = save("a.ttl", f'{PREFIXES}:a {predicate} "Oss" .')
    assert list(iter_graph_facts(path)) == ["name_or_schema"]


def test_a_malformed_line_of_n_triples_is_counted_and_skipped(save, caplog):
    lines = ["<urn:a> <urn:p> <urn:b> .", r'<urn:a> <urn:p> "\x" .', "<urn:c> <urn:p> <urn:b> ."]
    facts = list(iter_graph_facts(save("a.nt", "\n".join(lines))))
    assert facts == [("urn:a", "urn:p", "urn:b"), "malformed", ("urn:c", "urn:p", "urn:b")]
    assert "a.nt, line 2" in caplog.text


@pytest.mark.parametrize("iri", ["s3://Bucket/Key", "doi:10.1/A.b", "mailto:Ada@oss.example"])
def test_an_iri_of_any_scheme_is_kept(save, iri):
    assert next(iter_graph_facts(save("a.ttl", f"<{iri}> <{iri}> <{iri}> ."))) == (iri,) * 3


@pytest.mark.parametrize("cell", ["1903-05-04", '"1903-05-04"', "May 4, 1903"])
def test_a_questions_object_joins_the_value_that_it_spells(cell):
    fact, question = ("a", "p", '"1903-05-04"'), {"subject": "a", "predicate": "p", "object": cell}
    assert list(add_question_facts([fact], [question])) == [fact, fact]
    assert question["object"] == fact[2]
