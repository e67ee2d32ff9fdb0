import gzip
import hashlib
import random
import shutil
import time
from pathlib import Path

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from askmill.config.params import Download
from askmill.errors import AskmillError
from askmill.io.download import fetch_download
from tests.archives import build_tar, build_zip
from tests.file_server import run_file_server

OLD, NEW = (random.Random(seed).randbytes(1000) for seed in (0, 1))
CHECKSUM = hashlib.sha256(OLD).hexdigest()
DIRECTORY = Path("raw/dump")
ERROR_PAGE = b"\n<!-- proxy -->\n<!DOCTYPE html>\n<html><body>Too many requests</body></html>"


def read_files(directory=DIRECTORY):
    files = filter(Path.is_file, directory.rglob("*"))
    return {str(path.relative_to(directory)): path.read_bytes() for path in files}


def save_user_file(name, content):
    DIRECTORY.mkdir(parents=True, exist_ok=True)
    (DIRECTORY / name).write_bytes(content)


@pytest.fixture
def server(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(time, "sleep", lambda _: None)
    with run_file_server() as server:
        server.files = {"a.txt": OLD, "a.tgz": build_tar({"in/a.txt": OLD, "b.txt": OLD})}
        yield server


@pytest.fixture
def download(server):
    def run(name, sha256=None, *arguments, **fields):
        fields = {"unpack": ".tgz" in name or ".zip" in name, "megabytes": None} | fields
        source = Download(url=server.get_url(name), sha256=sha256, folder=DIRECTORY, **fields)
        return fetch_download(source, *arguments)

    return run


@pytest.mark.parametrize("sha256", [CHECKSUM, None])
def test_a_host_that_refuses_library_user_agents_delivers_the_file(download, sha256):
    assert download("a.txt", sha256) == CHECKSUM
    assert read_files() == {"a.txt": OLD}


@pytest.mark.parametrize("name", ["a.txt", "a.tgz"])
def test_a_file_is_fetched_once_and_stored_once(download, server, name):
    assert download(name) == download(name)
    assert server.offsets == [0]
    assert list(read_files(Path("raw/.fetched"))) == ["dump.receipt.json"]


@pytest.mark.parametrize("build", [build_tar, build_zip])
def test_an_archive_is_unpacked_whatever_its_name(download, server, build):
    server.files["data"] = build({"in/a.txt": OLD})
    download("data?dl=1", unpack=True)
    assert read_files() == {"in/a.txt": OLD}


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=20)
@given(st.lists(st.integers(1, 99), max_size=10))
def test_an_interrupted_connection_resumes_at_the_same_byte(download, server, disconnect_offsets):
    shutil.rmtree("raw", ignore_errors=True)
    server.disconnect_offsets, server.offsets = list(disconnect_offsets), []
    assert download("a.txt") == CHECKSUM
    assert server.offsets == [
        sum(disconnect_offsets[:count]) for count in range(len(disconnect_offsets) + 1)
    ]


def test_the_next_run_resumes_a_download_that_failed(download, server):
    server.disconnect_offsets = [990] + [0] * 5
    with pytest.raises(AskmillError, match="interrupted at byte 990"):
        download("a.txt")
    assert not DIRECTORY.exists()
    assert download("a.txt") == CHECKSUM
    assert server.offsets.count(0) == 1


@pytest.mark.parametrize("disabled", [None, "obeys_if_range", "obeys_range", "sends_etag"])
@pytest.mark.parametrize("new_content", [NEW, NEW[:10]], ids=["same size", "shorter"])
def test_two_versions_of_a_file_are_never_joined(download, server, disabled, new_content):
    server.disconnect_offsets, server.files_after_disconnect = [500], {"a.txt": new_content}
    if disabled:
        setattr(server, disabled, False)
    download("a.txt")
    assert read_files() == {"a.txt": new_content}


def test_a_checksum_allows_resuming_without_an_etag(download, server):
    server.disconnect_offsets, server.sends_etag = [500], False
    assert download("a.txt", CHECKSUM) == CHECKSUM
    assert server.offsets == [0, 500]


def test_a_partial_file_that_fails_the_checksum_is_fetched_again(download, server):
    server.disconnect_offsets, server.sends_etag, server.files["a.txt"] = (
        [500] + [0] * 5,
        False,
        NEW,
    )
    with pytest.raises(AskmillError):
        download("a.txt", CHECKSUM)
    server.files["a.txt"] = OLD
    assert download("a.txt", CHECKSUM) == CHECKSUM


def test_a_transient_status_is_retried(download, server):
    server.statuses = [503, 429]
    assert download("a.txt") == CHECKSUM


@pytest.mark.parametrize(("name", "expected"), [("a.txt", OLD), ("a.gz", gzip.compress(OLD))])
def test_content_encoding_is_removed_unless_the_file_is_gzip(download, server, name, expected):
    server.files[name] = expected if name == "a.gz" else gzip.compress(OLD)
    server.extra_headers = {"Content-Encoding": "gzip"}
    download(name)
    assert read_files() == {name: expected}


@pytest.mark.parametrize(
    ("name", "content", "sha256", "cause"),
    [
        ("a.txt", OLD, "0" * 64, "SHA-256"),
        ("a.txt", None, None, "404"),
        ("a.txt", ERROR_PAGE, None, "web page"),
        ("a.tgz", ERROR_PAGE, None, "web page"),
        ("a.xml", b'<?xml version="1.0"?><Error><Code>Denied</Code></Error>', None, "web page"),
        ("a.xml.bz2", b'{"error": "quota"}', None, r"not a \.bz2 file"),
        ("a.txt", b"", None, r"not a \.txt file\. It is empty"),
        ("a.tgz", build_tar({"a": OLD})[:500], None, "cannot be unpacked"),
        ("a.tgz", build_tar({"../a": OLD}), None, "outside"),
        ("a.zip", build_zip({"../a": OLD}), None, "outside"),
    ],
    ids=range(10),
)
def test_a_wrong_file_is_refused_and_not_kept(download, server, name, content, sha256, cause):
    server.files[name] = content
    with pytest.raises(AskmillError, match=f"{name}.*{cause}"):
        download(name, sha256)
    assert read_files(Path("raw")) == {}


@pytest.mark.parametrize("content", [ERROR_PAGE, None])
def test_a_mirror_is_tried_after_a_failure(download, server, content):
    server.files |= {"a.txt": content, "mirror/b.txt": OLD}
    download("a.txt", mirrors=[server.get_url("mirror/b.txt")])
    assert read_files() == {"a.txt": OLD}


def test_deleting_the_file_fetches_a_newer_one(download, server):
    download("a.txt")
    server.files["a.txt"] = NEW
    (DIRECTORY / "a.txt").unlink()
    download("a.txt")
    assert read_files() == {"a.txt": NEW}


def test_a_newer_archive_replaces_only_the_files_that_the_older_one_wrote(download, server):
    download("a.tgz")
    save_user_file("notes.txt", b"mine")
    server.files["a.tgz"] = build_tar({"c.txt": NEW})
    (DIRECTORY / "b.txt").unlink()
    download("a.tgz")
    assert read_files() == {"c.txt": NEW, "notes.txt": b"mine"}


def test_a_new_url_replaces_the_file_also_in_a_copied_project(download, server):
    download("a.txt")
    (DIRECTORY / "a.txt").touch()
    server.files["v2/a.txt"] = NEW
    download("v2/a.txt")
    assert read_files() == {"a.txt": NEW}


@pytest.mark.parametrize("sha256", [CHECKSUM, None])
def test_a_user_file_is_used_without_a_request_and_outlives_a_new_url(download, server, sha256):
    save_user_file("a.txt", OLD)
    assert (download("a.txt", sha256), server.offsets) == (CHECKSUM, [])
    server.files["b.txt"] = NEW
    download("b.txt")
    assert read_files() == {"a.txt": OLD, "b.txt": NEW}


def test_a_user_archive_is_unpacked_and_kept(download, server):
    save_user_file("a.tgz", archive := server.files.pop("a.tgz"))
    download("a.tgz")
    assert read_files() == {"a.tgz": archive, "in/a.txt": OLD, "b.txt": OLD}


@pytest.mark.parametrize(
    ("user_file", "name", "sha256"), [("a.txt", "a.txt", CHECKSUM), ("b.txt", "a.tgz", None)]
)
def test_a_user_file_that_differs_is_refused_and_kept(download, user_file, name, sha256):
    save_user_file(user_file, NEW)
    with pytest.raises(AskmillError, match=f"dump/{user_file}.*Move it away"):
        download(name, sha256)
    assert read_files() == {user_file: NEW}


def test_a_temporary_experiment_links_to_the_workspace(download, server, tmp_path, monkeypatch):
    download("a.txt")
    (tmp_path / "experiment").mkdir()
    monkeypatch.chdir(tmp_path / "experiment")
    assert download("a.txt", None, tmp_path) == CHECKSUM
    assert (DIRECTORY / "a.txt").samefile(tmp_path / DIRECTORY / "a.txt")
