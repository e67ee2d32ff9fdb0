"""Dependency paths for a sample of each predicate's alignments."""

from askmill.config.params import Params
from askmill.kb.mining.patterns import iter_pattern_rows
from askmill.kb.mining.sampling import count_unsampled, sample_alignments
from askmill.kb.tables import ALIGNMENTS, FACTS, PATTERNS
from askmill.project.stage import create_state_directory, run_stage
from askmill.project.tables import count_rows, get_table_path, write_table
from askmill.runtime.counts import Counts
from askmill.runtime.shards import ResumableMap
from askmill.text.parsing.parser import supports_process_pool


def main(params: Params) -> Counts:
    alignments = get_table_path(ALIGNMENTS)
    sample = sample_alignments(alignments, get_table_path(FACTS), params.kb.patterns)
    counts = Counts(read=count_rows(ALIGNMENTS))
    counts.rejected["not_sampled"] = count_unsampled(alignments, sample)
    mapper = ResumableMap(create_state_directory(), supports_process_pool(params.parser))
    patterns = iter_pattern_rows(sample, params.parser, counts, mapper)
    counts.notes["patterns"] = write_table(PATTERNS, patterns)
    return counts


if __name__ == "__main__":
    run_stage(main)
