"""The label of each predicate of the facts."""

from pathlib import Path

from askmill.io.sql import open_database
from askmill.kb.ids import get_predicate_label

PREDICATE_NAMES_QUERY = """
SELECT predicate, name FROM (SELECT DISTINCT predicate FROM facts)
LEFT JOIN entities ON entity = predicate
"""


def read_predicate_labels(facts: Path, entities: Path) -> dict[str, str]:
    with open_database(facts=facts, entities=entities) as connection:
        names = connection.sql(PREDICATE_NAMES_QUERY).fetchall()
    return {predicate: get_predicate_label(predicate, name) for predicate, name in names}
