"""The interface of `prompted` and of a project's own systems: examples in, question texts out."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path

from askmill.errors import AskmillError
from askmill.io.files import write_atomically, write_json
from askmill.io.tables import Row

# It identifies the model directory, and keeps it from being empty, which DVC does not restore.
SYSTEM_MANIFEST = "askmill_system.json"
FORMAT_VERSION = 1


@dataclass(frozen=True)
class TextSystem:
    name: str
    generate_questions: Callable[[list[Row], Path], object]
    train_model: Callable[[list[Row], list[Row], Path, int], object] | None = None


def import_text_system(module_name: str) -> TextSystem:
    """Wrap a module's functions. An error in the module itself keeps its traceback."""
    module, file_name = import_module(module_name), f"{module_name.replace('.', '/')}.py"
    if not callable(generate_questions := getattr(module, "generate_questions", None)):
        raise AskmillError(
            f"{file_name} must define the function generate_questions(examples, model_directory)."
        )
    train_model = getattr(module, "train_model", None)
    if train_model is not None and not callable(train_model):
        raise AskmillError(
            f"train_model in {file_name} must be a function of (train, dev, model_directory, seed)."
        )
    return TextSystem(file_name, generate_questions, train_model)


def run_training(
    system: TextSystem, train: Sequence[Row], dev: Sequence[Row], model_directory: Path, seed: int
) -> int:
    """Write `model_directory` atomically. Return how many train rows the system received."""
    with write_atomically(model_directory) as temp_directory:
        temp_directory.mkdir()
        if system.train_model:
            system.train_model(list(train), list(dev), temp_directory, seed)
        manifest = {"format_version": FORMAT_VERSION, "system": system.name}
        write_json(temp_directory / SYSTEM_MANIFEST, manifest)
    return len(train) if system.train_model else 0


def run_generation(
    system: TextSystem, examples: Sequence[Row], input_columns: Sequence[str], model_directory: Path
) -> list[str]:
    """Return one question an example. The system sees only `input_columns`."""
    inputs: list[Row] = [{name: example[name] for name in input_columns} for example in examples]
    questions = system.generate_questions(inputs, model_directory)
    prefix = f"generate_questions of {system.name} returned"
    if not isinstance(questions, list):
        raise AskmillError(f"{prefix} {type(questions).__name__}, not a list of str.")
    if len(questions) != len(examples):
        raise AskmillError(
            f"{prefix} {len(questions):,} questions for {len(examples):,} examples. "
            "Return one for each example, in order."
        )
    for index, question in enumerate(questions):
        if not isinstance(question, str):
            raise AskmillError(
                f"{prefix} {type(question).__name__}, not str, at index {index} "
                f"(example {examples[index]['id']})."
            )
    return questions
