"""One context for each predicate, chosen among its patterns."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import cache

from askmill.config.params import Contexts
from askmill.kb.ids import derive_label
from askmill.kb.mining.candidates import Candidate, group_candidates, stem_word
from askmill.kb.tables import PatternRow, PredicateContextRow
from askmill.kb.words import OBJECT, SUBJECT, split_words

LABEL_MATCH_WEIGHT = 8.0
DEFINITION_WEIGHT = 3.0
# The support that a keyword needs if it is not in the predicate's label.
MIN_VERB_FACTS, MIN_DOMAIN_FACTS = 3, 4
# Below this score the label is used, as a wrong pattern is worse than the label.
MIN_SCORE = 1.5
# Smooths a keyword's share, so that one occurrence among few facts does not score high.
PRIOR_FACTS = 20


def choose_contexts(
    labels: dict[str, str], patterns: list[PatternRow], params: Contexts
) -> Iterator[PredicateContextRow]:
    """Yield a context for each predicate of `labels`, which maps it to its label."""
    candidates = group_candidates(patterns)
    usage = KeywordUsage(candidates, labels)
    for predicate in sorted(labels):
        eligible = [c for c in candidates.get(predicate, []) if c.support >= params.min_support]
        if params.rule == "frequent":
            scores = [float(candidate.support) for candidate in eligible]
        else:
            scores = [usage.score_candidate(candidate, predicate) for candidate in eligible]
        if any(scores):
            best = eligible[scores.index(max(scores))]
            yield {
                "predicate": predicate,
                "context": best.pattern,
                "tags": list(best.tags),
                "support": best.support,
                "source": "wikipedia",
            }
        else:
            yield {
                "predicate": predicate,
                "context": build_label_context(labels[predicate]),
                "tags": None,
                "support": 0,
                "source": "label",
            }


def build_label_context(label: str) -> str:
    return " ".join([SUBJECT, *split_words(label), OBJECT])


class KeywordUsage:
    """How many facts of each predicate and domain are stated with each keyword."""

    def __init__(self, candidates: dict[str, list[Candidate]], labels: dict[str, str]) -> None:
        self._label_stems = {key: _get_label_stems(key, label) for key, label in labels.items()}
        self._support: dict[str, Counter[str]] = defaultdict(Counter)
        self._share: dict[tuple[str, str], float] = {}
        # A keyword's highest share among all predicates, and among those whose label has it.
        self._max_share: dict[str, float] = defaultdict(float)
        self._max_labelled_share: dict[str, float] = defaultdict(float)
        self._domain_support: Counter[tuple[str, str]] = Counter()
        for predicate, group in candidates.items():
            facts = {fact for candidate in group for fact in candidate.facts}
            stated = {(c.keyword, fact) for c in group if c.keyword for fact in c.facts}
            for keyword, count in Counter(keyword for keyword, _ in stated).items():
                self._support[keyword][predicate] = count
                share = self._share[keyword, predicate] = count / (len(facts) + PRIOR_FACTS)
                self._max_share[keyword] = max(share, self._max_share[keyword])
                if keyword in self._label_stems[predicate]:
                    self._max_labelled_share[keyword] = max(
                        share, self._max_labelled_share[keyword]
                    )
                self._domain_support[keyword, derive_label(predicate, -3)] += count

    def score_candidate(self, candidate: Candidate, predicate: str) -> float:
        """Weight the support up if the label has the keyword, and down if other predicates do."""
        if not (keyword := candidate.keyword):
            return 0.0
        score = math.sqrt(candidate.support * self._support[keyword][predicate])
        if candidate.shape == "definition":
            score *= DEFINITION_WEIGHT
        elif candidate.support == 1 and "ADP" not in candidate.tags:
            return 0.0  # a single occurrence of one word between two names is probably noise
        if keyword in self._label_stems[predicate]:
            score *= LABEL_MATCH_WEIGHT
        elif keyword not in _get_stems(predicate.replace("_", " ")) or "VERB" in candidate.tags:
            score *= self._compute_unmatched_weight(candidate, keyword, predicate)
        return score if score >= MIN_SCORE else 0.0

    def _compute_unmatched_weight(
        self, candidate: Candidate, keyword: str, predicate: str
    ) -> float:
        share = self._share[keyword, predicate]
        if candidate.shape == "noun_phrase":
            return 0.0
        if "VERB" in candidate.tags and (
            self._support[keyword][predicate] < MIN_VERB_FACTS
            or self._max_labelled_share[keyword] > share
        ):
            return 0.0
        if candidate.shape == "definition":
            domain_support = self._domain_support[keyword, derive_label(predicate, -3)]
            return 0.5 * (domain_support >= MIN_DOMAIN_FACTS)
        return share / self._max_share[keyword]


def _get_label_stems(predicate: str, label: str) -> set[str]:
    """Return the stems of the property's name or, if it only repeats the domain, of the type's.

    So people.person.place_of_birth is about birth, and film.director.film about directing.
    """
    domain, type_ = (_get_stems(derive_label(predicate, part)) for part in (-3, -2))
    return _get_stems(label) - domain or type_ - domain


@cache
def _get_stems(text: str) -> set[str]:
    return {stem_word(token) for token in split_words(text) if len(token) > 2}
