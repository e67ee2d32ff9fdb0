"""The kb track's tokens: lower-case words, punctuation, and the subject and object placeholders."""

import re

from askmill.text.detokenize import detokenize

SUBJECT, OBJECT = "[S]", "[O]"
TOKEN = re.compile(r"'s\b|\w+|[^\w\s]")
INITIALISM = re.compile(r"(?<![\w.])(?!e\.g\.|i\.e\.|[ap]\.m\.)(?:[a-z]\.){2,}")


def split_words(text: str) -> list[str]:
    return TOKEN.findall(text.lower().replace("’", "'"))


def insert_placeholder(question: list[str], names: list[str]) -> tuple[list[str], list[str] | None]:
    """Replace the longest of `names` in the question with [S]. Also return the replaced tokens."""
    for name in sorted(filter(None, map(split_words, names)), key=len, reverse=True):
        for start in range(len(question) - len(name) + 1):
            if question[start : start + len(name)] == name:
                return [*question[:start], SUBJECT, *question[start + len(name) :]], name
    return question, None


def join_tokens(tokens: list[str], subject_name: str) -> str:
    """Detokenize `tokens`. `subject_name` is inserted unchanged."""
    text = INITIALISM.sub(lambda match: match[0].upper(), detokenize(" ".join(tokens)))
    return text.replace(SUBJECT, subject_name)
