"""Each stage's code and untracked files, as one file that the stage depends on."""

from pathlib import Path

from askmill.config.params import Params
from askmill.project.fingerprints import RunInputs, write_stage_fingerprints
from askmill.project.stage import run_stage
from askmill.project.system_names import check_system_names, hash_own_systems


def main(params: Params) -> None:
    check_system_names(params, Path())
    write_stage_fingerprints(params, {"systems": hash_own_systems(params, Path())})


if __name__ == "__main__":
    run_stage(main, lambda _: RunInputs(param_keys=list(Params.model_fields)))
