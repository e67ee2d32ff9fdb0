"""Questions with their contexts and copy tokens."""

from tqdm import tqdm

from askmill.config.params import Params
from askmill.kb.dataset.examples import build_examples
from askmill.kb.summaries import summarise_examples
from askmill.kb.tables import (
    ENTITIES,
    ENTITY_TYPES,
    EXAMPLES,
    FACT_COLUMNS,
    PREDICATE_CONTEXTS,
    QUESTIONS,
)
from askmill.project.stage import run_stage
from askmill.project.tables import read_table, stream_table, write_table
from askmill.runtime.counts import Counts


def main(params: Params) -> Counts:
    questions = read_table(QUESTIONS)
    used_ids = {row[column] for row in questions for column in FACT_COLUMNS}
    all_entities = stream_table(ENTITIES, "entity", "name", "aliases")
    entities = {row["entity"]: row for row in all_entities if row["entity"] in used_ids}
    types = {row["entity"]: row for row in read_table(ENTITY_TYPES)}
    contexts = {row["predicate"]: row for row in read_table(PREDICATE_CONTEXTS)}
    rows = build_examples(questions, entities, types, contexts, params.parser)
    examples = list(tqdm(rows, "Annotating", len(questions), disable=None))
    notes = summarise_examples(examples, entities, contexts)
    return Counts(len(questions), write_table(EXAMPLES, examples), notes=notes)


if __name__ == "__main__":
    run_stage(main)
