import tomllib

from tests.declarations import ROOT


def test_the_wheel_has_every_package():
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text())["tool"]["setuptools"]["packages"]
    directories = {path.parent for path in (ROOT / "pipeline/askmill").rglob("*.py")}
    packages = {".".join(path.relative_to(ROOT / "pipeline").parts) for path in directories}
    assert {*listed} == packages | {"askmill.template"}
