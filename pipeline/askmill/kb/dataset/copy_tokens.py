"""Part-of-speech copy actions (second paper, sections 3.5 and 4.2)."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from askmill.io.tables import Row
from askmill.kb.words import OBJECT, SUBJECT

CONTEXT_COLUMNS = ("predicate_context", "subject_type", "object_type")  # C1, C2, C3
TYPE_CONTEXT_COLUMNS = CONTEXT_COLUMNS[1:]
# The column that holds the question with copies from these contexts.
QUESTION_COLUMNS = {
    (): "question_placeholder",
    TYPE_CONTEXT_COLUMNS: "question_type_copy",
    CONTEXT_COLUMNS: "question_copy",
}

Copies = dict[str, str]  # maps each copy token to its word


def build_copy_tokens(context_number: int, tokens: list[str], tags: list[str]) -> list[str]:
    """`[S] death by [O]` in C1 gives `[S] [C1_NOUN] [C1_ADP] [O]`. A second noun is [C1_NOUN_2]."""
    tag_counts: Counter[str] = Counter()
    copy_tokens = []
    for token, tag in zip(tokens, tags, strict=True):
        if token in (SUBJECT, OBJECT):
            copy_tokens.append(token)
        else:
            tag_counts[tag] += 1
            copy_tokens.append(
                f"[C{context_number}_{tag}{f'_{tag_counts[tag]}' if tag_counts[tag] > 1 else ''}]"
            )
    return copy_tokens


def is_copy_token(token: str) -> bool:
    return token.startswith("[C")  # words are in lower case, so none looks like this


def collect_copies(example: Row, contexts: Iterable[str] = CONTEXT_COLUMNS) -> Copies:
    """`example` needs only the columns named in `contexts`, and their `_copy` columns."""
    copies: Copies = {}
    for name in contexts:
        copies |= _parse_context_copies(example[f"{name}_copy"], example[name])
    return copies


@lru_cache(maxsize=2**14)
def _parse_context_copies(tokens: str, words: str) -> Copies:
    pairs = zip(tokens.split(), words.split(), strict=True)
    return {token: word for token, word in pairs if is_copy_token(token)}


def insert_copy_tokens(question: list[str], copies: Copies) -> list[str]:
    """Replace words with copy tokens. A word that has several gets the first."""
    tokens = {word: token for token, word in reversed(copies.items())}
    return [tokens.get(word, word) for word in question]


def restore_copy_tokens(question: list[str], copies: Copies) -> list[str]:
    """Invert `insert_copy_tokens`. A copy token that is not in `copies` is dropped."""
    return [
        copies.get(token, token)
        for token in question
        if token in copies or not is_copy_token(token)
    ]
