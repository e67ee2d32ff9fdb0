"""An entity's type context: its type most mentioned in its article's first sentence."""

from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TypedDict

from askmill.io.sql import open_database, query_rows
from askmill.kb.mining.mentions import fold_text
from askmill.kb.tables import EntityTypeRow
from askmill.text.sentences import find_sentence_spans

# Freebase assigns the types of these domains to almost every entity.
GENERIC_DOMAINS = ("common.", "type.", "freebase.", "user.", "base.")

# An entity's article is its sitelink's, else the one that its name leads to. An article has one
# entity, and an entity one article.
ARTICLE_QUERY = """
WITH titles AS (
    SELECT title AS name, title FROM articles
    UNION ALL
    SELECT redirects.title, target FROM redirects SEMI JOIN articles ON target = articles.title
),
linked AS (
    SELECT entity, min(title) AS title FROM entities JOIN titles ON titles.name = sitelink
    GROUP BY ALL
),
degrees AS (
    SELECT entity, count(*) AS degree FROM (SELECT unnest([subject, object]) AS entity FROM facts)
    GROUP BY ALL
),
title_candidates AS (
    SELECT entity, title, degree,
        -- Titles start with a capital whatever the name does, so the first letter is left out.
        2 * (titles.name[2:] != entities.name[2:])::INT + (titles.name != title)::INT AS distance
    FROM entities JOIN degrees USING (entity)
    JOIN titles ON lower(titles.name) = lower(entities.name)
    WHERE sitelink IS NULL AND title NOT IN (SELECT title FROM linked)
    QUALIFY row_number() OVER (PARTITION BY entity ORDER BY distance, title) = 1
),
named_titles AS (
    FROM linked UNION ALL
    SELECT entity, title FROM title_candidates
    QUALIFY row_number() OVER (PARTITION BY title ORDER BY distance, degree DESC, entity) = 1
),
-- `Fargo (film)` or `Tacoma, Washington`, if only it fits the entity's types or neighbours.
qualified AS (
    SELECT title, unnest(regexp_extract(
        lower(title), '^(.+?)(?: \\(|, )(.+?)\\)?$', ['name', 'qualifier']
    ))
    FROM articles ANTI JOIN named_titles USING (title) WHERE regexp_matches(title, ' \\(|, ')
),
homonyms AS (
    SELECT entity, type_labels, title, qualifier
    FROM entities ANTI JOIN named_titles USING (entity)
    JOIN qualified ON qualified.name = lower(entities.name) WHERE sitelink IS NULL
),
neighbours AS (
    SELECT subject AS entity, lower(name) AS qualifier
    FROM facts SEMI JOIN homonyms ON subject = homonyms.entity
    JOIN entities ON entities.entity = object
),
entity_titles AS (
    FROM named_titles UNION ALL
    SELECT entity, title FROM homonyms
    WHERE list_has_any(
        string_split(qualifier, ' ')[-1:], [string_split(label, ' ')[-1] FOR label IN type_labels]
    ) OR (entity, qualifier) IN (SELECT (entity, qualifier) FROM neighbours)
    QUALIFY count(*) OVER (PARTITION BY entity) = 1 AND count(*) OVER (PARTITION BY title) = 1
)
SELECT entity, types, type_labels, title, min(left(text, 1000)) AS opening
FROM entities LEFT JOIN entity_titles USING (entity) LEFT JOIN articles USING (title)
WHERE entity IN (SELECT unnest([subject, object]) FROM questions)
GROUP BY ALL ORDER BY entity
"""


class EntityWithOpening(TypedDict):
    entity: str
    types: list[str]
    type_labels: list[str]
    title: str | None  # of its article
    opening: str | None  # the first characters of its article


def read_entities_with_openings(**tables: Path) -> list[EntityWithOpening]:
    """Return the questions' entities.

    `tables` has the paths of entities, facts, questions, articles and redirects.
    """
    with open_database(**tables) as connection:
        return query_rows(connection, ARTICLE_QUERY)


def choose_types(
    entities: Iterable[EntityWithOpening], rejected: Counter[str] | None = None
) -> Iterator[EntityTypeRow]:
    """Yield each entity's most mentioned type, and count entities without types in `rejected`.

    A tie goes to the type that is most often mentioned in the articles of other entities.
    """
    typed = []
    for entity in entities:
        if mentions := _count_type_mentions(entity):
            typed.append((entity, mentions))
        elif rejected is not None:
            rejected["no_type"] += 1
    articles = Counter(label for entity, mentions in typed if entity["title"] for label in mentions)
    hits = Counter(label for _, mentions in typed for label, count in mentions.items() if count)
    for entity, mentions in typed:
        count, _, _, label = max(
            (count, (hits[label] + 0.5) / (articles[label] + 5), len(label), label)
            for label, count in mentions.items()
        )
        source = "article" if count else "types"
        yield EntityTypeRow(
            entity=entity["entity"], title=entity["title"], type=label, source=source
        )


def _count_type_mentions(entity: EntityWithOpening) -> dict[str, int]:
    opening = entity["opening"] or ""
    start, end = next(iter(find_sentence_spans(opening)), (0, 0))
    sentence = _pad_words(opening[start:end])
    pairs = [
        pair for pair in zip(entity["types"], entity["type_labels"], strict=True) if pair[1].strip()
    ]
    specific_pairs = [pair for pair in pairs if not pair[0].startswith(GENERIC_DOMAINS)]
    return {label: sentence.count(_pad_words(label)) for _, label in specific_pairs or pairs}


def _pad_words(text: str) -> str:
    """Put a space on each side of each word, so that `str.count` matches whole words only."""
    return "".join(f" {word} " for word in fold_text(text).split()) or "\n"
