"""The questions of one variant's model for one seed."""

from askmill.config.params import Params
from askmill.project import text_systems
from askmill.project.fingerprints import RunInputs
from askmill.project.paths import get_seed_predictions_path, get_squad_model_path
from askmill.project.squad_runs import (
    hash_decoding_rows,
    hash_examples,
    read_decoding_rows,
    read_examples,
)
from askmill.project.stage import run_stage
from askmill.runtime.heap import retain_freed_memory
from askmill.runtime.text_systems import run_generation
from askmill.squad.tables import PREDICTIONS, SquadPredictionRow
from askmill.squad.variants import INPUT_COLUMNS, is_neural_variant


def describe_inputs(params: Params, variant: str, *_: str) -> RunInputs:
    if is_neural_variant(variant):
        rows_digest = hash_decoding_rows(variant, *params.squad.score_on)
        return RunInputs(["squad.decoding", "squad.score_on"], rows_digest=rows_digest)
    return RunInputs(
        [f"squad.{key}" for key in (*text_systems.list_generation_keys(variant), "score_on")],
        modules=[text_systems.get_module_name("squad", variant)],
        rows_digest=hash_examples(*params.squad.score_on),
    )


def main(params: Params, variant: str, seed: str) -> None:
    model_directory = get_squad_model_path(variant, seed)
    if is_neural_variant(variant):
        # squad_fingerprint does not need PyTorch.
        from askmill.nn.seq2seq.generation import generate_questions, load_generator

        rows = read_decoding_rows(variant, params.squad.score_on)
        model = load_generator(model_directory, params.squad.decoding)
        questions = generate_questions(model, rows, params.squad.decoding)
    else:
        rows = [*read_examples(*params.squad.score_on)]
        system = text_systems.load_text_system(params, "squad", variant)
        questions = run_generation(system, rows, INPUT_COLUMNS, model_directory)
    predictions = (
        SquadPredictionRow(id=row["id"], seed=int(seed), prediction=question)
        for row, question in zip(rows, questions, strict=True)
    )
    PREDICTIONS.write(get_seed_predictions_path(variant, seed), predictions)


if __name__ == "__main__":
    retain_freed_memory()
    run_stage(main, describe_inputs)
