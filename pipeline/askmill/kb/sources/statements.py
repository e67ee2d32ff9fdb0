"""Name, type and link statements, from a triple's terms or from a line of N-Triples."""

import re
from urllib.parse import unquote

from askmill.kb.ids import WIKIDATA_ID, is_freebase_id, normalize_id_or_keep
from askmill.kb.sources.freebase import clean_freebase_name
from askmill.kb.sources.vocabularies import load_rdf_terms
from askmill.kb.sources.wikidata import INSTANCE_OF

Statement = tuple[str, str, str]  # subject, kind, value

# Wikidata keeps a name that all languages share under this tag alone.
ANY_LANGUAGE = "mul"
ENGLISH_ARTICLE = "https://en.wikipedia.org/wiki/"
DUMP_SUBJECT = re.compile(
    r"<(fb:|https?://[\w.-]*(wikidata\.org|wikiba\.se|wikipedia\.org|freebase\.com)/)"
)
# IRIs are not validated: the real dumps have some with quotes or a second `#`.
TRIPLE = re.compile(
    r"\s*+(?:<(?P<subject>\S+)>|_:(?P<blank>\S++))\s++<(?P<predicate>\S+)>\s++"
    r"(?:<(?P<iri>\S+)>|_:\S+|"
    r"""\"(?P<literal>(?:[^"\\]++|\\[tbnrfuU"'\\])*+)\"(?:@(?P<language>[\w-]++)|\^\^<\S+>)?)"""
    r"\s*+\.\s*+(?:#.*)?"
)


def parse_statement(line: str, file_name: str = "") -> Statement | None:
    """Return None for an unused statement, and raise ValueError for a malformed line."""
    triple = TRIPLE.fullmatch(line)
    if triple is None:
        if line.strip()[:1] in ("", "#"):
            return None
        raise ValueError(line)
    iri, blank_label, predicate, object_, literal, language = triple.groups()
    subject = _unescape_text(iri) if iri else format_blank_id(file_name, blank_label)
    if object_:
        return build_resource_statement(subject, predicate, _unescape_text(object_))
    if literal and is_english(language):
        return build_name_statement(subject, predicate, _unescape_text(literal), language)
    return None


def format_blank_id(file_name: str, label: str) -> str:
    """A blank node's label is unique only within its file."""
    return f"_:{'_'.join(file_name.split())}#{label}"


def build_name_statement(
    subject: str, predicate: str, text: str, language: str | None
) -> Statement | None:
    """`language` is English, or None."""
    subject, predicate = normalize_id_or_keep(subject), normalize_id_or_keep(predicate)
    terms = load_rdf_terms()
    kinds = terms.wikidata_kinds if WIKIDATA_ID.fullmatch(subject) else terms.name_kinds
    if not (kind := kinds.get(predicate)) or subject.startswith(ENGLISH_ARTICLE):
        return None
    if not (text := (clean_freebase_name(text) if is_freebase_id(subject) else text).strip()):
        return None
    if kind == "link":
        return subject, kind, normalize_id_or_keep(text)
    if language == ANY_LANGUAGE and kind != "alias":
        return subject, "default_label", text
    return subject, kind if (language or "en").lower() == "en" else "alias", text


def is_english(language: str | None) -> bool:
    return (language or "en").lower().partition("-")[0] in ("en", ANY_LANGUAGE)


def build_resource_statement(subject: str, predicate: str, object_: str) -> Statement | None:
    if predicate.endswith(("type.object.type", f"wikidata.org/prop/direct/{INSTANCE_OF}")):
        return normalize_id_or_keep(subject), "type", normalize_id_or_keep(object_)
    if predicate.endswith("type.type.instance"):
        return normalize_id_or_keep(object_), "type", normalize_id_or_keep(subject)
    terms = load_rdf_terms()
    if predicate == terms.schema_about and subject.startswith(ENGLISH_ARTICLE):
        title = unquote(subject.removeprefix(ENGLISH_ARTICLE)).replace("_", " ")
        return normalize_id_or_keep(object_), "sitelink", title
    # The dumps' own rdf:type statements repeat the above, or describe the dump.
    if predicate == terms.rdf_type and not (
        object_.startswith(terms.schema_namespaces) or DUMP_SUBJECT.match(f"<{subject}")
    ):
        return normalize_id_or_keep(subject), "type", normalize_id_or_keep(object_)
    return None


def _unescape_text(literal: str) -> str:
    """N-Triples' escapes are a subset of Python's."""
    if "\\" not in literal:
        return literal
    text = literal.encode("latin-1", "backslashreplace").decode("unicode_escape")
    # Old dumps encode a character past U+FFFF as two escaped surrogates.
    return text.encode("utf-16", "surrogatepass").decode("utf-16")
