"""The record of a finished download, which distinguishes its files from the user's."""

import hashlib
import json
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Self

from askmill.io.files import read_text, write_json

# Beside a download's directory, for its receipt and partial files. DVC and git ignore it.
STATE_DIRECTORY = ".fetched"


@dataclass(frozen=True)
class Receipt:
    url: str
    sha256: str
    unpack: bool
    stamps: dict[str, list[int]]  # the size and modification time of each file, by relative path
    user_files: list[str]  # the keys of `stamps` that the download did not write

    @classmethod
    def read(cls, directory: Path) -> Self | None:
        path = _get_receipt_path(directory)
        return cls(**json.loads(read_text(path))) if path.exists() else None

    def write(self, directory: Path) -> None:
        write_json(_get_receipt_path(directory), asdict(self))

    def list_unmodified_files(self, directory: Path) -> list[str]:
        return [name for name in self.stamps if self._is_unmodified(directory / name, name)]

    def list_replaceable_files(self, directory: Path) -> set[str]:
        return set(self.list_unmodified_files(directory)) - set(self.user_files)

    def _is_unmodified(self, path: Path, name: str) -> bool:
        if not path.is_file():
            return False
        # Copying a project changes the modification times, so fall back on the checksum.
        return get_stamp(path) == self.stamps[name] or (
            not self.unpack and compute_sha256(path) == self.sha256
        )


def get_stamp(path: Path) -> list[int]:
    status = path.stat()
    return [status.st_size, status.st_mtime_ns]


def compute_sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def _get_receipt_path(directory: Path) -> Path:
    return directory.with_name(STATE_DIRECTORY) / f"{directory.name}.receipt.json"
