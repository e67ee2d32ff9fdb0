"""An HTTP transfer to a file, which resumes at the byte where it was interrupted."""

import time
from http import HTTPStatus
from pathlib import Path

import requests
import urllib3
from requests.adapters import HTTPAdapter
from tqdm import tqdm

# Wikimedia answers 403 to the default user agents of HTTP libraries.
USER_AGENT = "Askmill/1 (DVC pipeline for question generation; downloads its source data once)"
TIMEOUT_SECONDS = 60
RETRY_DELAY_SECONDS = 1.0
MAX_ATTEMPTS_WITHOUT_PROGRESS = 5
TRANSIENT_STATUSES = (429, 500, 502, 503, 504)
RANGE_STATUSES = (HTTPStatus.PARTIAL_CONTENT, HTTPStatus.REQUESTED_RANGE_NOT_SATISFIABLE)
CHUNK_BYTES = 2**20


class TransferError(Exception):
    """The server did not deliver the file."""


class Transfer:
    """Downloads `url` to `path`. A partial file left by an earlier process is resumed too."""

    def __init__(self, url: str, path: Path, has_checksum: bool) -> None:
        self.url, self.path = url, path
        self._has_checksum = has_checksum
        self._validator_path = path.with_name(f"{path.name}.validator")

    def run(self) -> None:
        largest_size, failure_count = self._get_size(), 0
        while True:
            try:
                return self._request_remainder()
            except urllib3.exceptions.HTTPError as error:  # raised while reading the body
                failure_count = 0 if self._get_size() > largest_size else failure_count + 1
                largest_size = max(largest_size, self._get_size())
                if failure_count == MAX_ATTEMPTS_WITHOUT_PROGRESS:
                    raise TransferError(f"interrupted at byte {largest_size:,}: {error}") from error
                time.sleep(RETRY_DELAY_SECONDS * failure_count)
            except requests.RequestException as error:
                raise TransferError(str(error)) from error

    def discard(self) -> None:
        self.path.unlink(missing_ok=True)
        self._validator_path.unlink(missing_ok=True)

    def _get_size(self) -> int:
        return self.path.stat().st_size if self.path.exists() else 0

    def _request_remainder(self) -> None:
        validator = self._validator_path.read_text("utf-8") if self._validator_path.exists() else ""
        # Without a validator or a checksum, two versions of the file could be joined undetected.
        offset = self._get_size() if validator or self._has_checksum else 0
        headers = {"User-Agent": USER_AGENT, "Accept-Encoding": "identity"}
        if offset:
            headers |= {"Range": f"bytes={offset}-"} | (
                {"If-Range": validator} if validator else {}
            )
        with (
            _create_session() as session,
            session.get(
                self.url, headers=headers, stream=True, timeout=TIMEOUT_SECONDS
            ) as response,
        ):
            content_range = response.headers.get("Content-Range", "")
            if offset and content_range == f"bytes */{offset}":  # the file is already complete
                return
            if offset and response.status_code in RANGE_STATUSES:
                # Some servers ignore If-Range, so the validator is compared here too.
                is_same_file = _get_validator(response) in (validator, "")
                if is_same_file and content_range.startswith(f"bytes {offset}-"):
                    self._append_body(response)
                else:
                    self.discard()
                    self._request_remainder()
            else:
                response.raise_for_status()
                self.discard()
                self._validator_path.write_text(_get_validator(response), "utf-8")
                self._append_body(response)

    def _append_body(self, response: requests.Response) -> None:
        offset, length = self._get_size(), response.headers.get("Content-Length", "")
        total = offset + int(length) if length.isdecimal() else None
        progress = tqdm(total=total, initial=offset, unit="B", unit_scale=True, disable=None)
        must_decode = _is_encoded_in_transit(response)
        with progress, self.path.open("ab") as file:
            # Unlike `iter_content`, `read1` returns every byte that arrived before an error.
            while chunk := response.raw.read1(CHUNK_BYTES, decode_content=must_decode):
                progress.update(file.write(chunk))
        # A range response may be shorter than the remainder, or have no Content-Length.
        file_size = response.headers.get("Content-Range", "").rpartition("/")[2]
        if file_size.isdecimal() and (missing_bytes := int(file_size) - self._get_size()) > 0:
            raise urllib3.exceptions.IncompleteRead(self._get_size(), missing_bytes)


def _create_session() -> requests.Session:
    """The session retries failed connections and transient statuses, and obeys Retry-After."""
    retry = urllib3.Retry(
        total=MAX_ATTEMPTS_WITHOUT_PROGRESS - 1,
        backoff_factor=RETRY_DELAY_SECONDS,
        status_forcelist=TRANSIENT_STATUSES,
        raise_on_status=False,
    )
    session = requests.Session()
    for scheme in ("http://", "https://"):
        session.mount(scheme, HTTPAdapter(max_retries=retry))
    return session


def _get_validator(response: requests.Response) -> str:
    """Return the value for If-Range, which must not be a weak ETag (RFC 9110, section 13.1.5)."""
    if _is_encoded_in_transit(response):  # offsets into the decoded file are not valid ranges
        return ""
    etag = response.headers.get("ETag", "W/")
    return response.headers.get("Last-Modified", "") if etag.startswith("W/") else etag


def _is_encoded_in_transit(response: requests.Response) -> bool:
    """Some servers label a stored .gz file with Content-Encoding; its bytes must be kept."""
    is_gzip_file = response.url.partition("?")[0].endswith((".gz", ".tgz"))
    return response.headers.get("Content-Encoding", "identity") != "identity" and not is_gzip_file
