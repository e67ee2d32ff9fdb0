"""Question files to examples and rejects."""

from collections import Counter

from askmill.config.params import Params
from askmill.io.metadata import iter_metadata_rows
from askmill.project.stage import run_stage
from askmill.project.tables import write_table
from askmill.runtime.counts import Counts
from askmill.squad.ingest import ingest_questions
from askmill.squad.tables import EXAMPLES, METADATA, REJECTS


def main(params: Params) -> Counts:
    examples, rejects, read_count = ingest_questions(params.squad.input, params.squad.split)
    write_table(REJECTS, rejects)
    write_table(METADATA, iter_metadata_rows(examples))
    notes = {name: Counter(row[name] for row in examples) for name in ("split", "offset_method")}
    return Counts(
        read_count, write_table(EXAMPLES, examples), Counter(r["reason"] for r in rejects), notes
    )


if __name__ == "__main__":
    run_stage(main)
