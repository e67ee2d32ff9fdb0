"""Unpacking archives, and expanding an input that is a directory or an archive into its files."""

import re
import tarfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from askmill.errors import AskmillError
from askmill.io.files import check_size, list_visible_files

# Office lock files, Windows metadata and a dataset's own documentation.
IGNORED_NAME = re.compile(
    r"~\$.*|thumbs\.db|desktop\.ini|(readme|licen[cs]e)(\.(md|txt|rst))?", re.IGNORECASE
)


class ArchiveError(Exception):
    """An archive is corrupt, or has a member whose path is outside the output directory."""


@contextmanager
def open_data_files(path: Path) -> Iterator[dict[str, Path]]:
    """Yield the files by the suffix that they add to `path`: "" for itself, else "/member"."""
    if path.is_dir():
        yield _list_data_files(path, path)
    elif path.suffix.lower() == ".zip":
        with TemporaryDirectory() as temp_directory:
            try:
                unpack_archive(path, Path(temp_directory), limits_size=True)
            except (OSError, ArchiveError) as error:
                raise AskmillError(f"{path} cannot be read as a ZIP archive: {error}") from error
            try:
                yield _list_data_files(Path(temp_directory), path)
            except AskmillError as error:
                raise AskmillError(str(error).replace(temp_directory, str(path))) from error
    else:
        yield {"": path}


def unpack_archive(path: Path, output_directory: Path, limits_size: bool = False) -> None:
    """Unpack a tar or ZIP archive, detected by content. No member may escape `output_directory`.

    With `limits_size`, an archive that expands past the limit of `check_size` is refused.
    """
    try:
        if tarfile.is_tarfile(path):
            with tarfile.open(path) as tar_file:
                if limits_size:
                    check_size(path, sum(member.size for member in tar_file))
                tar_file.extractall(output_directory, filter="data")
        else:
            with zipfile.ZipFile(path) as zip_file:
                if limits_size:
                    check_size(path, sum(member.file_size for member in zip_file.infolist()))
                # `extractall` would silently rename such a member.
                if escaping := [name for name in zip_file.namelist() if ".." in Path(name).parts]:
                    raise ArchiveError(f"it would write {escaping[0]}, outside its directory")
                zip_file.extractall(output_directory)
    except (EOFError, RuntimeError, zlib.error, tarfile.TarError, zipfile.BadZipFile) as error:
        raise ArchiveError(str(error)) from error


def _list_data_files(directory: Path, source: Path) -> dict[str, Path]:
    files = {
        f"/{file.relative_to(directory).as_posix()}": file
        for file in list_visible_files(directory)
        if not IGNORED_NAME.fullmatch(file.name)
    }
    if not files:
        raise AskmillError(f"{source} holds no data files.")
    return files
