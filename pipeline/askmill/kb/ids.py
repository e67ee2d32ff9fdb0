"""Normalizing entity and predicate ids, and deriving labels from them."""

import re
from functools import lru_cache
from urllib.parse import unquote

FREEBASE_PREFIX = r"(?:https?://)?(?:www|rdf)\.freebase\.com/(?:ns/)?|fb:|ns:|/"
ID = re.compile(rf"<?({FREEBASE_PREFIX})?([^\s<>\"]+)>?", re.IGNORECASE)
IRI_PATTERN = r"(?i:[a-z][a-z\d+.-]*://|urn:)|[a-z][a-z\d+.-]+:\S+$"
IRI = re.compile(IRI_PATTERN)
# An item, a lexeme, a property, or a property's inverse.
WIKIDATA_ID = re.compile(r"[QLPR]\d+")
WIKIDATA_IRI = re.compile(
    r"(?:https?://(?:www\.)?wikidata\.org/(?:entity/|prop/direct/|wiki/(?:Property:)?)|wdt?:)"
    r"([QLP]\d+)"
)
# SimpleQuestions uses these ids, which Freebase merged into others (listed by castorini/BuboQA).
MERGED_IDS = {
    f"m.{old}": f"m.{new}"
    for old, new in map(
        str.split,
        """07s9rl0 02822, 0bb56b6 0dn0r, 01g81dw 01g_bfh, 0y7q89y 0wrt1c5, 0b0w7 0fq0s89,
        09rmm6y 03cnrcc, 0crsn60 02pnlqy, 04t1f8y 04t1fjr, 027z990 0ghdhcb, 02xhc2v 084sq,
        02z8b2h 033vn1, 0w43mcj 0m0qffc, 07rqy 0py_0, 0y9s5rm 0ybxl2g, 037ltr7 0qjx99s""".split(
            ","
        ),
    )
}
TYPED_LITERAL = re.compile(r'(".*")(?:@[\w-]+|\^\^\S+)')
# With no prefix: a machine id such as `m.0abc`, or a path such as `people/person`.
BARE_FREEBASE_ID = re.compile(r"(?i:[mg][./]\w+)|[a-z_][a-z\d_]*(?:/[a-z\d_]+)+", re.ASCII)
CAMEL_CASE_BOUNDARY = re.compile(r"(?<=[a-z])(?=[A-Z])")
WORD_START = re.compile(rf"{CAMEL_CASE_BOUNDARY.pattern}|[\W_]+")


@lru_cache(maxsize=2**16)
def normalize_id(spelling: str) -> str | None:
    """`www.freebase.com/m/0abc`, `/m/0abc`, `fb:m.0abc` and the dump's IRI all give `m.0abc`.

    Wikidata's IRIs give `Q42` and `P19`. Any other id only loses its angle brackets, and is
    case-sensitive.
    """
    if not (match := ID.fullmatch(spelling.strip())):
        return None
    if match[1] or BARE_FREEBASE_ID.fullmatch(match[2]):
        identifier = match[2].replace("/", ".").lower()
        return MERGED_IDS.get(identifier, identifier)
    return item[1] if (item := WIKIDATA_IRI.fullmatch(match[2])) else match[2]


def is_freebase_id(identifier: str) -> bool:
    """`identifier` is normalized."""
    return identifier.startswith(("m.", "g."))


def has_path(identifier: str) -> bool:
    """Whether the id may name a domain and a type, as `people.person.place_of_birth` does."""
    return not (IRI.match(identifier) or WIKIDATA_ID.fullmatch(identifier))


def normalize_id_or_keep(spelling: str) -> str:
    return normalize_id(spelling) or spelling


def normalize_fact(subject: str, predicate: str, object_: str) -> tuple[str, str, str]:
    """Normalize a fact that a user typed. Each part is an id, or a name with spaces."""
    subject, predicate, object_ = (
        normalize_id(part) or " ".join(part.split()) for part in (subject, predicate, object_)
    )
    if not predicate.islower() and BARE_FREEBASE_ID.fullmatch(subject) and not IRI.match(predicate):
        predicate = predicate.replace("/", ".").lower()  # Freebase ids are case-insensitive
    if object_.startswith('"') and (literal := TYPED_LITERAL.fullmatch(object_)):
        object_ = literal[1]
    return subject, predicate, object_


def get_local_name(iri: str) -> str:
    """`http://example.org/Ada_Brenn` gives `Ada Brenn`."""
    return unquote(re.split("[/#:]", iri.rstrip("/#"))[-1]).replace("_", " ").strip() or iri


def derive_label(identifier: str, part: int = -1) -> str:
    """`people.person.place_of_birth` gives `place of birth`, and `person` for part -2.

    An IRI that ends in `birthPlace` gives `birth place`, and `thing` for the parts that it lacks.
    """
    if not has_path(identifier):
        return _normalize_label(get_local_name(identifier)) if part == -1 else "thing"
    parts = CAMEL_CASE_BOUNDARY.sub(" ", identifier).lower().split(".")
    return parts[max(part, -len(parts))].replace("_", " ").strip() or identifier


def get_predicate_label(predicate: str, name: str | None) -> str:
    """`name` is the predicate's name in the user's graph, or None if it has none."""
    return _normalize_label(name) if name else derive_label(predicate)


def _normalize_label(name: str) -> str:
    return " ".join(WORD_START.sub(" ", name).lower().split()) or name
