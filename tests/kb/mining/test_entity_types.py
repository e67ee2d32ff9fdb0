from collections import Counter

from askmill.kb.mining.entity_types import choose_types, read_entities_with_openings
from askmill.kb.tables import ARTICLES, ENTITIES, FACTS, REDIRECTS
from tests.kb.rows import build_entity


def test_the_type_is_the_one_that_the_articles_first_sentence_mentions(tmp_path):
    entities = [
        build_entity("a", "Brenn", "x.singer", "x.actor", "x.person", sitelink="Ada Brenn"),
        build_entity("b", "River Oss", "x.river", "x.location"),
        build_entity("c", "Nobody", "x.person", "x.singer", "common.topic"),
        build_entity("d", "Ada Brenn"),
    ]
    texts = {"Ada Brenn": "Ada was a singer and benefactor. An actor, an actor.", "Oss": "A river."}
    texts["RIVER OSS"] = "A band."
    tables = {name: tmp_path / name for name in ("entities", "facts", "articles", "redirects")}
    ENTITIES.write(tables["entities"], entities)
    FACTS.write(tables["facts"], [{"subject": "a", "predicate": "p", "object": o} for o in "bcd"])
    ARTICLES.write(
        tables["articles"], [{"page": n, "title": t, "text": texts[t]} for n, t in enumerate(texts)]
    )
    REDIRECTS.write(tables["redirects"], [{"page": 9, "title": "River Oss", "target": "Oss"}])
    rows = read_entities_with_openings(questions=tables["facts"], **tables)
    assert [row["title"] for row in rows] == ["Ada Brenn", "Oss", None, None]
    chosen = [(row["type"], row["source"]) for row in choose_types(rows)]
    assert chosen == [("singer", "article"), ("river", "article"), ("singer", "types")]


def test_an_entity_without_types_is_counted():
    untyped, rejected = build_entity("a", "Oss") | {"title": None, "opening": None}, Counter()
    assert list(choose_types([untyped], rejected)) == []
    assert rejected == {"no_type": 1}


def test_a_qualified_title_is_settled_by_a_type_or_a_neighbour(tmp_path):
    entities = [
        build_entity("a", "Oss", "x.film"),
        build_entity("b", "Tarvik", "x.town"),
        build_entity("c", "Norrmark"),
        build_entity("d", "Brenn", "x.film"),
    ]
    titles = ["Oss (1990 film)", "Oss (band)", "Tarvik, Norrmark", "Tarvik, Iskel"]
    titles += ["Brenn (1990 film)", "Brenn (1991 film)"]
    tables = {name: tmp_path / name for name in ("entities", "facts", "articles", "redirects")}
    ENTITIES.write(tables["entities"], entities)
    facts = [{"subject": s, "predicate": "p", "object": o} for s, o in ("ad", "bc")]
    FACTS.write(tables["facts"], facts)
    articles = [{"page": n, "title": title, "text": "A."} for n, title in enumerate(titles)]
    ARTICLES.write(tables["articles"], articles)
    REDIRECTS.write(tables["redirects"], [])
    rows = read_entities_with_openings(questions=tables["facts"], **tables)
    assert [row["title"] for row in rows] == ["Oss (1990 film)", "Tarvik, Norrmark", None, None]
