import pytest
from hypothesis import settings

from askmill.config.params import load_params

from .declarations import ROOT

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def shared():
    directory = ROOT.parent / "shared" / "data"
    if not directory.is_dir():
        pytest.skip("the real data in ../shared is absent")
    return directory


@pytest.fixture(scope="session")
def params():
    return load_params(ROOT / "profiles" / "sample.yaml")


@pytest.fixture(scope="session")
def parser(params):
    return params.parser


@pytest.fixture(autouse=True)
def use_one_worker(monkeypatch):
    """Starting workers takes longer than most tests do."""
    monkeypatch.setenv("ASKMILL_WORKERS", "1")


@pytest.fixture
def save(tmp_path):
    def write_file(name, content):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return write_file
