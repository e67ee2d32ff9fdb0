"""Downloads through `dvc repro` and `dvc exp run`."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from askmill.config.params import read_yaml
from askmill.config.profiles import write_yaml
from askmill.project.scaffold import create_project

from .file_server import run_file_server

pytestmark = pytest.mark.slow


def run_command(*command):
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    return subprocess.check_output(command, env=os.environ | {"PATH": path}, text=True)


@pytest.mark.parametrize("directory", [Path("data/raw/dump"), Path("data/not ignored")])
def test_a_download_is_stored_once_shared_and_renewed(tmp_path, monkeypatch, directory):
    create_project(tmp_path / "project", None, None)
    monkeypatch.chdir(tmp_path / "project")
    run_command("git", "config", "user.name", "Test")
    run_command("git", "config", "user.email", "test@example.org")
    with run_file_server() as server:
        server.files["dump.txt"] = b"old dump"
        source = {"url": server.get_url("dump.txt"), "folder": str(directory), "unpack": False}
        downloads = {"dump": source | {"sha256": None, "megabytes": None}}
        write_yaml(read_yaml(Path("params.yaml")) | {"downloads": downloads}, Path("params.yaml"))
        directory.mkdir(parents=True)
        (directory / "notes.txt").write_text("mine")

        run_command("dvc", "exp", "run", "download@dump")
        run_command("dvc", "exp", "run", "--temp", "--force", "download@dump")
        assert server.offsets == [0]
        assert "dump.txt" not in run_command("git", "log", "--all", "--name-only")
        files = filter(Path.is_file, Path().rglob("*"))
        assert [file for file in files if file.read_bytes() == b"old dump"] == [
            directory / "dump.txt"
        ]

        server.files["dump.txt"] = b"new dump"
        (directory / "dump.txt").unlink()
        run_command("dvc", "repro", "download@dump")
        assert (directory / "dump.txt").read_bytes() == b"new dump"
        assert (directory / "notes.txt").read_text() == "mine"
