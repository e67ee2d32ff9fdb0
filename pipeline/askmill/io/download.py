"""Downloading into a directory. Only files that an earlier download wrote are ever replaced."""

from __future__ import annotations

import filecmp
import hashlib
import os
import shutil
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from askmill.errors import AskmillError
from askmill.io.archives import ArchiveError, unpack_archive
from askmill.io.download_checks import InvalidFileError, verify_file
from askmill.io.download_receipt import STATE_DIRECTORY, Receipt, get_stamp
from askmill.io.files import delete_path
from askmill.io.transfer import Transfer, TransferError

if TYPE_CHECKING:
    from askmill.config.params import Download


def fetch_download(source: Download, workspace: Path = Path()) -> str:
    """Fill `source.folder` with the file or its unpacked content, and return the file's SHA-256.

    A temporary experiment passes the project's root as `workspace`, to link to its files.
    """
    directory = source.folder
    if receipt := _find_current_receipt(source, directory):
        return receipt.sha256
    if not directory.exists() and (receipt := _find_current_receipt(source, workspace / directory)):
        shutil.copytree(workspace / directory, directory, copy_function=os.link)
        return receipt.sha256

    staging_directory = directory.with_name(STATE_DIRECTORY) / directory.name / "staging"
    delete_path(staging_directory)
    staging_directory.mkdir(parents=True)
    previous = Receipt.read(directory)
    replaceable_files = previous.list_replaceable_files(directory) if previous else set()
    user_file = directory / _get_file_name(source)
    if user_file.is_file() and user_file.name not in replaceable_files:
        sha256 = _stage_user_file(source, user_file, staging_directory)
        user_files = [user_file.name]
    else:
        sha256, user_files = _stage_from_any_url(source, staging_directory), []
    written_files, identical_files = _install_files(staging_directory, directory, replaceable_files)
    user_files += identical_files
    stamps = {name: get_stamp(directory / name) for name in written_files + user_files}
    Receipt(source.url, sha256, source.unpack, stamps, user_files).write(directory)
    delete_path(staging_directory.parent)
    return sha256


def _get_file_name(source: Download) -> str:
    return Path(urlsplit(source.url).path).name or "download"


def _find_current_receipt(source: Download, directory: Path) -> Receipt | None:
    """Return the receipt if `directory` still contains what `source` describes."""
    receipt, file_name = Receipt.read(directory), _get_file_name(source)
    if receipt is None or receipt.unpack != source.unpack:
        return None
    is_same_source = receipt.sha256 == source.sha256 if source.sha256 else receipt.url == source.url
    expected_files = set(receipt.stamps)
    if not source.unpack or (directory / file_name).exists():
        expected_files.add(file_name)
    is_intact = expected_files == set(receipt.list_unmodified_files(directory))
    return receipt if is_same_source and is_intact else None


def _stage_user_file(source: Download, file: Path, staging_directory: Path) -> str:
    try:
        sha256 = verify_file(file, file.name, source.sha256)
        if source.unpack:
            _unpack_download(file, staging_directory)
    except InvalidFileError as error:
        raise AskmillError(
            f"{file} cannot be used: {error}. Move it away to download {source.url}."
        ) from error
    return sha256


def _stage_from_any_url(source: Download, staging_directory: Path) -> str:
    failures = []
    for url in (source.url, *source.mirrors):
        partial_file = staging_directory.with_name(hashlib.sha256(url.encode()).hexdigest()[:16])
        transfer = Transfer(url, partial_file, has_checksum=source.sha256 is not None)
        try:
            if partial_file.exists():
                # An earlier run's bytes may belong to another version; then restart at byte 0.
                with suppress(InvalidFileError):
                    return _stage_transfer(source, transfer, staging_directory)
            return _stage_transfer(source, transfer, staging_directory)
        except (TransferError, InvalidFileError) as error:
            failures.append(f"{url} could not be fetched: {error}")
    advice = f"Run again, or save the file as {source.folder / _get_file_name(source)} yourself."
    raise AskmillError("\n".join([*failures, advice]))


def _stage_transfer(source: Download, transfer: Transfer, staging_directory: Path) -> str:
    transfer.run()
    try:
        sha256 = verify_file(transfer.path, _get_file_name(source), source.sha256)
        if source.unpack:
            _unpack_download(transfer.path, staging_directory)
        else:
            transfer.path.rename(staging_directory / _get_file_name(source))
    except InvalidFileError:
        transfer.discard()
        raise
    return sha256


def _unpack_download(archive: Path, output_directory: Path) -> None:
    try:
        unpack_archive(archive, output_directory)
    except ArchiveError as error:
        delete_path(output_directory)  # the next mirror needs it empty
        output_directory.mkdir()
        raise InvalidFileError(f"it cannot be unpacked as tar or zip: {error}") from error


def _install_files(
    staging_directory: Path, directory: Path, replaceable_files: set[str]
) -> tuple[list[str], list[str]]:
    """Move the staged files. Return their names, and those that the user already had, unchanged."""
    staged_files = sorted(filter(Path.is_file, staging_directory.rglob("*")))
    names = [str(path.relative_to(staging_directory)) for path in staged_files]
    user_files = {name for name in names if (directory / name).exists()} - replaceable_files
    for name in sorted(user_files):
        if not filecmp.cmp(directory / name, staging_directory / name, shallow=False):
            raise AskmillError(f"{directory / name} differs from the download. Move it away.")
    for name in replaceable_files:
        (directory / name).unlink()
    written_files = [name for name in names if name not in user_files]
    for name in written_files:
        (directory / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.move(staging_directory / name, directory / name)
    return written_files, sorted(user_files)
