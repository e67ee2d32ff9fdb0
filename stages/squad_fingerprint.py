"""What each variant reads, as one file that its seeds depend on."""

from askmill.config.params import Params
from askmill.project.fingerprints import write_run_fingerprints
from askmill.project.stage import run_stage

from . import squad_generate_seed, squad_train_seed


def main(params: Params) -> None:
    runs = [(variant,) for variant in params.squad.variants]
    write_run_fingerprints("squad_train_seed", squad_train_seed.describe_inputs, params, runs)
    write_run_fingerprints("squad_generate_seed", squad_generate_seed.describe_inputs, params, runs)


if __name__ == "__main__":
    run_stage(main)
