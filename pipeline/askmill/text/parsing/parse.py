"""The result that every parser backend returns."""

from typing import NamedTuple

ROOT = -1


class Word(NamedTuple):
    """A word in Universal Dependencies terms. `head` indexes the sentence's words."""

    start: int
    end: int
    pos: str
    head: int
    relation: str


Parse = list[Word]
