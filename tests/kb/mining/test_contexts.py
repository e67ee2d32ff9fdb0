import sys
from collections import Counter

import pytest

from askmill.config.params import Contexts
from askmill.kb.ids import derive_label
from askmill.kb.mining.contexts import choose_contexts

TAGS = {"[S]": "", "[O]": "", "by": "ADP", "is": "AUX", "game": "NOUN", "horn": "NOUN"}


def build_patterns(predicate, pattern, support):
    tags = [TAGS.get(word, "VERB") for word in pattern.split()]
    row = {"predicate": predicate, "pattern": pattern, "tags": tags, "object": "o"}
    return [row | {"subject": str(number), "sentence": str(number)} for number in range(support)]


def derive_labels(rows):
    return {row["predicate"]: derive_label(row["predicate"]) for row in rows}


@pytest.mark.parametrize(
    ("rule", "written"), [("frequent", "[O] [S]"), ("distinctive", "[S] written by [O]")]
)
def test_the_rule_chooses_among_patterns_and_the_label_is_the_fallback(rule, written):
    rows = [
        *build_patterns("film.film.written_by", "[O] [S]", 20),
        *build_patterns("film.film.written_by", "[S] directed by [O]", 9),
        *build_patterns("film.film.written_by", "[S] written by [O]", 3),
        *build_patterns("film.film.directed_by", "[S] directed by [O]", 30),
        *build_patterns("film.film.sound_mix", "[S] had [O]", 1),
    ]
    chosen = choose_contexts(derive_labels(rows), rows, Contexts(rule=rule, min_support=2))
    assert [(row["context"], row["source"]) for row in chosen] == [
        ("[S] directed by [O]", "wikipedia"),
        ("[S] sound mix [O]", "label"),
        (written, "wikipedia"),
    ]


@pytest.mark.parametrize(
    ("pattern", "support", "source"),
    [
        ("[S] is [O] game", 1, "wikipedia"),
        ("[S] is [O] horn", 1, "label"),
        ("[S] plays [O]", 2, "label"),
        ("[S] plays [O]", 3, "wikipedia"),
        ("[S] plays saw fled [O]", 9, "label"),
        ("[S] had [O]", 9, "label"),
    ],
)
def test_a_pattern_needs_more_facts_the_less_it_fits_the_predicate(pattern, support, source):
    rows = build_patterns("games.game.genre", pattern, support)
    [chosen] = choose_contexts(
        derive_labels(rows), rows, Contexts(rule="distinctive", min_support=1)
    )
    assert chosen["source"] == source


def test_entities_with_one_name_in_one_sentence_are_one_occurrence():
    rows = [row | {"sentence": "same"} for row in build_patterns("a.b.born", "[S] born by [O]", 4)]
    [chosen] = choose_contexts(derive_labels(rows), rows, Contexts(rule="frequent", min_support=1))
    assert chosen["support"] == 1


def count_executed_lines(action):
    counts = Counter()

    def trace(frame, event, _):
        counts[event] += 1
        return trace

    previous = sys.gettrace()
    sys.settrace(trace)
    try:
        action()
    finally:
        sys.settrace(previous)
    return counts["line"]


def test_choosing_contexts_is_linear_in_the_predicates_that_share_a_verb():
    def count_work(predicate_count):
        labels = {f"a.b.p{index}": "other" for index in range(predicate_count)}
        pattern = {"pattern": "[S] plays [O]", "tags": ["", "VERB", ""], "object": "o"}
        rows = [
            pattern | {"predicate": predicate, "subject": subject, "sentence": subject}
            for predicate in labels
            for subject in "abc"
        ]
        params = Contexts(rule="distinctive", min_support=1)
        return count_executed_lines(lambda: list(choose_contexts(labels, rows, params)))

    assert count_work(1000) < 11 * count_work(100)
