"""Questions about facts, from the pretrained system of the kb track."""

import logging
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, TypedDict

from askmill.asking.arguments import check_type, parse_items, parse_path
from askmill.asking.models import load_model
from askmill.config.params import Decoding
from askmill.errors import AskmillError
from askmill.io.sql import open_database
from askmill.io.tables import Row, RowType, Table
from askmill.kb.dataset.examples import describe_fact
from askmill.kb.ids import get_predicate_label, normalize_fact
from askmill.kb.mining.contexts import build_label_context
from askmill.kb.mining.entity_types import EntityWithOpening, choose_types
from askmill.kb.sources.entities import iter_entity_batches, load_statements
from askmill.kb.sources.graphs import is_graph
from askmill.kb.sources.ingest import deduplicate_facts, read_facts
from askmill.kb.systems.pretrained import generate_tokens
from askmill.kb.systems.recipes import RECIPES
from askmill.kb.tables import (
    ENTITIES,
    ENTITY_TYPES,
    FACT_COLUMNS,
    FACTS,
    PREDICATE_CONTEXTS,
    EntityRow,
    EntityTypeRow,
    FactRow,
    PredicateContextRow,
)
from askmill.kb.words import join_tokens
from askmill.runtime.counts import Counts

if TYPE_CHECKING:
    import rdflib

DECODING = Decoding(beams=4, max_tokens=48, length_penalty=1.25, no_repeat_ngram=3)

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Fact:
    """In plain words. The question names the subject, and its answer is the object."""

    subject: str
    predicate: str
    object: str
    subject_type: str = "thing"
    object_type: str | None = None
    predicate_id: str = "urn:label"
    context: str | None = None  # such as "[S] born in [O]"

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            if value is not None or name not in ("object_type", "context"):
                check_type(value, f"Fact.{name}", str)


class FactQuestion(TypedDict):
    question: str
    answer: str
    subject: str
    predicate: str


class FactAsker:
    def __init__(self, model: str | Path, decoding: Decoding = DECODING) -> None:
        self._model, input_settings = load_model(model, "kb", decoding)
        self._recipe, self._decoding = RECIPES[input_settings["system"]], decoding

    def ask(self, facts: Iterable[Fact]) -> list[FactQuestion]:
        facts = parse_items(facts, "facts", Fact)
        outputs = generate_tokens(
            self._model, [*map(_build_example, facts)], self._recipe, self._decoding
        )
        return [
            {
                "question": _punctuate_question(join_tokens(tokens, fact.subject)),
                "answer": fact.object,
                "subject": fact.subject,
                "predicate": fact.predicate,
            }
            for fact, tokens in zip(facts, outputs, strict=True)
        ]


def _build_example(fact: Fact) -> Row:
    label = get_predicate_label(fact.predicate_id, fact.predicate)
    return {
        "predicate": fact.predicate_id,
        "predicate_label": label,
        "predicate_context": fact.context or build_label_context(label),
        "subject_type": fact.subject_type.lower(),
        "object_type": (fact.object_type or label).lower(),
    }


def _punctuate_question(question: str) -> str:
    """SimpleQuestions is in lower case, and half of it has no question mark."""
    return question[:1].upper() + question[1:].removesuffix("?") + "?"


def project_facts(
    triples: Iterable[Iterable[str]], tables: str | Path = "data/processed"
) -> list[Fact]:
    """Facts by id, with the names, types and mined contexts of a project's tables."""
    facts = []
    for index, triple in enumerate(parse_items(triples, "triples")):
        ids = parse_items(triple, f"triples[{index}]", str, length=3)
        subject, predicate, object_ = normalize_fact(*ids)
        facts.append(FactRow(subject=subject, predicate=predicate, object=object_))
    identifiers = {identifier for fact in facts for identifier in fact.values()}

    def read_rows(table: Table[RowType], key: str) -> dict[str, RowType]:
        rows = table.stream(table.get_path(Path(tables)))
        return {row[key]: row for row in rows if row[key] in identifiers}

    entities = read_rows(ENTITIES, "entity")
    for fact in facts:
        if not _get_name(fact["subject"], entities):
            raise AskmillError(
                f"{fact['subject']} has no name in {ENTITIES.get_path(Path(tables))}."
            )
    types, contexts = read_rows(ENTITY_TYPES, "entity"), read_rows(PREDICATE_CONTEXTS, "predicate")
    return _describe_facts(facts, entities, types, contexts)


def graph_facts(path: "str | Path | rdflib.Graph") -> list[Fact]:
    """Every fact of a Turtle or N-Triples file, or of a graph, named by its own labels and types.

    A warning says how many facts were left out, and why.
    """
    with TemporaryDirectory() as temp_directory:
        if hasattr(path, "serialize"):
            path.serialize(file := Path(temp_directory, "graph.ttl"), "nt", encoding="utf-8")
            return _read_named_facts(file, Path(temp_directory), "The graph")
        if not is_graph(file := parse_path(path, "path")):
            raise AskmillError(f"{file} must be Turtle or N-Triples, and end in .ttl or .nt.")
        return _read_named_facts(file, Path(temp_directory), str(file))


def _read_named_facts(path: Path, temp_directory: Path, source_name: str) -> list[Fact]:
    table, counts = temp_directory / "facts.parquet", Counts()
    FACTS.write_batches(table, deduplicate_facts(read_facts(path), counts))
    with open_database(facts=table) as connection:
        load_statements(connection, path.parent, [path.name], Counts())
        batches = iter_entity_batches(connection)
        entities = {row["entity"]: row for batch in batches for row in batch.to_pylist()}
    facts = []
    for fact in FACTS.stream(table):
        unnamed = (r for r in FACT_COLUMNS if not entities.get(fact[r], {"name": True})["name"])
        if role := next(unnamed, None):
            counts.rejected[f"{role}_without_name"] += 1
        else:
            facts.append(fact)
    reasons = ", ".join(
        f"{count:,} as {reason}"
        for reason, count in (+counts.rejected).most_common()
        if reason not in ("name_or_schema", "repeated")
    )
    if not facts:
        raise AskmillError(
            f"{source_name} holds no facts." + f" Left out: {reasons}." * bool(reasons)
        )
    if reasons:
        logger.warning("%s has %s usable facts. Left out: %s.", source_name, len(facts), reasons)
    return _describe_facts(facts, entities, {}, {})


def _get_name(entity: str, entities: dict[str, EntityRow]) -> str | None:
    return entities[entity]["name"] if entity in entities else None


def _describe_facts(
    facts: list[FactRow],
    entities: dict[str, EntityRow],
    types: dict[str, EntityTypeRow],
    contexts: dict[str, PredicateContextRow],
) -> list[Fact]:
    without_articles = (
        EntityWithOpening(
            entity=entity,
            types=row["types"],
            type_labels=row["type_labels"],
            title=None,
            opening=None,
        )
        for entity, row in entities.items()
    )
    types = {row["entity"]: row for row in choose_types(without_articles)} | types
    described = []
    for fact in facts:
        description, context = describe_fact(fact, entities, types), contexts.get(fact["predicate"])
        described.append(
            Fact(
                _get_name(fact["subject"], entities) or fact["subject"],
                description["predicate_label"],
                _get_name(fact["object"], entities) or fact["object"],
                description["subject_type"],
                description["object_type"],
                fact["predicate"],
                context["context"] if context else None,
            )
        )
    return described
