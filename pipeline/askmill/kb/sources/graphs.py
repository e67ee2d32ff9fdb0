"""A user's own RDF graph, as Turtle or N-Triples."""

import io
import logging
from codecs import BOM_UTF8
from collections.abc import Iterator
from pathlib import Path
from typing import IO, cast

from pyoxigraph import BlankNode, Literal, NamedNode, Quad, RdfFormat, parse

from askmill.errors import AskmillError, build_input_error
from askmill.io.files import get_format_suffix, open_bytes
from askmill.kb.ids import IRI, WIKIDATA_ID, normalize_id_or_keep
from askmill.kb.sources.literals import format_literal
from askmill.kb.sources.statements import (
    Statement,
    build_name_statement,
    build_resource_statement,
    format_blank_id,
    is_english,
)
from askmill.kb.sources.vocabularies import load_rdf_terms
from askmill.kb.sources.wikidata import INSTANCE_OF, is_internal

Fact = tuple[str, str, str]
Triple = tuple[str, str, str | Literal | None]  # the object is None if it is itself a triple

TURTLE_SUFFIXES = (".ttl", ".turtle", ".n3")
# Relative IRIs need a base, and the file's own URI would differ from machine to machine.
BASE_IRI = "file:///"
MAX_VALUE_CHARACTERS = 100  # a longer literal is a description, not an answer
MAX_NESTING = 1000
MAX_EXCESS_ERRORS = 10  # how far malformed lines may outnumber the triples before them
BLANK_PREFIX = "_:"

logger = logging.getLogger(__name__)


def is_turtle(path: Path) -> bool:
    return get_format_suffix(path) in TURTLE_SUFFIXES


def is_graph(path: Path) -> bool:
    return is_turtle(path) or get_format_suffix(path) == ".nt"


class _NestingGuard(io.RawIOBase):
    """Limits the nesting of RDF 1.2 triple terms: the parser crashes on thousands of levels."""

    def __init__(self, stream: IO[bytes], path: Path) -> None:
        self._stream, self._path, self._depth = stream, path, 0

    def read(self, size: int = -1) -> bytes:
        data = self._stream.read(size)
        for start in range(0, len(data), 4096):
            opened, closed = (data.count(token, start, start + 4096) for token in (b"<<(", b")>>"))
            self._depth = max(0, self._depth + opened - closed)
            if self._depth > MAX_NESTING:
                raise AskmillError(f"{self._path} has triples nested too deeply.")
        return data


def read_triples(path: Path) -> Iterator[Triple | SyntaxError]:
    """Yield a malformed line of N-Triples as its error. Turtle cannot be read past an error."""
    blank_labels: dict[str, str] = {}

    def convert_term(term: object) -> str | Literal | None:
        if isinstance(term, BlankNode):  # the parser labels Turtle's `[]` at random
            label = term.value
            if is_turtle(path):
                label = blank_labels.setdefault(label, str(len(blank_labels)))
            return format_blank_id(path.name, label)
        if isinstance(term, NamedNode):
            return term.value
        return term if isinstance(term, Literal) else None

    triple_count = error_count = 0
    for item in _iter_quads(path):
        if isinstance(item, Quad):
            triple_count += 1
            yield str(convert_term(item.subject)), item.predicate.value, convert_term(item.object)
        elif is_turtle(path) or (error_count := error_count + 1) > MAX_EXCESS_ERRORS + triple_count:
            raise build_input_error(path, item.lineno or 1, f"not valid RDF: {item.msg}") from item
        else:
            yield item
    if not triple_count:
        raise AskmillError(f"{path} holds no {'valid ' * bool(error_count)}triples.")


def _iter_quads(path: Path) -> Iterator[Quad | SyntaxError]:
    with open_bytes(path) as stream:
        if stream.peek(3).startswith(BOM_UTF8):  # type: ignore[attr-defined]
            stream.read(3)
        source = cast(IO[bytes], _NestingGuard(stream, path))
        syntax = RdfFormat.TURTLE if is_turtle(path) else RdfFormat.N_TRIPLES
        quads, error_line = parse(source, syntax, base_iri=BASE_IRI, lenient=True), None
        while True:
            try:
                yield from quads
                return
            except SyntaxError as error:
                if error.lineno != error_line:
                    yield error
                error_line = error.lineno
            except MemoryError as error:  # the parser's own limit
                raise AskmillError(f"{path} has a term of over 16 MB.") from error


def iter_graph_statements(path: Path) -> Iterator[Statement | None]:
    """Yield each triple's name, type or link statement, or None if it has none."""
    for subject, predicate, object_ in cast(Iterator[Triple], read_triples(path)):
        if isinstance(object_, str):
            yield build_resource_statement(subject, predicate, object_)
        elif object_ is not None and is_english(object_.language):
            yield build_name_statement(subject, predicate, object_.value, object_.language)
        else:
            yield None


def iter_graph_facts(path: Path) -> Iterator[Fact | str]:
    """Yield a fact or a reject reason for each triple. A literal's id is its value in quotes."""
    name_kinds, named_blanks, blank_facts = load_rdf_terms().name_kinds, set(), []
    for triple in read_triples(path):
        if isinstance(triple, SyntaxError):
            logger.warning("%s, line %s is left out: %s", path, triple.lineno, triple.msg)
            yield "malformed"
            continue
        subject, predicate, object_ = triple
        if subject.startswith(BLANK_PREFIX) and predicate in name_kinds and _is_english(object_):
            named_blanks.add(subject)
        fact = _build_fact(normalize_id_or_keep(subject), normalize_id_or_keep(predicate), object_)
        if isinstance(fact, tuple) and any(part.startswith(BLANK_PREFIX) for part in fact):
            blank_facts.append(fact)  # its name may come later
        else:
            yield fact
    for fact in blank_facts:
        blanks = {part for part in fact if part.startswith(BLANK_PREFIX)}
        yield fact if blanks <= named_blanks else "blank_node"


def _build_fact(subject: str, predicate: str, object_: str | Literal | None) -> Fact | str:
    terms = load_rdf_terms()
    if predicate.startswith(terms.schema_namespaces) or predicate in (
        *terms.name_kinds,
        INSTANCE_OF,
    ):
        return "name_or_schema"
    if is_internal(subject, predicate):
        return "name_or_schema" if subject.startswith("P") else "not_direct_claim"
    is_claim = WIKIDATA_ID.fullmatch(predicate)
    if isinstance(object_, str):
        object_id = normalize_id_or_keep(object_)
        if is_claim and WIKIDATA_ID.fullmatch(subject) and IRI.match(object_id):
            return "identifier"  # a web page or a media file
        return subject, predicate, object_id
    if object_ is None or not _is_english(object_) or len(object_.value) > MAX_VALUE_CHARACTERS:
        return "unusable_value"
    if is_claim and object_.datatype.value.endswith(("#string", "#wktLiteral")):
        return "identifier"
    value = format_literal(object_.value.strip(), object_.datatype.value)
    # Wikidata writes a date of which only the year is known as 1 January.
    return subject, predicate, f'"{value.removesuffix("-01-01") if is_claim else value}"'


def _is_english(term: object) -> bool:
    return isinstance(term, Literal) and bool(term.value.strip()) and is_english(term.language)
