"""One system on one fold: a trained model, or the questions that a baseline retrieves from."""

from askmill.config.params import Params
from askmill.kb.systems.interface import TrainingResult, import_system
from askmill.kb.systems.recipes import RECIPES
from askmill.project.fingerprints import RunInputs
from askmill.project.kb_runs import create_run, describe_run_inputs, get_method, read_fold_examples
from askmill.project.stage import create_state_directory, is_main_process, run_stage
from askmill.project.text_systems import load_text_system
from askmill.project.training import compute_best_loss, launch_training_processes, write_curve
from askmill.runtime.counts import Counts
from askmill.runtime.heap import retain_freed_memory
from askmill.runtime.text_systems import run_training


def describe_inputs(params: Params, setup: str, fold: str, system: str) -> RunInputs:
    method = get_method(system)
    return describe_run_inputs(params, setup, fold, method.module, method.training_keys)


def main(params: Params, setup: str, fold: str, system: str) -> Counts:
    run = create_run(params, setup, fold, system)
    if get_method(system).is_distributed:
        launch_training_processes()
    train, dev = (read_fold_examples(setup, fold, split) for split in ("train", "dev"))
    if system in RECIPES:
        checkpoint = create_state_directory() / "checkpoint.pt"
        counts, curve = import_system(system).train_model(run, train, dev, checkpoint)
    else:
        text_system = load_text_system(params, "kb", system)
        row_count = run_training(text_system, train, dev, run.model_directory, params.kb.seed)
        counts, curve = TrainingResult(Counts(row_count, row_count))
    if is_main_process():
        write_curve(f"kb/{run.model_directory.name}", curve)
    if curve:
        counts.notes["dev_loss"] = compute_best_loss([curve])
    return counts


if __name__ == "__main__":
    retain_freed_memory()
    run_stage(main, describe_inputs)
