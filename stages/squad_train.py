"""One variant's seeds, collected into its curve and its metrics."""

import json

from askmill.config.params import Params
from askmill.io.files import write_json
from askmill.project.paths import get_seed_history_path, get_seed_list_path
from askmill.project.stage import run_stage
from askmill.project.training import compute_best_loss, write_curve
from askmill.runtime.counts import Counts


def main(params: Params, variant: str) -> Counts:
    seeds = params.squad.seeds
    histories = [json.loads(get_seed_history_path(variant, seed).read_text()) for seed in seeds]
    curves, row_count = [history["curve"] for history in histories], histories[0]["row_count"]
    write_curve(f"squad/{variant}", [point for curve in curves for point in curve])
    write_json(get_seed_list_path(variant), seeds)
    notes = {"dev_loss": compute_best_loss(curves)} if all(curves) else {}
    return Counts(row_count, row_count, notes=notes)


if __name__ == "__main__":
    run_stage(main)
