import ast

import pytest

from askmill.config.params import read_yaml
from askmill.project.declaration import get_optional_keys
from tests.declarations import ROOT

ENTRIES = {
    name: entry | entry.get("do", {})
    for name, entry in read_yaml(ROOT / "dvc.yaml")["stages"].items()
}
# These pass `params` on whole; `run_stage` still restricts them to what they declare.
INDIRECT_READERS = """fingerprint squad_fingerprint squad_train_seed squad_generate_seed
kb_fingerprint kb_train kb_generate report""".split()


def list_read_params(stage):
    """Return the dotted keys of the longest `params.…` expressions in the stage's file."""
    nodes = ast.walk(ast.parse((ROOT / f"stages/{stage}.py").read_text()))
    attributes = [node for node in nodes if isinstance(node, ast.Attribute)]
    inner_ids = {id(node.value) for node in attributes}
    expressions = {ast.unparse(node) for node in attributes if id(node) not in inner_ids}
    return {text.removeprefix("params.") for text in expressions if text.startswith("params.")}


def test_every_stage_file_is_a_stage():
    assert {path.stem for path in ROOT.glob("stages/[!_]*.py")} == set(ENTRIES)


@pytest.mark.parametrize(
    "stage", [name for name in ENTRIES if "always_changed" not in ENTRIES[name]]
)
def test_a_stage_depends_on_its_own_fingerprint(stage):
    first_dependency = ENTRIES[stage]["deps"][0].removeprefix("data/fingerprints/")
    is_own_file = first_dependency.startswith((f"stages/{stage}.json", f"{stage}/"))
    assert is_own_file or (stage, first_dependency) == ("kb_fingerprint", "stages")
    assert ENTRIES[stage]["cmd"].split()[2] == f"stages.{stage}"


@pytest.mark.parametrize("stage", [name for name in ENTRIES if name not in INDIRECT_READERS])
def test_a_stage_declares_exactly_the_params_that_it_reads(stage):
    declared = {key.removesuffix(".${key}") for key in ENTRIES[stage].get("params", [])}
    declared |= set(get_optional_keys(ENTRIES[stage]))
    read = list_read_params(stage)
    assert declared == {key if key in declared else key.rpartition(".")[0] for key in read}
