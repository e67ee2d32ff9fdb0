"""Reading files that may be compressed, and writing files atomically."""

import errno
import io
import json
import lzma
import os
import re
import shutil
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import IO, Any

from xopen import xopen

from askmill.errors import AskmillError, build_input_error

MAX_LINE_CHARACTERS = 2**27
MAX_WHOLE_FILE_BYTES = 2**30
COMPRESSED_SUFFIXES = (".gz", ".bz2", ".xz", ".zst")
UNDECODED_BYTE = re.compile("[\udc80-\udcff]")
NOT_UTF_8 = "the text is not UTF-8. Save the file as UTF-8."
DISK_FULL_ERRNOS = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


def is_disk_full(message: str) -> bool:
    """Match on the text, because Arrow, DuckDB, safetensors and git do not expose `errno`."""
    return any(os.strerror(code) in message for code in DISK_FULL_ERRNOS)


def describe_os_error(error: OSError) -> str:
    advice = ". Free some disk space and run again." if is_disk_full(str(error)) else ""
    return f"{error}{advice}"


def list_visible_files(directory: Path) -> list[Path]:
    """List files recursively, sorted, without hidden files and hidden directories."""
    files = []
    for parent, subdirectories, names in os.walk(directory):
        subdirectories[:] = [name for name in subdirectories if not _is_hidden(name)]
        files += [Path(parent, name) for name in names if not _is_hidden(name)]
    return sorted(filter(Path.is_file, files))


def _is_hidden(name: str) -> bool:
    return name.startswith(".") or name in ("__pycache__", "__MACOSX")


@contextmanager
def explain_read_errors(path: Path) -> Iterator[None]:
    """Report a missing, truncated or corrupt file by name."""
    try:
        yield
    except (OSError, EOFError, zlib.error, lzma.LZMAError) as error:
        raise AskmillError(f"{path} cannot be read: {error}") from error


@contextmanager
def open_bytes(path: Path) -> Iterator[IO[bytes]]:
    """Open a plain or compressed file."""
    with explain_read_errors(path), xopen(path, "rb", threads=0) as stream:
        yield stream


def get_format_suffix(path: Path) -> str:
    """Return `.csv` for `Rows.CSV` and for `rows.csv.gz`."""
    name = Path(path.name.lower())
    return name.with_suffix("").suffix if name.suffix in COMPRESSED_SUFFIXES else name.suffix


def check_size(path: Path, unpacked_bytes: int) -> None:
    if unpacked_bytes > MAX_WHOLE_FILE_BYTES:
        raise AskmillError(f"{path} holds over {MAX_WHOLE_FILE_BYTES >> 30} GB. Split it.")


def read_bytes(path: Path) -> bytes:
    chunks, size = [], 0
    with open_bytes(path) as stream:
        while chunk := stream.read(2**24):
            chunks.append(chunk)
            check_size(path, size := size + len(chunk))
    return b"".join(chunks)


def read_text(path: Path) -> str:
    data = read_bytes(path)
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise build_input_error(path, 1 + data.count(b"\n", 0, error.start), NOT_UTF_8) from error


def iter_numbered_lines(path: Path) -> Iterator[tuple[int, str]]:
    """Stream a file's lines, numbered from one and without their terminators."""
    with open_bytes(path) as stream:
        text = io.TextIOWrapper(stream, "utf-8-sig", "surrogateescape")
        for number, line in enumerate(iter(partial(text.readline, MAX_LINE_CHARACTERS), ""), 1):
            if len(line) == MAX_LINE_CHARACTERS:
                raise build_input_error(path, number, f"the line is over {len(line) >> 20} MB long")
            if not line.isascii() and UNDECODED_BYTE.search(line):
                raise build_input_error(path, number, NOT_UTF_8)
            yield number, line.removesuffix("\n")


def _prepare_temp_path(path: Path) -> Path:
    """Return a hidden sibling of `path`, after deleting what an interrupted run left there."""
    temp_path = path.with_name(f".{path.name}.partial")
    delete_path(temp_path)
    return temp_path


def delete_path(path: Path) -> None:
    if path.is_dir():
        shutil.rmtree(path)
    else:
        path.unlink(missing_ok=True)


def remove_atomically(path: Path) -> None:
    """Rename before deleting, so that an interruption leaves no partial content at `path`."""
    if path.exists():
        delete_path(path.rename(_prepare_temp_path(path.with_name(f"{path.name}.old"))))


@contextmanager
def write_atomically(path: Path) -> Iterator[Path]:
    """Yield a temporary path for a file or directory, which is renamed to `path` on success."""
    path.parent.mkdir(parents=True, exist_ok=True)
    temp_path = _prepare_temp_path(path)
    try:
        yield temp_path
        if temp_path.is_dir() and path.is_dir():  # a file never replaces a directory
            remove_atomically(path)
        temp_path.replace(path)
    finally:
        delete_path(temp_path)


def write_json(path: Path, value: Any) -> None:
    with write_atomically(path) as temp_path:
        temp_path.write_text(json.dumps(value, indent=2, ensure_ascii=False) + "\n", "utf-8")
