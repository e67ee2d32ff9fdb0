"""Each predicate's context with the sentences that it came from."""

from pathlib import Path

from askmill.io.sql import open_database, query_rows
from askmill.io.tables import Row
from askmill.kb.tables import ALIGNMENTS, PATTERNS, PREDICATE_CONTEXTS, QUESTIONS
from askmill.report.spans import split_at_spans

MAX_PREDICATES, SENTENCES_PER_PREDICATE = 2000, 3

QUERY = f"""
WITH question_counts AS (SELECT predicate, count(*) AS question_count FROM questions GROUP BY ALL),
sentences AS (
    SELECT predicate, sentence, min(alignment) AS alignment
    FROM patterns JOIN contexts USING (predicate)
    WHERE pattern = context AND source != 'label' GROUP BY ALL
),
shortest AS (
    SELECT predicate, alignment, count(*) OVER (PARTITION BY predicate) AS sentence_count
    FROM sentences
    QUALIFY row_number() OVER (PARTITION BY predicate ORDER BY length(sentence), sentence)
        <= {SENTENCES_PER_PREDICATE}
),
evidence AS (
    SELECT shortest.predicate, sentence_count,
        list({{
            'title': title, 'sentence': sentence,
            'subject': [subject_start, subject_end], 'object': [object_start, object_end],
            'is_inverse': shortest.predicate != alignments.predicate
        }} ORDER BY length(sentence), sentence) AS evidence
    FROM shortest JOIN alignments USING (alignment) GROUP BY ALL
)
SELECT predicate, context, source, support, coalesce(question_count, 0) AS question_count,
    coalesce(sentence_count, 0) AS sentence_count, coalesce(evidence, []) AS evidence
FROM contexts LEFT JOIN question_counts USING (predicate) LEFT JOIN evidence USING (predicate)
ORDER BY question_count DESC NULLS LAST, support DESC, predicate LIMIT {MAX_PREDICATES}
"""


def read_contexts_with_evidence(tables: Path) -> list[Row]:
    """The most asked predicates first, each with its shortest sentences."""
    with open_database(
        alignments=ALIGNMENTS.get_path(tables),
        contexts=PREDICATE_CONTEXTS.get_path(tables),
        patterns=PATTERNS.get_path(tables),
        questions=QUESTIONS.get_path(tables),
    ) as connection:
        rows = query_rows(connection, QUERY)
    return [row | {"evidence": [*map(_split_at_mentions, row["evidence"])]} for row in rows]


def _split_at_mentions(evidence: Row) -> Row:
    """A sentence aligned with the inverse predicate has its subject and object swapped."""
    subject, object_ = evidence["subject"], evidence["object"]
    if evidence["is_inverse"]:
        subject, object_ = object_, subject
    segments = split_at_spans(evidence["sentence"], subject=subject, object=object_)
    return {"title": evidence["title"], "segments": segments}
