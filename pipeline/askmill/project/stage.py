"""Running a stage's function: its params, guards, resume state and published counts."""

import os
import resource
import sys
import time
from collections.abc import Callable
from contextlib import nullcontext
from contextvars import ContextVar
from pathlib import Path
from typing import Any

from askmill.config.nested import flatten_mapping, select_leaves
from askmill.config.params import Params, check_params, read_yaml
from askmill.config.selection import select_params
from askmill.config.tracks import write_track_switches
from askmill.errors import AskmillError
from askmill.io.files import describe_os_error, remove_atomically, write_json
from askmill.project.declaration import resolve_declaration
from askmill.project.fingerprints import (
    RunInputs,
    compute_fingerprint,
    list_untracked_paths,
    write_fingerprint,
)
from askmill.project.guards import lock_stage, reject_changed_inputs, snapshot_files
from askmill.project.paths import FINGERPRINTS, PARAMS, RESUME_STATE, get_counts_path
from askmill.runtime.counts import Counts
from askmill.runtime.fingerprints import hash_values
from askmill.runtime.heap import reduce_garbage_collection
from askmill.runtime.resume import remove_expired_state, remove_stale_state

StageFunction = Callable[..., Counts | None]

_state_directory: ContextVar[Path] = ContextVar("state_directory")


def run_stage(main: StageFunction, describe_inputs: Callable[..., RunInputs] | None = None) -> None:
    """Call `main` with the params and the command's arguments, and publish its counts, if any.

    `main` receives only the params that dvc.yaml declares or that `describe_inputs` returns, so
    reading any other raises AttributeError instead of causing a stale cache hit.
    """
    started_at = time.monotonic()
    reduce_garbage_collection()
    try:
        counts = _call_guarded(main, describe_inputs)
        if counts is not None and is_main_process():
            _publish_counts(counts, time.monotonic() - started_at)
    except AskmillError as error:
        sys.exit(f"{_get_stage_name()}: {error}")
    except OSError as error:
        sys.exit(f"{_get_stage_name()}: {describe_os_error(error)}")


def create_state_directory() -> Path:
    """Return a directory that survives a kill, and is specific to the running stage's inputs."""
    _state_directory.get().mkdir(parents=True, exist_ok=True)
    return _state_directory.get()


def is_main_process() -> bool:
    """False only for the additional ranks of distributed training."""
    return os.environ.get("LOCAL_RANK", "0") == "0"


def _get_stage_name() -> str:
    """Return the module's name with its arguments, such as `squad_train@both`."""
    module, *arguments = sys.argv
    return Path(module).stem + ("@" + "-".join(arguments) if arguments else "")


def _call_guarded(
    main: StageFunction, describe_inputs: Callable[..., RunInputs] | None
) -> Counts | None:
    stage, arguments = Path(sys.argv[0]).stem, sys.argv[1:]
    raw_params = read_yaml(PARAMS)
    params = check_params(raw_params, PARAMS)
    _check_tracks(params)
    dependencies, declared_keys, optional_keys = resolve_declaration(stage, arguments, raw_params)
    inputs = (
        describe_inputs(params, *arguments)
        if describe_inputs
        else RunInputs(optional_keys, list_untracked_paths(params, declared_keys))
    )
    param_keys = [*declared_keys, *inputs.param_keys]

    def snapshot_inputs(current_params: Any) -> dict[str, Any]:
        return {
            **compute_fingerprint(stage, inputs, params),
            **snapshot_files(dependencies),
            **select_leaves(flatten_mapping(current_params or {}), param_keys),
        }

    # The file is outdated after `dvc repro --single-item`, or an edit since it was written.
    for path in dependencies[:1]:
        if path.is_relative_to(FINGERPRINTS) and path.suffix == ".json":
            write_fingerprint(path, compute_fingerprint(stage, inputs, params))
    snapshot = snapshot_inputs(raw_params)
    state_directory = RESUME_STATE.absolute() / _get_stage_name() / hash_values(snapshot.items())
    _state_directory.set(state_directory)

    with lock_stage(_get_stage_name()) if is_main_process() else nullcontext():
        if is_main_process():
            remove_stale_state(state_directory)
            remove_expired_state(RESUME_STATE)
        counts = main(select_params(params, param_keys), *arguments)
        if is_main_process():
            remove_atomically(state_directory.parent)
    reject_changed_inputs(snapshot, snapshot_inputs(read_yaml(PARAMS)))
    return counts


def _check_tracks(params: Params) -> None:
    if switched_on := write_track_switches(params, PARAMS):
        raise AskmillError(
            f"{PARAMS} switches on the {switched_on[0]} track, whose stages DVC had not loaded. "
            "Run `dvc repro` again. For a temporary or queued experiment, switch the track on in "
            "the workspace first."
        )


def _publish_counts(counts: Counts, seconds: float) -> None:
    metrics = counts.build_metrics()
    write_json(get_counts_path(_get_stage_name()), metrics)
    summary = "read {read:,}, kept {kept:,}, rejected {rejected:,}".format(**metrics)
    print(f"{_get_stage_name()}: {summary} ({seconds:.1f} s, peak {_get_peak_megabytes():,} MB)")


def _get_peak_megabytes() -> int:
    """Return the peak resident memory of the largest process, this one or a worker."""
    scopes = (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)
    peak = max(resource.getrusage(scope).ru_maxrss for scope in scopes)
    return peak // (2**20 if sys.platform == "darwin" else 2**10)
