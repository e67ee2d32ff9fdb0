"""One variant, trained with one seed."""

from askmill.config.params import Params, Variant
from askmill.io.files import write_json
from askmill.project import text_systems
from askmill.project.fingerprints import RunInputs
from askmill.project.paths import get_seed_history_path, get_squad_model_path
from askmill.project.squad_runs import (
    hash_examples,
    hash_training_rows,
    read_examples,
    read_training_rows,
)
from askmill.project.stage import create_state_directory, is_main_process, run_stage
from askmill.project.training import launch_training_processes
from askmill.runtime.heap import retain_freed_memory
from askmill.runtime.text_systems import run_training
from askmill.squad.variants import is_neural_variant, list_training_keys


def describe_inputs(params: Params, variant: str, *_: str) -> RunInputs:
    if is_neural_variant(variant):
        return RunInputs(list_training_keys(variant), rows_digest=hash_training_rows(variant))
    return RunInputs(
        [f"squad.{key}" for key in text_systems.list_training_keys(variant)],
        modules=[text_systems.get_module_name("squad", variant)],
        rows_digest=hash_examples("train", "dev"),
    )


def main(params: Params, variant: str, seed: str) -> None:
    if is_neural_variant(variant):
        train_neural_variant(params, variant, seed)
    else:
        train_text_system(params, variant, seed)


def train_text_system(params: Params, name: str, seed: str) -> None:
    system = text_systems.load_text_system(params, "squad", name)
    train, dev = read_examples("train"), read_examples("dev")
    row_count = run_training(system, train, dev, get_squad_model_path(name, seed), int(seed))
    write_json(get_seed_history_path(name, seed), {"row_count": row_count, "curve": []})


def train_neural_variant(params: Params, variant: Variant, seed: str) -> None:
    from askmill.squad.training import train_variant  # squad_fingerprint does not need PyTorch

    launch_training_processes()
    history = train_variant(
        variant,
        int(seed),
        params.squad,
        params.parser,
        read_training_rows(variant),
        checkpoint=create_state_directory() / "checkpoint.pt",
        model_directory=get_squad_model_path(variant, seed),
    )
    if is_main_process():
        write_json(get_seed_history_path(variant, seed), history)


if __name__ == "__main__":
    retain_freed_memory()
    run_stage(main, describe_inputs)
