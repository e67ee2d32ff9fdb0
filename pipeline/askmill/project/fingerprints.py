"""Fingerprint files: what a stage reads and DVC cannot track, as one small dependency.

DVC follows no imports, takes no optional dependency, and cannot depend on part of a table.
"""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from askmill.config.nested import flatten_mapping, select_leaves
from askmill.config.params import Params
from askmill.io.files import list_visible_files, write_json
from askmill.project.declaration import get_optional_keys, read_stage_entries
from askmill.project.paths import FINGERPRINTS
from askmill.runtime.fingerprints import hash_file, hash_library, hash_modules

# Each names a published model or a local directory.
MODEL_KEYS = (
    "parser.model",
    "squad.backbone",
    "squad.answering_model",
    "squad.bertscore_model",
    "squad.prompted.model",
    "kb.bertscore_model",
    "kb.prompted.model",
    "kb.pretrained.backbone",
    "kb.word_vectors.spacy_model",
)
# Each names files relative to a directory, which is all that dvc.yaml can depend on.
FILE_KEYS = {
    **{f"squad.input.{key}": "squad.input.dir" for key in ("train", "dev", "test")},
    "squad.split.du_test_titles": "squad.input.dir",
    **{f"kb.input.{key}": "kb.input.dir" for key in ("questions", "facts", "entities")},
    "kb.word_vectors.file": "kb.word_vectors.dir",
}

OUTSIDE_KEYS = ("squad.outside", "kb.outside")  # each maps names to files

Fingerprint = dict[str, Any]


@dataclass(frozen=True)
class RunInputs:
    """What one item of a matrix stage reads, besides the modules that its stage file imports."""

    param_keys: Sequence[str] = ()
    paths: Sequence[Path] = ()
    modules: Sequence[str] = ()  # imported by name at run time
    rows_digest: str | None = None


def list_files(paths: Iterable[Path]) -> list[Path]:
    """Expand directories, and skip missing paths, which their reader reports."""
    return [
        file for path in paths for file in ([path] if path.is_file() else list_visible_files(path))
    ]


def list_untracked_paths(params: Params, param_keys: Sequence[str]) -> list[Path]:
    """List the local models and the input files outside their `dir` that `param_keys` name."""
    leaves = flatten_mapping(params.model_dump())
    values = select_leaves(leaves, param_keys)
    paths = [Path(name) for key in MODEL_KEYS if (name := values.get(key)) and Path(name).is_dir()]
    paths += select_leaves(values, OUTSIDE_KEYS).values()
    for key, directory_key in FILE_KEYS.items():
        if names := values.get(key):
            directory = leaves[directory_key]
            files = [directory / name for name in ([names] if isinstance(names, str) else names)]
            paths += [
                file for file in files if not file.resolve().is_relative_to(directory.resolve())
            ]
    return paths


def compute_fingerprint(stage: str, inputs: RunInputs, params: Params) -> Fingerprint:
    """Map each module and file to its digest, and each param key to its value."""
    files = list_files([*inputs.paths, *list_untracked_paths(params, inputs.param_keys)])
    return {
        **hash_modules([f"stages.{stage}", *inputs.modules], Path()),
        **{str(file): hash_file(file) for file in files},
        **select_leaves(flatten_mapping(params.model_dump(mode="json")), inputs.param_keys),
        "rows": inputs.rows_digest,
    }


def write_fingerprint(path: Path, fingerprint: Fingerprint) -> None:
    if not path.exists() or json.loads(path.read_bytes()) != fingerprint:
        write_json(path, fingerprint)


def write_run_fingerprints(
    stage: str,
    describe_inputs: Callable[..., RunInputs],
    params: Params,
    runs: Iterable[tuple[object, ...]],
) -> None:
    """Write one fingerprint for each tuple of stage arguments in `runs`."""
    (directory := FINGERPRINTS / stage).mkdir(parents=True, exist_ok=True)
    for run in runs:
        arguments = [*map(str, run)]
        fingerprint = compute_fingerprint(stage, describe_inputs(params, *arguments), params)
        write_fingerprint(directory / f"{'-'.join(arguments)}.json", fingerprint)


def write_stage_fingerprints(params: Params, extra: Mapping[str, Any] | None = None) -> None:
    """Write one fingerprint for each stage of dvc.yaml, which declares its params to DVC.

    A change in `extra` reruns squad_fingerprint and kb_fingerprint.
    """
    for stage, entry in read_stage_entries().items():
        paths = list_untracked_paths(params, entry.get("params", []))
        inputs = RunInputs(get_optional_keys(entry), paths)
        fingerprint = compute_fingerprint(stage, inputs, params)
        write_fingerprint(FINGERPRINTS / "stages" / f"{stage}.json", fingerprint)
    # For the stages that fingerprint runs, as a run may import any module by name.
    shared = {"askmill": hash_library(), **(extra or {})}
    write_fingerprint(FINGERPRINTS / "stages" / "askmill.json", shared)
