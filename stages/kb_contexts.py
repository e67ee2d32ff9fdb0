"""One context for each predicate."""

from collections import Counter

from askmill.config.params import Params
from askmill.kb.mining.contexts import choose_contexts
from askmill.kb.mining.predicate_labels import read_predicate_labels
from askmill.kb.tables import ENTITIES, FACTS, PATTERNS, PREDICATE_CONTEXTS
from askmill.project.stage import run_stage
from askmill.project.tables import get_table_path, read_table, write_table
from askmill.runtime.counts import Counts


def main(params: Params) -> Counts:
    labels = read_predicate_labels(get_table_path(FACTS), get_table_path(ENTITIES))
    patterns = read_table(PATTERNS, "subject", "predicate", "object", "sentence", "pattern", "tags")
    contexts = list(choose_contexts(labels, patterns, params.kb.contexts))
    sources = Counter(row["source"] for row in contexts)
    return Counts(len(labels), write_table(PREDICATE_CONTEXTS, contexts), notes={"source": sources})


if __name__ == "__main__":
    run_stage(main)
