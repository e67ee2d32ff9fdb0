import pytest

from askmill.errors import AskmillError
from askmill.io.sql import open_database
from askmill.kb.sources.entities import iter_entity_batches, load_statements
from askmill.kb.tables import FACTS
from askmill.runtime.counts import Counts

FB = "<http://rdf.freebase.com/ns/{}>".format
ITEM, LABEL = "<http://www.wikidata.org/entity/Q1>", "<http://www.w3.org/2000/01/rdf-schema#label>"
NORMALIZED = "<http://www.wikidata.org/prop/direct-normalized/P646>"
P646 = "<http://www.wikidata.org/prop/direct/P646>"


@pytest.fixture
def read_entities(save, tmp_path):
    def read(*lines, end="\n"):
        FACTS.write(tmp_path / "facts", [{"subject": "m.a", "predicate": "p", "object": "m.b"}])
        save("e.nt", end.join(lines))
        with open_database(facts=tmp_path / "facts") as connection:
            counts = Counts()
            rejects = load_statements(connection, tmp_path, ["e.nt"], counts)
            assert counts.build_metrics()["read"] == len(lines)
            return *(
                row for batch in iter_entity_batches(connection) for row in batch.to_pylist()
            ), rejects

    return read


def test_freebase_gives_names_and_types_in_both_directions(read_entities):
    named, unnamed, _ = read_entities(
        f'{FB("m.a")}\t{FB("type.object.name")}\t"Oss"@en\t.',
        f'{FB("m.a")}\t{FB("type.object.name")}\t"Osse"@de\t.',
        f"{FB('m.a')}\t{FB('type.object.type')}\t{FB('geography.body_of_water')}\t.",
        f"{FB('geography.river')}\t{FB('type.type.instance')}\t{FB('m.a')}\t.",
        '<fb:geography.river>\t<fb:type.object.name>\t"Stream"\t.',
    )
    assert (named["name"], named["aliases"]) == ("Oss", [])
    assert named["type_labels"] == ["body of water", "stream"]
    assert (unnamed["entity"], unnamed["name"], unnamed["types"]) == ("m.b", None, [])


def test_wikidata_links_through_the_plain_p646_only(read_entities):
    first, second, _ = read_entities(
        rf'{ITEM} {LABEL} "Caf\u00e9 \"Oss\""@en .',
        f'{ITEM} {LABEL} "Oss Bar"@en-gb .',
        f'{ITEM} {P646} "/m/a" .',
        f'{ITEM} {P646} "/m/b" .',
        f'<http://www.wikidata.org/entity/Q2> {LABEL} "Another"@en .',
        f'<http://www.wikidata.org/entity/Q2> {NORMALIZED} "/m/a" .',
        f"<https://en.wikipedia.org/wiki/Caf%C3%A9_Oss> <http://schema.org/about> {ITEM} .",
    )
    assert (first["name"], first["aliases"], first["sitelink"]) == (
        'Café "Oss"',
        ["Oss Bar"],
        "Café Oss",
    )
    assert second["name"] == first["name"]


def test_a_label_for_all_languages_names_an_item_that_has_no_english_one(read_entities):
    alias = f'{ITEM} <http://www.w3.org/2004/02/skos/core#altLabel> "A. Brenn"@en .'
    lines = [f'{ITEM} {LABEL} "Ada Brenn"@mul .', alias, f'{ITEM} {P646} "/m/a" .']
    assert read_entities(*lines)[0]["name"] == "Ada Brenn"
    assert read_entities(*lines, f'{ITEM} {LABEL} "Lady Brenn"@en .')[0]["name"] == "Lady Brenn"


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_valid_lines_among_unusual_ones_are_kept(read_entities, end):
    first, _, rejects = read_entities(
        f'{ITEM} <http://x/a#b#c> <http://x/"q"> .',
        f'{ITEM} <http://x/born> "-0420-01-01"^^<http://www.w3.org/2001/XMLSchema#date> .',
        f'{ITEM} {LABEL} "Broken "quote"@en .',
        f'{ITEM} {LABEL} "Oss"@en .',
        f'{ITEM} {P646} "/m/a" .',
        end=end,
    )
    assert first["name"] == "Oss"
    assert [row["line"] for row in rejects] == [3]


def test_a_file_that_is_not_n_triples_is_named(read_entities):
    with pytest.raises(AskmillError, match=r"e\.nt, line 1: expected N-Triples"):
        read_entities("<html><body>Not found</body></html>")


@pytest.mark.parametrize(
    ("name", "kept"), [("freebase-dump-head.nt.gz", 9963), ("wikidata-truthy-Q8.nt", 11)]
)
def test_real_dump_excerpts_have_no_malformed_line(shared, name, kept):
    with open_database() as connection:
        counts = Counts()
        assert load_statements(connection, shared / "rdf", [name], counts) == []
    assert counts.kept == kept


def test_a_real_turtle_item_gives_its_name_link_and_article(shared, tmp_path):
    FACTS.write(tmp_path / "facts", [{"subject": "m.0282x", "predicate": "p", "object": "m.0282x"}])
    with open_database(facts=tmp_path / "facts") as connection:
        assert not load_statements(
            connection, shared / "rdf", ["wikidata-full-Q42.ttl.gz"], Counts()
        )
        [[row]] = (batch.to_pylist() for batch in iter_entity_batches(connection))
    assert (row["name"], row["sitelink"], row["types"]) == ("Douglas Adams", "Douglas Adams", [])


@pytest.mark.parametrize(
    ("identifier", "expected"),
    [
        ("Ada Brenn", "Ada Brenn"),
        ("Ada_Brenn", "Ada Brenn"),
        ("M. Brenn", "M. Brenn"),
        ("Q Branch", "Q Branch"),
        ("m.0abc", None),
        ("g.11b_6", None),
        ("Q42", None),
        ("_:a.ttl#0", None),
    ],
)
def test_an_id_is_its_own_name_unless_it_is_opaque(tmp_path, identifier, expected):
    fact = {"subject": identifier, "predicate": "p", "object": identifier}
    FACTS.write(tmp_path / "facts", [fact])
    with open_database(facts=tmp_path / "facts") as connection:
        load_statements(connection, tmp_path, [], Counts())
        [[row]] = (batch.to_pylist() for batch in iter_entity_batches(connection))
    assert row["name"] == expected
