"""A predicate's patterns, each with its facts, its grammatical shape and its keyword."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from functools import cached_property

from askmill.kb.tables import PatternRow

CONTENT_TAGS = {"NOUN", "VERB", "ADJ"}
# Regular expressions over parts of speech, with END for [S] or [O]. A path that matches none
# crosses clauses or is misparsed.
SHAPES = {
    "definition": re.compile(r"END AUX (END NOUN( NOUN)?|NOUN (VERB )?ADP END)"),
    "clause": re.compile(
        r"END (NOUN )?VERB (ADP )?END|END VERB ADP END NOUN|NOUN ADP END VERB ADP END"
    ),
    "noun_phrase": re.compile(r"END (PART )?NOUN (ADP )?END|END END NOUN"),
}
# These verbs relate any two entities, so they identify no predicate.
GENERIC_VERBS = frozenset("became become had has have include included including said went".split())
STEM_LETTERS = 4
IRREGULAR_STEMS = {"born": "birt", "died": "deat", "wrote": "writ", "won": "winn", "spoken": "spea"}


def stem_word(word: str) -> str:
    return IRREGULAR_STEMS.get(word, word[:STEM_LETTERS])


@dataclass
class Candidate:
    pattern: str
    facts: set[tuple[str, str]] = field(default_factory=set)
    tag_counts: Counter[tuple[str, ...]] = field(default_factory=Counter)

    @property
    def support(self) -> int:
        return len(self.facts)

    @cached_property
    def tags(self) -> tuple[str, ...]:
        return self.tag_counts.most_common(1)[0][0]

    @cached_property
    def shape(self) -> str | None:
        tag_sequence = " ".join(tag or "END" for tag in self.tags).replace("SCONJ", "ADP")
        return next((name for name, shape in SHAPES.items() if shape.fullmatch(tag_sequence)), None)

    @cached_property
    def keyword(self) -> str | None:
        """The stem of the word that states the relation: the last verb, else the last noun."""
        tagged = zip(self.pattern.split(), self.tags, strict=True)
        content = [(tag == "VERB", word) for word, tag in tagged if tag in CONTENT_TAGS]
        _, word = max(reversed(content), key=lambda pair: pair[0], default=(False, ""))
        return (
            stem_word(word) if self.shape and word.isalpha() and word not in GENERIC_VERBS else None
        )


def group_candidates(patterns: list[PatternRow]) -> dict[str, list[Candidate]]:
    """Return each predicate's candidates, shortest first, so that a tie selects the shortest."""
    candidates: dict[str, dict[str, Candidate]] = defaultdict(dict)
    # Entities with the same name align with the same sentence, which counts as one occurrence.
    occurrences = {(row["predicate"], row["pattern"], row["sentence"]): row for row in patterns}
    for row in sorted(occurrences.values(), key=lambda row: (len(row["tags"]), row["pattern"])):
        candidate = candidates[row["predicate"]].setdefault(
            row["pattern"], Candidate(row["pattern"])
        )
        candidate.facts.add((row["subject"], row["object"]))
        candidate.tag_counts[tuple(row["tags"])] += 1
    return {predicate: list(group.values()) for predicate, group in candidates.items()}
