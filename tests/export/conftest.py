import pytest

from askmill.cli.main import main


@pytest.fixture
def run_export(tmp_path, monkeypatch):
    """Run `askmill export` in `tmp_path`, and return the destination."""
    monkeypatch.chdir(tmp_path)

    def run_command(source, format_name, *options, destination="out"):
        main(["export", str(source), destination, "--format", format_name, *options])
        return tmp_path / destination

    return run_command


@pytest.fixture
def tables(tmp_path):
    return tmp_path / "data" / "processed"
