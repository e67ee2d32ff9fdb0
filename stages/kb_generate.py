"""One system's questions on one fold."""

from askmill.config.params import Params
from askmill.kb.predictions import build_text_prediction
from askmill.kb.systems.input_columns import INPUT_COLUMNS
from askmill.kb.systems.interface import import_system
from askmill.kb.systems.recipes import RECIPES
from askmill.kb.tables import PREDICTIONS, format_run_name
from askmill.project.fingerprints import RunInputs
from askmill.project.kb_runs import create_run, describe_run_inputs, get_method, read_fold_examples
from askmill.project.stage import run_stage
from askmill.project.tables import write_table
from askmill.project.text_systems import load_text_system
from askmill.runtime.counts import Counts
from askmill.runtime.heap import retain_freed_memory
from askmill.runtime.text_systems import run_generation


def describe_inputs(params: Params, setup: str, fold: str, system: str) -> RunInputs:
    method = get_method(system)
    kb_keys = (*method.generation_keys, "score_on")
    return describe_run_inputs(params, setup, fold, method.module, kb_keys)


def main(params: Params, setup: str, fold: str, system: str) -> Counts:
    run = create_run(params, setup, fold, system)
    examples = read_fold_examples(setup, fold, *params.kb.score_on)
    if system in RECIPES:
        outputs = import_system(system).generate_outputs(run, examples)
        predictions = map(run.recipe.build_prediction, examples, outputs)
    else:
        text_system = load_text_system(params, "kb", system)
        questions = run_generation(text_system, examples, INPUT_COLUMNS, run.model_directory)
        splits = [example["split"] for example in examples]
        predictions = map(build_text_prediction, examples, splits, questions)
    run_name = format_run_name(setup, fold, system)
    return Counts(len(examples), write_table(PREDICTIONS, predictions, run_name))


if __name__ == "__main__":
    retain_freed_memory()
    run_stage(main, describe_inputs)
