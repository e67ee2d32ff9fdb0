"""One variant's questions, collected from its seeds."""

from askmill.config.params import Params
from askmill.project.paths import get_seed_predictions_path
from askmill.project.stage import run_stage
from askmill.project.tables import write_table
from askmill.runtime.counts import Counts
from askmill.squad.tables import PREDICTIONS


def main(params: Params, variant: str) -> Counts:
    paths = (get_seed_predictions_path(variant, seed) for seed in params.squad.seeds)
    predictions = [row for path in paths for row in PREDICTIONS.read(path)]
    return Counts(len(predictions), write_table(PREDICTIONS, predictions, variant))


if __name__ == "__main__":
    run_stage(main)
