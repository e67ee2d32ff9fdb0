"""The Wikipedia sentences that mention both ends of a fact."""

from tqdm import tqdm

from askmill.config.params import Params
from askmill.kb.mining.alignment import align_facts
from askmill.kb.mining.name_index import write_index
from askmill.kb.tables import ALIGNMENTS, ARTICLES, ENTITIES, FACTS
from askmill.project.stage import create_state_directory, run_stage
from askmill.project.tables import count_rows, get_table_path, load_arrow_table, stream_table
from askmill.runtime.counts import Counts
from askmill.runtime.shards import ResumableMap


def main(_: Params) -> Counts:
    counts, state_directory = Counts(), create_state_directory()
    if not (index := state_directory / "index").exists():
        write_index(index, get_table_path(FACTS), get_table_path(ENTITIES))
    articles = tqdm(stream_table(ARTICLES), "Aligning", count_rows(ARTICLES), disable=None)
    mapper = ResumableMap(state_directory)
    alignments = align_facts(load_arrow_table(FACTS), index, articles, counts, mapper)
    counts.notes["alignments"] = ALIGNMENTS.write_batches(get_table_path(ALIGNMENTS), alignments)
    return counts


if __name__ == "__main__":
    run_stage(main)
