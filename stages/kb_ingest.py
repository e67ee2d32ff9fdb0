"""Question and fact files to tables."""

from itertools import chain

from tqdm import tqdm

from askmill.config.params import Params
from askmill.io.metadata import iter_metadata_rows
from askmill.kb.sources.ingest import (
    add_question_facts,
    create_resolver,
    deduplicate_facts,
    read_facts,
    read_questions,
)
from askmill.kb.tables import FACTS, METADATA, QUESTIONS, REJECTS
from askmill.project.stage import run_stage
from askmill.project.tables import get_table_path, write_table
from askmill.runtime.counts import Counts


def main(params: Params) -> Counts:
    input_directory, resolver = params.kb.input.dir, create_resolver(params.kb.input.columns)
    counts, fact_counts = Counts(), Counts()
    questions, rejects = read_questions(
        input_directory, params.kb.input.questions, resolver, counts
    )
    file_facts = (read_facts(input_directory / name, resolver) for name in params.kb.input.facts)
    facts = add_question_facts(chain(*file_facts), questions)
    all_facts = tqdm(facts, "Reading", unit=" facts", disable=None)
    fact_counts.kept = FACTS.write_batches(
        get_table_path(FACTS), deduplicate_facts(all_facts, fact_counts)
    )
    resolver.check_overrides_matched()
    write_table(REJECTS, rejects)
    write_table(METADATA, iter_metadata_rows(questions))
    counts.kept = write_table(QUESTIONS, questions)
    if not params.kb.input.questions:
        counts.add(fact_counts)
        counts.notes["has_only_facts"] = True
    counts.notes["facts"] = fact_counts.build_metrics()
    return counts


if __name__ == "__main__":
    run_stage(main)
