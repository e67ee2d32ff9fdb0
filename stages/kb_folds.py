"""Every fold of every setup."""

from itertools import chain

from tqdm import tqdm

from askmill.config.params import Params
from askmill.kb.dataset.folds import iter_fold_rows, select_eligible_examples
from askmill.kb.tables import EXAMPLES, FOLDS
from askmill.project.stage import run_stage
from askmill.project.tables import read_table, write_table
from askmill.runtime.counts import Counts


def main(params: Params) -> Counts:
    type_columns = ("subject_type", "object_type", "subject_type_source", "object_type_source")
    examples = read_table(EXAMPLES, "id", "predicate", *type_columns)
    counts, fold_rows = Counts(), []
    for setup in params.kb.setups if examples else []:
        rows, rejected = select_eligible_examples(examples, setup, params.kb.folds.min_group_rows)
        fold_rows.append(iter_fold_rows(rows, setup, params.kb.folds))
        counts.add(Counts(len(examples), len(rows), rejected))
        counts.notes[f"{setup}_groups"] = len({row[setup] for row in rows})
    write_table(FOLDS, tqdm(chain(*fold_rows), "Splitting", unit=" rows", disable=None))
    return counts


if __name__ == "__main__":
    run_stage(main)
