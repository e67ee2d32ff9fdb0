import pytest

from askmill.io.files import read_bytes
from askmill.kb.sources.rdf import scan_block


@pytest.mark.parametrize(
    "name",
    ["rdf/wikidata-truthy-Q8.nt", "rdf/freebase-dump-head.nt.gz", "kb/wikidata-sitelinks.nt.gz"],
)
def test_the_signature_search_finds_what_parsing_every_line_does(shared, name):
    block = read_bytes(shared / name)
    assert scan_block(True, block).statements == scan_block(False, block).statements
