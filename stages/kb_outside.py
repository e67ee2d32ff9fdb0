"""Other systems' predictions, under our ids and in our folds."""

import pyarrow.compute as pc

from askmill.config.params import Params
from askmill.kb.outside import iter_outside_rows
from askmill.kb.tables import EXAMPLES, FOLDS, METADATA, OUTSIDE
from askmill.project.stage import run_stage
from askmill.project.tables import load_arrow_table, read_table, stream_table, write_table
from askmill.runtime.counts import Counts


def main(params: Params) -> Counts:
    counts = Counts()
    if not params.kb.outside:
        write_table(OUTSIDE, [])
        return counts
    columns = ("id", "subject_name", "subject_mention")
    examples = {row["id"]: row for row in read_table(EXAMPLES, *columns)}
    source_ids = {row["id"]: row["value"] for row in stream_table(METADATA) if row["name"] == "id"}
    is_scored = (
        pc.field("setup").isin(params.kb.setups)
        & pc.field("fold").isin(params.kb.trained_folds)
        & pc.field("split").isin(params.kb.score_on)
    )
    scored = load_arrow_table(FOLDS).filter(is_scored).to_pylist()
    write_table(OUTSIDE, iter_outside_rows(params.kb.outside, examples, source_ids, scored, counts))
    return counts


if __name__ == "__main__":
    run_stage(main)
