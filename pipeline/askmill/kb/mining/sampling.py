"""Sampling the aligned sentences to parse for each predicate."""

from pathlib import Path

import pyarrow as pa

from askmill.config.params import Patterns
from askmill.io.sql import open_database, query_rows
from askmill.kb.tables import AlignmentRow

MIN_REVERSED_FACTS = 2
# Adjacent mentions have no words between them, and distant ones seldom share a clause.
USABLE_GAP = "BETWEEN 2 AND 70"

SAMPLE_QUERY = f"""
WITH sizes AS (SELECT predicate, count(*) AS size FROM facts GROUP BY ALL),
reversals AS (
    SELECT one.predicate, other.predicate AS inverse, count(*) AS shared
    FROM facts AS one
    JOIN facts AS other ON one.subject = other.object AND one.object = other.subject
    WHERE one.subject != one.object GROUP BY ALL HAVING shared >= {MIN_REVERSED_FACTS}
),
-- Two predicates are inverses if each is the other's closest, by the cosine of their facts.
inverses AS (
    SELECT reversals.predicate, inverse, shared / sqrt(one.size * other.size) AS cosine
    FROM reversals JOIN sizes AS one USING (predicate)
    JOIN sizes AS other ON other.predicate = inverse
    QUALIFY rank() OVER (PARTITION BY reversals.predicate ORDER BY cosine DESC) = 1
        AND rank() OVER (PARTITION BY inverse ORDER BY cosine DESC) = 1
        AND NOT regexp_full_match(reversals.predicate || inverse, 'P\\d+R\\d+|R\\d+P\\d+')
    UNION ALL  -- Wikidata's P19 and R19 are inverses by name.
    SELECT one.predicate, other.predicate, 1 FROM sizes AS one JOIN sizes AS other
    ON other.predicate = translate(one.predicate, 'PR', 'RP')
    WHERE regexp_full_match(one.predicate, '[PR]\\d+')
),
-- The sentences are joined last, so that the sorts below copy less data.
pooled AS (
    SELECT * EXCLUDE (title, sentence), false AS is_inverted FROM alignments
    UNION ALL BY NAME
    SELECT alignment, object AS subject, inverse AS predicate, subject AS object,
        true AS is_inverted,
        object_start AS subject_start, object_end AS subject_end,
        subject_start AS object_start, subject_end AS object_end
    FROM alignments JOIN inverses USING (predicate) WHERE inverse != predicate
),
keyed AS (
    SELECT *, md5(concat_ws('|', $1, subject, object)) AS random_key,
        greatest(subject_start - object_end, object_start - subject_end) {USABLE_GAP}
            AS has_usable_gap
    FROM pooled
    QUALIFY rank() OVER (PARTITION BY subject, predicate, object ORDER BY is_inverted) = 1
),
-- Round-robin over the facts, so that facts with many sentences do not dominate the sample.
ranked AS (
    SELECT *, row_number() OVER (
        PARTITION BY subject, predicate, object ORDER BY NOT has_usable_gap, alignment
    ) AS sentence_rank
    FROM keyed
),
sampled AS (
    FROM ranked
    QUALIFY row_number() OVER (
        PARTITION BY predicate ORDER BY NOT has_usable_gap, sentence_rank, random_key, alignment
    ) <= $2
)
SELECT sampled.* EXCLUDE (is_inverted, random_key, has_usable_gap, sentence_rank),
    title, sentence
FROM sampled JOIN alignments USING (alignment)
ORDER BY alignment, sampled.predicate
"""
UNSAMPLED_QUERY = "SELECT count(*) FROM alignments ANTI JOIN sampled USING (alignment)"


def sample_alignments(alignments: Path, facts: Path, params: Patterns) -> list[AlignmentRow]:
    """Return up to `params.sentences_per_predicate` for each, including its inverse's."""
    with open_database(alignments=alignments, facts=facts) as connection:
        return query_rows(connection, SAMPLE_QUERY, params.seed, params.sentences_per_predicate)


def count_unsampled(alignments: Path, sample: list[AlignmentRow]) -> int:
    sampled = pa.table({"alignment": pa.array([row["alignment"] for row in sample], pa.int64())})
    with open_database(alignments=alignments) as connection:
        connection.register("sampled", sampled)
        [(row_count,)] = connection.sql(UNSAMPLED_QUERY).fetchall()
    return int(row_count)
