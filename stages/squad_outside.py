"""Other systems' predictions, under our ids."""

from askmill.config.params import Params
from askmill.project.stage import run_stage
from askmill.project.tables import read_table, write_table
from askmill.runtime.counts import Counts
from askmill.scoring.outside import KnownRows, join_outside_file
from askmill.squad.tables import EXAMPLES, OUTSIDE, REJECTS, SquadOutsideRow


def main(params: Params) -> Counts:
    examples = read_table(EXAMPLES, "id", "source_id", "split")
    known = KnownRows(
        {row["id"]: row["source_id"] for row in examples},
        {
            split: {row["id"] for row in examples if row["split"] == split}
            for split in params.squad.score_on
        },
        [row["source_id"] for row in read_table(REJECTS, "source_id")],
    )
    counts = Counts()
    rows = [
        SquadOutsideRow(system=system, id=key, prediction=text)
        for system, path in params.squad.outside.items()
        for key, text in join_outside_file(path, known, counts).items()
    ]
    write_table(OUTSIDE, rows)
    return counts


if __name__ == "__main__":
    run_stage(main)
