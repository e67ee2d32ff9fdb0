"""The RDF terms that give names, types and links, from rdflib's vocabularies."""

from functools import cache
from typing import NamedTuple

from askmill.kb.sources.wikidata import FREEBASE_LINK


class RdfTerms(NamedTuple):
    """Each IRI is a plain `str`, since rdflib's `URIRef` never equals one."""

    rdf_type: str
    schema_about: str
    # The statement kind of each predicate, for a Wikidata item and for any other subject.
    wikidata_kinds: dict[str, str]
    name_kinds: dict[str, str]
    # The predicates of these namespaces describe a graph's schema, and state no facts.
    schema_namespaces: tuple[str, ...]


@cache
def load_rdf_terms() -> RdfTerms:
    """rdflib is imported here, so that only a process that reads RDF pays for the import."""
    from rdflib import DC, DCTERMS, FOAF, OWL, RDF, RDFS, SDO, SKOS, Namespace

    http_schema = Namespace("http://schema.org/")  # SDO is the https form
    name_kinds: dict[str, str] = {
        **dict.fromkeys(
            ["type.object.name", "type.object.en_name", RDFS.label, SKOS.prefLabel], "name"
        ),
        **dict.fromkeys([FOAF.name, SDO.name, http_schema.name, DCTERMS.title, DC.title], "label"),
        **dict.fromkeys(["common.topic.alias", SKOS.altLabel], "alias"),
    }
    return RdfTerms(
        rdf_type=str(RDF.type),
        schema_about=str(http_schema.about),
        wikidata_kinds={
            str(RDFS.label): "label",
            str(SKOS.altLabel): "alias",
            FREEBASE_LINK: "link",
        },
        name_kinds={str(iri): kind for iri, kind in name_kinds.items()},
        schema_namespaces=(str(RDF), str(RDFS), str(OWL)),
    )
