import sys

import pytest

from askmill.asking import FactAsker, PassageAsker
from askmill.config.selection import select_params
from askmill.errors import AskmillError
from askmill.kb.systems.input_columns import INPUT_COLUMNS as KB_COLUMNS
from askmill.kb.tables import EXAMPLES as KB_EXAMPLES
from askmill.project import text_systems
from askmill.project.system_names import check_system_names, hash_own_systems
from askmill.runtime.text_systems import run_generation, run_training
from askmill.squad.tables import EXAMPLES as SQUAD_EXAMPLES
from askmill.squad.variants import INPUT_COLUMNS as SQUAD_COLUMNS
from tests.declarations import ROOT
from tests.own_systems import read_documented_system
from tests.tiny_causal import save_causal_model

TABLES = {"squad": (SQUAD_EXAMPLES, SQUAD_COLUMNS), "kb": (KB_EXAMPLES, KB_COLUMNS)}
HEADER = "def generate_questions(examples, model_directory):\n    return "


def read_examples(track):
    table, _ = TABLES[track]
    rows = table.read(table.get_path(ROOT / "tests/releases/0.3.0/tables"))
    return [{**row, "split": "dev"} for row in rows]


def update_section(params, track, **values):
    return params.model_copy(update={track: getattr(params, track).model_copy(update=values)})


@pytest.fixture
def load_source(params, tmp_path, monkeypatch):
    def load_system(source):
        (tmp_path / "systems").mkdir()
        (tmp_path / "systems/own.py").write_text(source)
        monkeypatch.syspath_prepend(tmp_path)
        return text_systems.load_text_system(params, "squad", "own")

    yield load_system
    for name in ("systems", "systems.own"):
        sys.modules.pop(name, None)


def test_the_documented_system_learns_from_train_and_generates(load_source, tmp_path):
    system = load_source(read_documented_system())
    train = [
        {"answer": "1399", "question": "When was it?"},
        {"answer": "Oss", "question": "Which one?"},
    ]
    example = dict.fromkeys(SQUAD_COLUMNS) | {"passage": "Holm sold the mill. It burnt."}
    assert run_training(system, train, [], tmp_path / "model", seed=0) == 2
    examples = [example | {"answer": "Holm", "answer_end": 4}]
    questions = run_generation(system, examples, SQUAD_COLUMNS, tmp_path / "model")
    assert questions == ["Which sold the mill?"]


@pytest.mark.parametrize(
    ("track", "hidden"),
    [
        ("squad", "question offset_method"),
        ("kb", "question subject_mention question_placeholder question_type_copy question_copy"),
    ],
)
def test_generation_sees_no_column_of_the_reference(load_source, tmp_path, track, hidden):
    system, examples = load_source(HEADER + "[*map(' '.join, examples)]"), read_examples(track)
    seen = run_generation(system, examples, TABLES[track][1], tmp_path)[0]
    assert set(examples[0]) - set(seen.split()) == set(hidden.split())


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("", r"systems/own\.py must define the function generate_questions"),
        (f"train_model = 1\n{HEADER}[]", r"train_model in systems/own\.py must be a function"),
        (HEADER + "'ab'", r"of systems/own\.py returned str, not a list of str"),
        (HEADER + "['Who?']", "returned 1 questions for 2 examples"),
        (HEADER + "['Who?', None]", r"returned NoneType, not str, at index 1 \(example b\)"),
    ],
)
def test_a_module_that_breaks_the_interface_is_named(load_source, tmp_path, source, message):
    with pytest.raises(AskmillError, match=message):
        run_generation(load_source(source), [{"id": "a"}, {"id": "b"}], ["id"], tmp_path)


def test_failed_training_leaves_no_model_directory(load_source, tmp_path):
    source = "def train_model(train, dev, directory, seed):\n    (directory / 'a').touch()\n    1/0"
    with pytest.raises(ZeroDivisionError):
        run_training(load_source(f"{source}\n{HEADER}[]"), [], [], tmp_path / "models/own", 0)
    assert not list((tmp_path / "models").iterdir())


@pytest.mark.parametrize("asker", [PassageAsker, FactAsker])
def test_asking_a_text_system_says_where_it_runs(load_source, tmp_path, asker):
    assert run_training(load_source(HEADER + "[]"), [{}], [], tmp_path / "own/seed-0", 0) == 0
    with pytest.raises(AskmillError, match="run only in `dvc repro`"):
        asker(tmp_path / "own")


@pytest.mark.parametrize("track", ["squad", "kb"])
def test_prompted_reads_only_the_params_that_each_step_declares(params, tmp_path, track):
    values = {"model": save_causal_model(tmp_path / "causal"), "shots": 1, "max_tokens": 4}
    params = update_section(params, track, prompted=params.kb.prompted.model_copy(update=values))
    examples, model_directory = read_examples(track)[:4], tmp_path / "model"

    def load_system(list_keys):
        selection = select_params(params, [f"{track}.{key}" for key in list_keys("prompted")])
        return text_systems.load_text_system(selection, track, "prompted")

    run_training(load_system(text_systems.list_training_keys), examples, [], model_directory, 0)
    system = load_system(text_systems.list_generation_keys)
    assert any(run_generation(system, examples, TABLES[track][1], model_directory))


@pytest.mark.parametrize(
    ("track", "values", "message"),
    [
        ("squad", {"variants": ["bth"]}, r"'bth' is not one of base, .*prompted, and systems/bth"),
        ("kb", {"systems": ["both"]}, r"kb\.systems: 'both' is not one of select, .*prompted"),
        ("kb", {"systems": ["v1.2"]}, "must be a Python identifier"),
    ],
)
def test_an_unknown_name_lists_the_built_in_ones(params, tmp_path, track, values, message):
    with pytest.raises(AskmillError, match=message):
        check_system_names(update_section(params, track, **values), tmp_path)


def test_an_own_system_is_hashed_with_the_modules_that_it_imports(params, tmp_path):
    (tmp_path / "systems").mkdir()
    for name, source in {"own": "from . import helper", "helper": "", "unused": ""}.items():
        (tmp_path / f"systems/{name}.py").write_text(source)
    params = update_section(params, "kb", systems=["select", "prompted", "own"])
    check_system_names(params, tmp_path)
    assert list(hash_own_systems(params, tmp_path)) == ["systems.helper", "systems.own"]
