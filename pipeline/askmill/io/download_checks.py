"""Checking that a downloaded file is the expected data, and not an error page."""

import re
from pathlib import Path

from askmill.io.download_receipt import compute_sha256

SNIFFED_BYTES = 4096
SIGNATURES = {
    **dict.fromkeys([".gz", ".tgz"], rb"\x1f\x8b"),
    ".bz2": rb"BZh",
    ".xz": rb"\xfd7zXZ",
    ".zip": rb"PK",
    ".parquet": rb"PAR1",
    ".json": rb"\s*[\[{]",
}
ERROR_PAGE = re.compile(
    rb"(?:\s|<\?xml.*?>|<!--.*?-->)*+<(?:!doctype html|html|head|body|title|h1|div|error)[\s>]",
    re.IGNORECASE | re.DOTALL,
)


class InvalidFileError(Exception):
    """A file is not the one that the download's params describe."""


def verify_file(path: Path, file_name: str, expected_sha256: str | None) -> str:
    """Return the SHA-256. If none is expected, check that the content matches `file_name`."""
    with path.open("rb") as file:
        head = file.read(SNIFFED_BYTES).removeprefix(b"\xef\xbb\xbf")
    sha256 = compute_sha256(path)
    if sha256 == expected_sha256:
        return sha256
    suffix = Path(file_name).suffix.lower()
    if ERROR_PAGE.match(head) and suffix not in (".html", ".htm"):
        raise InvalidFileError(f"it is a web page, not the data. It begins {head[:60]!r}")
    if expected_sha256:
        raise InvalidFileError(f"its SHA-256 is {sha256}, but sha256 is {expected_sha256}")
    if not head or not re.match(SIGNATURES.get(suffix, b""), head):
        content = f"It begins {head[:60]!r}" if head else "It is empty"
        raise InvalidFileError(f"it is not a {suffix or 'data'} file. {content}")
    return sha256
