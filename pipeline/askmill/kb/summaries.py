"""Statistics of the kb tables, for the stages' metrics."""

from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path

from askmill.errors import AskmillError
from askmill.io.sql import open_database
from askmill.kb.tables import EntityRow, KbExampleRow, PredicateContextRow

INCOMPLETE_ENTITIES_QUERY = """
SELECT count(*) FILTER (name IS NULL), count(*) FILTER (len(types) = 0) FROM entities
"""
# Values and properties are named without an entity file.
SUBJECT_NAMES_QUERY = """
SELECT count(name), count(*), min(entity) FILTER (name IS NULL)
FROM entities SEMI JOIN facts ON entity = subject
"""
MIN_NAMED_SHARE = 0.05


def check_subjects_are_named(facts: Path, entities: Path) -> None:
    with open_database(facts=facts, entities=entities) as connection:
        [(named_count, count, example)] = connection.sql(SUBJECT_NAMES_QUERY).fetchall()
    if named_count < MIN_NAMED_SHARE * count:
        raise AskmillError(
            f"Only {named_count:,} of {count:,} subjects have a name, and {example!r} has none. "
            "kb.input.entities must list files that label the ids of the facts."
        )


def count_incomplete_entities(entities: Path) -> dict[str, int]:
    with open_database(entities=entities) as connection:
        [(unnamed_count, untyped_count)] = connection.sql(INCOMPLETE_ENTITIES_QUERY).fetchall()
    return {"without_name": unnamed_count, "without_type": untyped_count}


def summarise_examples(
    examples: Sequence[KbExampleRow],
    entities: Mapping[str, EntityRow],
    contexts: Mapping[str, PredicateContextRow],
) -> dict[str, object]:
    context_sources = Counter(contexts[row["predicate"]]["source"] for row in examples)
    return {
        "subject_without_name": sum(entities[row["subject"]]["name"] is None for row in examples),
        "subject_not_in_question": sum(row["subject_mention"] is None for row in examples),
        "predicate_context_source": context_sources,
        "subject_type_source": Counter(row["subject_type_source"] for row in examples),
        "object_type_source": Counter(row["object_type_source"] for row in examples),
    }
