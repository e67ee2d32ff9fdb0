"""The size of what a kb setup is scored on."""

from collections.abc import Sequence
from pathlib import Path

from askmill.config.params import Setup
from askmill.io.sql import open_database, query_rows
from askmill.io.tables import Row
from askmill.kb.tables import EXAMPLES, FOLDS

QUERY = """
SELECT split, count(DISTINCT id) AS question_count, count(DISTINCT {setup}) AS group_count
FROM folds JOIN examples USING (id) WHERE setup = $1 AND list_contains($2, fold) GROUP BY split
"""


def count_fold_contents(tables: Path, setup: Setup, folds: Sequence[int]) -> dict[str, Row]:
    """Return, by split, the distinct questions and groups in all of `folds` together."""
    with open_database(
        folds=FOLDS.get_path(tables), examples=EXAMPLES.get_path(tables)
    ) as connection:
        rows = query_rows(connection, QUERY.format(setup=setup), setup, [*folds])
    return {row["split"]: row for row in rows}
