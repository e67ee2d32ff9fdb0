"""RDF files to each entity's names and types."""

from askmill.config.params import Params
from askmill.io.sql import open_database
from askmill.kb.sources.entities import iter_entity_batches, load_statements
from askmill.kb.summaries import check_subjects_are_named, count_incomplete_entities
from askmill.kb.tables import ENTITIES, ENTITY_REJECTS, FACTS
from askmill.project.stage import create_state_directory, run_stage
from askmill.project.tables import get_table_path, write_table
from askmill.runtime.counts import Counts
from askmill.runtime.shards import ResumableMap


def main(params: Params) -> Counts:
    counts, mapper = Counts(), ResumableMap(create_state_directory())
    directory, file_names = params.kb.input.dir, params.kb.input.entities
    with open_database(facts=get_table_path(FACTS)) as connection:
        rejects = load_statements(connection, directory, file_names, counts, mapper)
        batches = iter_entity_batches(connection)
        counts.notes["entities"] = ENTITIES.write_batches(get_table_path(ENTITIES), batches)
    check_subjects_are_named(get_table_path(FACTS), get_table_path(ENTITIES))
    write_table(ENTITY_REJECTS, rejects)
    counts.notes |= count_incomplete_entities(get_table_path(ENTITIES))
    return counts


if __name__ == "__main__":
    run_stage(main)
