"""Names, aliases and types for the entities of the facts."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

import pyarrow as pa
from duckdb.func import FunctionNullHandling
from tqdm import tqdm

from askmill.errors import AskmillError, build_input_error
from askmill.io.dump_blocks import BlockResult, map_records
from askmill.io.files import open_bytes
from askmill.io.mapper import Mapper
from askmill.io.sql import Database, append_rows, iter_query_batches
from askmill.io.tables import build_text_table, iter_batches
from askmill.kb.ids import IRI_PATTERN, derive_label, get_local_name
from askmill.kb.sources.graphs import is_turtle, iter_graph_statements
from askmill.kb.sources.rdf import Scan, is_dump, scan_block
from askmill.kb.sources.statements import Statement
from askmill.kb.sources.wikidata import name_property
from askmill.kb.tables import RejectedLineRow
from askmill.kb.values import describe_value
from askmill.runtime.counts import Counts

MAX_MALFORMED_SHARE = 0.5
HEAD_BYTES = 100_000
TRIPLES_PER_BLOCK = 50_000

MACROS = rf"""
CREATE MACRO is_iri(id) AS regexp_matches(id, '^(?:{IRI_PATTERN})');
CREATE MACRO is_property(id) AS regexp_full_match(id, '[PR]\d+');
-- Freebase's `m.0abc`, Wikidata's `Q42` and a blank node's label contain no name.
CREATE MACRO is_opaque(id) AS regexp_full_match(id, '[mg]\.\w+|[QLPR]\d+|_:.*');
-- The name of an entity that the statements do not name. An IRI may end in a row number.
CREATE MACRO default_name(id) AS CASE
    WHEN starts_with(id, '"') THEN describe_value(id[2:-2])
    WHEN is_opaque(id) THEN NULL
    WHEN NOT is_iri(id) THEN replace(id, '_', ' ')
    WHEN regexp_matches(local_name(id), '\pL|^(1[5-9]|20)\d\d$') THEN local_name(id)
END;
"""
ENTITY_QUERY = """
WITH required AS (
    SELECT subject AS entity FROM facts UNION SELECT object FROM facts
    UNION SELECT predicate FROM (SELECT DISTINCT predicate FROM facts)
    WHERE is_iri(predicate) OR is_property(predicate)
),
-- A Freebase entity and the Wikidata item that links to it share their statements.
equivalents AS (
    SELECT entity, subject FROM required JOIN statements ON kind = 'link' AND value = entity
    UNION ALL
    SELECT entity, value FROM required JOIN statements ON kind = 'link' AND subject = entity
    UNION ALL
    SELECT entity, 'P' || entity[2:] FROM required WHERE entity[1] = 'R' AND is_property(entity)
),
known AS MATERIALIZED (
    SELECT entity, kind, value FROM required JOIN statements ON subject = entity
    UNION
    SELECT entity, kind, value FROM equivalents JOIN statements USING (subject)
),
spellings AS (
    SELECT entity, value,
           min(list_position(['name', 'label', 'default_label', 'alias'], kind)
               - 2 * (kind = 'label' AND entity[1] = 'Q' AND is_opaque(entity))::INT) AS rank
    FROM known WHERE kind NOT IN ('type', 'link', 'sitelink') GROUP BY ALL
),
-- Spellings that differ only in case are one name, and the one with capitals is kept.
names AS (
    SELECT entity, first(value ORDER BY value = lower(value), rank, value) AS value,
           min(rank) AS rank
    FROM spellings GROUP BY entity, lower(value)
),
named AS (SELECT entity, list(value ORDER BY rank, value) AS names FROM names GROUP BY entity),
type_names AS (
    SELECT type, lower(coalesce(min(value), derive_label(type))) AS label
    FROM (SELECT DISTINCT value AS type FROM known WHERE kind = 'type')
    LEFT JOIN (FROM statements WHERE kind IN ('name', 'label')) ON subject = type GROUP BY type
    HAVING min(value) IS NOT NULL OR NOT is_opaque(type)
),
typed AS (
    SELECT entity, list(value ORDER BY value) AS types,
           list(label ORDER BY value) AS type_labels
    FROM known JOIN type_names ON type = value WHERE kind = 'type' GROUP BY entity
),
linked AS (SELECT entity, min(value) AS sitelink FROM known WHERE kind = 'sitelink' GROUP BY ALL)
SELECT entity,
       CASE WHEN entity[1] IN ('P', 'R') AND is_property(entity)
           THEN name_property(entity, names[1]) ELSE coalesce(names[1], default_name(entity))
       END AS name,
       coalesce(names[2:], []) AS aliases, coalesce(types, []) AS types,
       coalesce(type_labels, []) AS type_labels, sitelink
FROM required LEFT JOIN named USING (entity) LEFT JOIN typed USING (entity)
LEFT JOIN linked USING (entity)
ORDER BY entity
"""


def load_statements(
    connection: Database,
    input_directory: Path,
    names: list[str],
    counts: Counts,
    mapper: Mapper = map,
) -> list[RejectedLineRow]:
    """Fill the table `statements`, and return the malformed lines."""
    connection.execute("CREATE TABLE statements (subject TEXT, kind TEXT, value TEXT)")
    rejects: list[RejectedLineRow] = []
    for name in names:
        path, line_count, kept = input_directory / name, 0, 0
        malformed: list[int] = []
        for block in tqdm(_scan_file(path, mapper), name, unit=" blocks", disable=None):
            scan = block.result
            append_rows(connection, "statements", scan.statements)
            malformed += [1 + line_count + line for line in scan.malformed_lines]
            line_count += block.line_count + scan.lines_without_newline
            kept += len(scan.statements)
            counts.rejected.update(
                malformed=len(scan.malformed_lines), other_statement=scan.unused_line_count
            )
        # Most lines of a dump are never parsed.
        is_user_graph = _is_user_graph(path)
        parsed_count = line_count if is_user_graph else kept + len(malformed)
        if len(malformed) > MAX_MALFORMED_SHARE * parsed_count:
            raise build_input_error(
                path, malformed[0], f"the first of {len(malformed)} malformed lines"
            )
        if not kept and not is_user_graph:  # a user's graph may be named by its IRIs alone
            raise AskmillError(f"{path} holds no English names, types, P646 links or sitelinks.")
        counts.read += line_count
        counts.kept += kept
        rejects += [{"file": name, "line": line, "reason": "malformed"} for line in malformed]
    return rejects


def _scan_file(path: Path, mapper: Mapper) -> Iterator[BlockResult[Scan]]:
    if is_turtle(path):
        return map(_build_block, iter_batches(iter_graph_statements(path), TRIPLES_PER_BLOCK))
    scan = partial(scan_block, not _is_user_graph(path), file_name=path.name)
    return map_records(path, b"\n", scan, mapper)


def _build_block(statements: list[Statement | None]) -> BlockResult[Scan]:
    table = build_text_table([*filter(None, statements)], "subject", "kind", "value")
    return BlockResult(Scan(0, table, [], statements.count(None)), len(statements))


def _is_user_graph(path: Path) -> bool:
    with open_bytes(path) as stream:
        return is_turtle(path) or not is_dump(path, stream.read(HEAD_BYTES))


def iter_entity_batches(connection: Database) -> Iterator[pa.RecordBatch]:
    """Return batches of kb/entities, from the database's `facts` and `statements`."""
    connection.create_function("local_name", get_local_name, ["TEXT"], "TEXT")
    connection.create_function("derive_label", lambda type_: derive_label(type_), ["TEXT"], "TEXT")
    connection.create_function("describe_value", describe_value, ["TEXT"], "TEXT")
    connection.create_function(
        "name_property",
        name_property,
        ["TEXT", "TEXT"],
        "TEXT",
        null_handling=FunctionNullHandling.SPECIAL,
    )
    connection.execute(MACROS)
    return iter_query_batches(connection, ENTITY_QUERY)
