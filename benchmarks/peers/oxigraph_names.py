"""English labels and aliases, and Freebase links, from a loop over every triple."""

import bz2
import json
import sys

from pyoxigraph import NamedNode, RdfFormat, parse

LINK = NamedNode("http://www.wikidata.org/prop/direct/P646")
WANTED = {
    LINK,
    NamedNode("http://www.w3.org/2000/01/rdf-schema#label"),
    NamedNode("http://www.w3.org/2004/02/skos/core#altLabel"),
}
path = sys.argv[1]
source = {"input": bz2.BZ2File(path)} if path.endswith(".bz2") else {"path": path}
kept = [
    (triple.subject.value, predicate.value, triple.object.value)
    for triple in parse(**source, format=RdfFormat.N_TRIPLES, lenient=True)
    if (predicate := triple.predicate) in WANTED
    and ((language := triple.object.language) in (None, "en") or language.startswith("en-"))
]
print(json.dumps({"kept": len(kept)}))
