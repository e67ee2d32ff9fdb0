"""Finding and loading the model that a user names."""

from pathlib import Path
from typing import Any

from askmill.asking.arguments import parse_path
from askmill.config.params import Decoding
from askmill.errors import AskmillError
from askmill.nn.model_files import find_model_directory, read_manifest
from askmill.nn.seq2seq.generation import Generator, load_generator
from askmill.runtime.text_systems import SYSTEM_MANIFEST

EXAMPLE_DIRECTORIES = {"squad": "models/squad/both", "kb": "models/kb/predicate-0-pretrained"}


def load_model(
    directory: str | Path, track: str, decoding: Decoding
) -> tuple[Generator, dict[str, Any]]:
    """Return the model and its input settings. A variant's directory stands for its first seed."""
    directory = parse_path(directory, "model")
    candidates = [directory, *directory.glob("seed-*")]
    if any((path / SYSTEM_MANIFEST).exists() for path in candidates):
        raise AskmillError(
            f"{directory} belongs to `prompted` or to a system in systems/, which run only in "
            f"`dvc repro`. Use a trained model, such as {EXAMPLE_DIRECTORIES[track]}."
        )
    model_directory = find_model_directory(directory)
    input_settings = read_manifest(model_directory).get("reads", {}) if model_directory else {}
    if not model_directory or input_settings.get("track") != track:
        subject = "passages" if track == "squad" else "facts"
        raise AskmillError(
            f"{directory} holds no model that asks about {subject}. `dvc repro` trains one, such "
            f"as {EXAMPLE_DIRECTORIES[track]}."
        )
    return load_generator(model_directory, decoding), input_settings
