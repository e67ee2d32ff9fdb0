"""What each kb run reads, as one file that the run depends on."""

from itertools import product

from askmill.config.params import Params
from askmill.project.fingerprints import write_run_fingerprints
from askmill.project.stage import run_stage

from . import kb_generate, kb_train


def main(params: Params) -> None:
    runs = list(product(params.kb.setups, params.kb.trained_folds, params.kb.systems))
    write_run_fingerprints("kb_train", kb_train.describe_inputs, params, runs)
    write_run_fingerprints("kb_generate", kb_generate.describe_inputs, params, runs)


if __name__ == "__main__":
    run_stage(main)
