"""Deleting the resume state that no later run may use."""

import time
from pathlib import Path

from askmill.io.files import remove_atomically

RETENTION_DAYS = 30
SECONDS_PER_DAY = 86_400


def remove_stale_state(state_directory: Path) -> None:
    """Delete the siblings of `state_directory`, which hold the state for other inputs."""
    for sibling in set(state_directory.parent.glob("*")) - {state_directory}:
        remove_atomically(sibling)


def remove_expired_state(state_root: Path) -> None:
    """Delete the subdirectories unmodified for `RETENTION_DAYS`, and partly deleted ones."""
    for directory in list(state_root.glob("*")):
        try:
            modified_at = max(path.stat().st_mtime for path in [directory, *directory.rglob("*")])
        except FileNotFoundError:  # another stage is writing there
            continue
        age_days = (time.time() - modified_at) / SECONDS_PER_DAY
        if directory.name.startswith(".") or age_days > RETENTION_DAYS:
            remove_atomically(directory)
