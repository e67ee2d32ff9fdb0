"""What raters score in each track, as in its paper."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Criterion:
    name: str
    low: int
    high: int
    meaning: str


CRITERIA = {
    "squad": (
        Criterion("fluency", 1, 3, "is it grammatical and natural?"),
        Criterion("relevancy", 1, 3, "is it about the passage?"),
        Criterion("answerability", 1, 3, "does the given answer answer it?"),
    ),
    "kb": (
        Criterion("predicate_identified", 0, 1, "does it ask for the fact's predicate?"),
        Criterion("naturalness", 1, 5, "could a person have written it?"),
    ),
}
