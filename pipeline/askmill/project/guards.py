"""Guards against concurrent runs of a stage, and against edits to its inputs while it runs."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from askmill.errors import AskmillError
from askmill.project.fingerprints import list_files
from askmill.project.paths import STAGE_LOCKS
from askmill.runtime.fingerprints import hash_file

MAX_HASHED_BYTES = 2**26
MAX_LISTED_CHANGES = 5


@contextmanager
def lock_stage(stage_name: str) -> Iterator[None]:
    """Wait for any other run of the stage. A stage outlives a killed DVC, and DVC's locks."""
    lock = FileLock(STAGE_LOCKS / f"{stage_name}.lock")
    try:
        lock.acquire(blocking=False)
    except Timeout:
        print(f"{stage_name}: waiting for another process that runs this stage to exit", flush=True)
        lock.acquire()
    try:
        yield
    finally:
        lock.release()


def snapshot_files(paths: Iterable[Path]) -> dict[str, object]:
    """Map each file to its digest, or a large one to its size and mtime, as DVC does."""
    statuses = {file: file.stat() for file in list_files(paths)}
    return {
        str(file): (status.st_size, status.st_mtime_ns)
        if status.st_size > MAX_HASHED_BYTES
        else hash_file(file)
        for file, status in statuses.items()
    }


def reject_changed_inputs(before: dict[str, Any], after: dict[str, Any]) -> None:
    """DVC hashes inputs after the command exits, so it would record the output under `after`."""
    if changed := [name for name in before | after if before.get(name) != after.get(name)]:
        listed = ", ".join(changed[:MAX_LISTED_CHANGES])
        raise AskmillError(
            f"{listed} changed while the stage ran, so its output is stale. Run the stage again."
        )
