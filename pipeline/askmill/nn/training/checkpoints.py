"""The state of unfinished training."""

import time
from pathlib import Path
from typing import Any

import torch

from askmill.io.files import write_atomically

SECONDS_BETWEEN = 120.0
MAX_TIME_SHARE = 0.05  # of training, however large the state or slow the disk


class Checkpoint:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._saved_at, self._save_seconds = time.monotonic(), 0.0

    def is_due(self) -> bool:
        interval = max(SECONDS_BETWEEN, self._save_seconds / MAX_TIME_SHARE)
        return time.monotonic() - self._saved_at >= interval

    def save(self, **state: Any) -> None:
        started_at = time.monotonic()
        # Given a path, torch.save would hide the errno of a full disk.
        with write_atomically(self._path) as temp_path, temp_path.open("wb") as file:
            try:
                torch.save(state, file)
            except RuntimeError as error:
                cause = error.__context__ or error
                raise OSError(f"{self._path} could not be written: {cause}") from error
        self._saved_at = time.monotonic()
        self._save_seconds = self._saved_at - started_at

    def load(self) -> dict[str, Any] | None:
        if not self._path.exists():
            return None
        print(f"Resuming from {self._path}")
        return dict(torch.load(self._path, "cpu", weights_only=True))
