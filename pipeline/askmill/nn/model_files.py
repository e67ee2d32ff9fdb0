"""What every saved model has: weights as safetensors, and a manifest with a format version."""

import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from safetensors import SafetensorError
from safetensors.torch import load_file, load_model, save_file
from torch import Tensor, nn

from askmill.errors import AskmillError
from askmill.io.files import read_text, write_atomically, write_json

FORMAT_VERSION = 2
MANIFEST, WEIGHTS = "askmill.json", "weights.safetensors"
VERSION_1_DEFAULTS = {
    "track": "squad",
    "parser": {"backend": "spacy", "model": "en_core_web_sm"},
    "relations": "core",
    "max_tokens": 512,
    "context_tokens": 16,
}


@contextmanager
def write_model_directory(
    directory: Path, model: nn.Module, manifest: dict[str, Any]
) -> Iterator[Path]:
    """Write the manifest and weights. Yield the temporary directory, for further files."""
    with write_atomically(directory) as temp_directory:
        write_json(temp_directory / MANIFEST, {"format_version": FORMAT_VERSION, **manifest})
        save_tensors(_collect_distinct_tensors(model), temp_directory / WEIGHTS)
        yield temp_directory


def save_tensors(tensors: dict[str, Tensor], path: Path) -> None:
    try:
        save_file(tensors, path)
    except SafetensorError as error:
        raise OSError(f"{path} could not be written: {error}") from error
    path.chmod(path.with_name(MANIFEST).stat().st_mode)  # safetensors ignores the umask


def _collect_distinct_tensors(model: nn.Module) -> dict[str, Tensor]:
    """safetensors lists tied names in a random order, so equal models would hash differently."""
    named = [*model.named_parameters(), *model.named_buffers()]
    persistent_names = model.state_dict().keys()
    return {
        name: tensor.detach().contiguous() for name, tensor in named if name in persistent_names
    }


def find_model_directory(directory: Path) -> Path | None:
    """`directory` itself or, for a variant's directory, its first seed that has a manifest."""
    if (seeds_file := directory / "seeds.json").exists():
        seeds = [directory / f"seed-{seed}" for seed in json.loads(read_text(seeds_file))]
    else:  # older models did not record the order of squad.seeds
        seeds = sorted(directory.glob("seed-*"), key=lambda path: (len(path.name), path.name))
    return next((path for path in [directory, *seeds] if (path / MANIFEST).exists()), None)


def read_manifest(directory: Path) -> dict[str, Any]:
    """Return the manifest, migrated to the current format version."""
    manifest: dict[str, Any] = json.loads(read_text(directory / MANIFEST))
    if (version := manifest.pop("format_version", None)) not in range(1, FORMAT_VERSION + 1):
        raise AskmillError(
            f"{directory} has format version {version}, and this Askmill reads 1 to "
            f"{FORMAT_VERSION}."
        )
    return _migrate_version_1(manifest) if version == 1 else manifest


def _migrate_version_1(manifest: dict[str, Any]) -> dict[str, Any]:
    """Version 1 question models had the plain prompt, and did not record their input settings."""
    if "modules" not in manifest:
        return manifest
    prompt = {"before_answer": manifest["lead_ids"], "before_context": [manifest["end_id"]]}
    return manifest | prompt | {"reads": VERSION_1_DEFAULTS}


def load_weights(model: nn.Module, directory: Path) -> None:
    with _explain_damage(directory / WEIGHTS):
        load_model(model, directory / WEIGHTS)
    model.eval()


def load_tensors(path: Path) -> dict[str, Tensor]:
    with _explain_damage(path):
        return load_file(path)


@contextmanager
def _explain_damage(path: Path) -> Iterator[None]:
    try:
        yield
    except SafetensorError as error:
        raise AskmillError(f"{path} is damaged or cut short: {error}") from error
