"""The spellings by which a text may mention an entity, and what such a mention must look like."""

import re
from collections.abc import Iterator

from askmill.kb.ids import is_freebase_id
from askmill.kb.mining.mentions import CAPITALIZED, NOT_A_QUANTITY, build_search_key, fold_text
from askmill.kb.tables import EntityRow
from askmill.kb.values import list_spellings

# `Low Tide (novel)` and `Orlund, Norrmark`, but not `Earth, Wind & Fire`.
QUALIFIED_NAME = re.compile(r"(.+?) \([^()]+\)|([A-Z][^,]+), [A-Z][\w.]*(?: [A-Z][\w.]*){0,2}")
MAX_SHORT_NAME_LENGTH = 3
# An entity of such a type is a common noun in prose, even if its label has a capital.
CONCEPT_TYPE = re.compile(
    r"genre|occupation|profession|role|title|position|rank|sport|instrument|colou?r|material"
    r"|disease|condition|cause|species|taxon|animal|plant|food|ingredient|element|compound|drug"
    r"|category|class|concept|type|kind|style|field|industry|skill|topic|term|tag|thing|status"
)


def iter_search_keys(entity: EntityRow) -> Iterator[tuple[str, int]]:
    """Yield each folded spelling, with the flags that a mention of it must have."""
    identifier = entity["entity"]
    if spellings := list_spellings(identifier.strip('"')):
        yield from ((fold_text(text).strip(), 0) for text in spellings)
        return
    is_proper = (
        bool(entity["type_labels"])
        and not is_freebase_id(identifier)  # it capitalises every name, and its types are loose
        and not CONCEPT_TYPE.search(" ".join(entity["type_labels"]))
    )
    for name in [entity["name"] or "", *entity["aliases"]]:
        match = QUALIFIED_NAME.fullmatch(name) if name.endswith(")") or ", " in name else None
        for text in (name, match[1] or match[2]) if match else (name,):
            if key := build_search_key(text):
                is_short = len(key) <= MAX_SHORT_NAME_LENGTH or text.isupper()
                needs_capital = text[0].isupper() and (is_short or (is_proper and " " not in key))
                yield key, CAPITALIZED * needs_capital + NOT_A_QUANTITY * key.isdecimal()
