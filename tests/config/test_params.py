import shutil
from operator import attrgetter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from askmill.config.nested import flatten_mapping, select_leaves
from askmill.config.params import load_params
from askmill.config.profiles import apply_profile
from askmill.config.selection import select_params
from askmill.errors import AskmillError
from askmill.project.params_reference import render_params_reference
from tests.declarations import ROOT

PROFILES = ROOT / "profiles"
SAMPLE = (PROFILES / "sample.yaml").read_text()


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("relations: core", "relation: core", r"squad\.relation: unknown key"),
        ("relations: core", "relations: main", r"squad\.relations: .*'nominal'"),
        ("beams: 4", "beams: 0", r"decoding\.beams: .*greater than 0"),
        ("[base, both]", "[base, base]", r"squad\.variants: .*twice"),
        ("[base, both]", "[../both]", r"squad\.variants\.0: .*pattern"),
        ("outside: {}", "outside: {both: a.csv}", "'both' is a name in both outside and variants"),
        ("outside: {}", "outside: {select: a.csv}", "'select' is a name in both outside and sys"),
        ("trained_folds: [0]", "trained_folds: [10]", "trained_folds count from 0"),
        ("[base, both]", "[base", "not valid YAML"),
    ],
)
def test_a_bad_param_names_itself(save, old, new, message):
    with pytest.raises(AskmillError, match=message):
        load_params(save("params.yaml", SAMPLE.replace(old, new)))


def test_a_rate_in_dvcs_notation_is_a_number(save):
    changed = save("params.yaml", SAMPLE.replace("0.003", "3e-05"))
    assert load_params(changed).squad.training.rate == 0.00003


@pytest.mark.parametrize("name", ["reduced", "paper"])
def test_a_profile_can_be_applied_and_undone(tmp_path, params, name):
    file = shutil.copyfile(ROOT / "params.yaml", tmp_path / "params.yaml")
    apply_profile(name, PROFILES, file)
    assert load_params(file).kb.folds.min_group_rows == 50
    apply_profile("sample", PROFILES, file)
    assert load_params(file) == params
    assert file.read_text().count("#") == (ROOT / "params.yaml").read_text().count("#")


def test_an_unknown_profile_lists_the_known_ones(tmp_path):
    with pytest.raises(AskmillError, match=r"paper, .*reduced, sample"):
        apply_profile("full", PROFILES, tmp_path / "params.yaml")


def test_the_params_page_is_that_of_the_schema():
    assert (ROOT / "docs/params.md").read_text() == render_params_reference(), "Run `make docs`."


@given(data=st.data())
def test_selected_params_hold_exactly_the_selected_keys(params, data):
    leaves = flatten_mapping(params.model_dump())
    sections = {key.rpartition(".")[0] for key in leaves}
    keys = data.draw(st.lists(st.sampled_from(sorted({*leaves, *sections}))))
    selection, expected = select_params(params, keys), select_leaves(leaves, keys)
    for key in leaves:
        if key in expected:
            assert attrgetter(key)(selection) == expected[key]
        else:
            with pytest.raises(AttributeError):
                attrgetter(key)(selection)
