"""Question and fact files: SimpleQuestions' and FB5M's layouts, a sheet, or an RDF graph."""

import logging
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import Any

import pyarrow as pa

from askmill.errors import AskmillError, build_input_error
from askmill.io.archives import open_data_files
from askmill.io.columns import ColumnResolver
from askmill.io.metadata import INPUT_FILE
from askmill.io.sheets import Sheet, stream_sheets
from askmill.io.sql import append_rows, iter_query_batches, open_database
from askmill.io.tables import build_text_table, iter_batches
from askmill.kb.ids import is_freebase_id, normalize_fact
from askmill.kb.sources.freebase import clean_freebase_text
from askmill.kb.sources.graphs import Fact, is_graph, iter_graph_facts
from askmill.kb.tables import FACT_COLUMNS, FactRow, QuestionRow, RejectedLineRow
from askmill.kb.values import list_spellings
from askmill.runtime.counts import Counts

COLUMN_ALIASES = {
    "subject": """subject subject_id subj sub head head_entity source from entity1 node1 entity
        s h""".split(),
    "predicate": """predicate predicate_id pred relation relationship rel property attribute edge
        label type p r""".split(),
    "object": """object objects object_id obj tail tail_entity target to entity2 node2 value
        o t""".split(),
    "question": ["question", "query"],
}
# Unlike a word of a name, an id mixes letters with digits or has a separator inside it.
ID_SYNTAX = re.compile(r"[^\W\d_](?:\d|[_/:]+\w)|[a-z]\.\w")
MAX_EMPTY_QUESTIONS = 10

logger = logging.getLogger(__name__)


class InputQuestion(QuestionRow):
    metadata: dict[str, str]


def create_resolver(overrides: Mapping[Any, str]) -> ColumnResolver:
    return ColumnResolver(COLUMN_ALIASES, overrides, "kb.input.columns")


def read_questions(
    input_directory: Path,
    names: list[str],
    resolver: ColumnResolver | None = None,
    counts: Counts | None = None,
) -> tuple[list[InputQuestion], list[RejectedLineRow]]:
    """Return the questions and the rejects, and add what was read and rejected to `counts`."""
    questions: list[InputQuestion] = []
    rejects: list[RejectedLineRow] = []
    for name in names:
        with open_data_files(input_directory / name) as files:
            for member, path in files.items():
                kept, rejected = _read_question_file(
                    path, name + member, resolver, counts or Counts()
                )
                questions += kept
                rejects += rejected
    return questions, rejects


def _read_question_file(
    path: Path, name: str, resolver: ColumnResolver | None, counts: Counts
) -> tuple[list[InputQuestion], list[RejectedLineRow]]:
    questions: list[InputQuestion] = []
    rejects: list[RejectedLineRow] = []
    columns = [*FACT_COLUMNS, "question"]
    for sheet, line, (*parts, question), others in _iter_rows(path, columns, resolver):
        counts.read += 1
        subject, predicate, object_ = _parse_fact(parts, sheet, line)
        file = name + sheet.source.name.removeprefix(path.name)
        if question := clean_freebase_text(question) if is_freebase_id(subject) else question:
            fact = FactRow(subject=subject, predicate=predicate, object=object_)
            row = QuestionRow(id=f"{file}:{line}", **fact, question=question)
            questions.append({**row, "metadata": {**dict(others), INPUT_FILE: file}})
        else:
            counts.rejected["empty_question"] += 1
            rejects.append({"file": file, "line": line, "reason": "empty_question"})
    if len(rejects) > max(MAX_EMPTY_QUESTIONS, len(questions)):
        raise AskmillError(
            f"{path} was probably misread: {len(rejects)} rows, which is most, have no question. "
            f"The first are on the lines {[row['line'] for row in rejects[:3]]}."
        )
    return questions, rejects


def read_facts(path: Path, resolver: ColumnResolver | None = None) -> Iterator[Fact | str]:
    """Yield each fact, and a reject reason for each triple of a graph that is not a fact."""
    with open_data_files(path) as files:
        for file in files.values():
            if is_graph(file):
                yield from iter_graph_facts(file)
                continue
            for sheet, line, (subject, predicate, cell), _ in _iter_rows(
                file, [*FACT_COLUMNS], resolver
            ):
                for object_ in _split_objects(cell, subject, sheet, line):
                    yield _parse_fact([subject, predicate, object_], sheet, line)


def _iter_rows(
    path: Path, columns: list[str], resolver: ColumnResolver | None
) -> Iterator[tuple[Sheet, int, list[str], list[tuple[str, str]]]]:
    """Yield each row's cells in the order of `columns`, and its other cells with their names."""
    resolver = resolver or create_resolver({})
    is_empty = True
    for sheet in stream_sheets(path, lambda names: _is_header(names, columns, resolver), columns):
        resolved = resolver.resolve(sheet.columns)
        if missing := [column for column in columns if column not in resolved]:
            raise AskmillError(
                f"{sheet.source}: the header ({', '.join(sheet.columns)}) has no {missing[0]} "
                f"column. Name it in {resolver.param_name}."
            )
        indices = [sheet.columns.index(resolved[column]) for column in columns]
        others = [pair for pair in enumerate(sheet.columns) if pair[0] not in indices]
        min_width = max(indices) + 1
        for line, cells in sheet.iter_cells():
            if len(cells) < min_width:
                expected = f"{len(sheet.columns)} fields ({', '.join(sheet.columns)})"
                delimiter = f" split by {sheet.delimiter!r}" if sheet.delimiter else ""
                problem = f"expected {expected}{delimiter}, but found {len(cells)}"
                raise build_input_error(sheet.source, line, problem)
            is_empty = False
            named = [(name, cells[i]) for i, name in others if i < len(cells)] if others else []
            yield sheet, line, [cells[index].strip() for index in indices], named
    if is_empty:
        raise AskmillError(f"{path} holds no rows.")


def _is_header(names: list[str], columns: list[str], resolver: ColumnResolver) -> bool:
    """Also true with one unknown name, so that such a header is reported and not read as a fact."""
    resolved = resolver.resolve(names)
    if resolved.keys() >= set(columns):
        return True
    is_partial = sum(len(name) > 1 for name in resolved.values()) >= len(columns) - 1
    is_data = resolved.get("predicate") in ("label", "type") or re.search(r"\d", "".join(names))
    return is_partial and not is_data


def _split_objects(cell: str, subject: str, sheet: Sheet, line: int) -> list[str]:
    """FB5M lists several objects in one cell, but a space may also be part of one name."""
    tokens = cell.split()
    if len(tokens) < 2:
        return [cell]
    if _is_id_list(tokens) or "objects" in sheet.columns:
        return tokens
    if sheet.has_header or " " in subject or not (subject + cell).islower():
        return [cell]
    if sheet.delimiter == "\t":  # FB5M's own layout
        _warn_about_split_names(sheet.source)
        return tokens
    raise build_input_error(
        sheet.source,
        line,
        f"{cell[:40]!r} may be one object or {len(tokens)}. Add the header "
        "subject,predicate,object for one, or subject,predicate,objects for several.",
    )


@cache  # once for each file
def _warn_about_split_names(source: Path) -> None:
    logger.warning(
        "%s has no header, so a lower-case cell with spaces is split into several objects. To keep "
        "each cell as one object, add the header subject, predicate, object.",
        source,
    )


def _is_id_list(tokens: list[str]) -> bool:
    return len(tokens) > 1 and all(map(ID_SYNTAX.search, tokens))


def _parse_fact(parts: list[str], sheet: Sheet, line: int) -> Fact:
    for role, part in zip(FACT_COLUMNS, parts, strict=True):
        if not part:
            raise build_input_error(sheet.source, line, f"the {role} is empty")
        if " " in part and _is_id_list(part.split()):
            raise build_input_error(
                sheet.source, line, f"the {role} {part!r} is not one id or name"
            )
    return normalize_fact(*parts)


def add_question_facts(
    facts: Iterable[Fact | str], questions: Sequence[QuestionRow]
) -> Iterator[Fact | str]:
    """Yield `facts`, and then each question's. An object that spells a value becomes that value.

    A spreadsheet drops the quotes of `"1903"`, and a person may write a date in words.
    """
    literals: dict[tuple[str, str], list[str]] = {
        (row["subject"], row["predicate"]): [] for row in questions
    }
    for fact in facts:
        if not isinstance(fact, str) and fact[2].startswith('"') and fact[:2] in literals:
            literals[fact[:2]].append(fact[2])
        yield fact
    for row in questions:
        for literal in literals[row["subject"], row["predicate"]]:
            if row["object"].strip('"') in (literal[1:-1], *list_spellings(literal[1:-1])):
                row["object"] = literal
        yield row["subject"], row["predicate"], row["object"]


def deduplicate_facts(facts: Iterable[Fact | str], counts: Counts) -> Iterator[pa.RecordBatch]:
    """Yield the facts sorted and deduplicated, and add what was read and rejected to `counts`."""
    with open_database() as connection:
        connection.execute("CREATE TABLE facts (subject TEXT, predicate TEXT, object TEXT)")
        for batch in iter_batches(facts, 100_000):
            counts.read += len(batch)
            counts.rejected.update(item for item in batch if isinstance(item, str))
            kept = [item for item in batch if not isinstance(item, str)]
            append_rows(connection, "facts", build_text_table(kept, *FACT_COLUMNS))
        query = "SELECT *, count(*) - 1 AS repeats FROM facts GROUP BY ALL ORDER BY ALL"
        for fact_batch in iter_query_batches(connection, query):
            counts.rejected["repeated"] += int(fact_batch["repeats"].to_numpy().sum())
            yield fact_batch.select([*FACT_COLUMNS])
