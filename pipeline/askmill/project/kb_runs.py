"""What kb_train and kb_generate share: a run is one system on one fold of one setup."""

from functools import cache

import pyarrow as pa
import pyarrow.compute as pc

from askmill.config.params import Params
from askmill.kb.systems.interface import Run
from askmill.kb.systems.recipes import RECIPES, Method
from askmill.kb.tables import EXAMPLES, FOLDS, FoldExample, format_run_name
from askmill.project import text_systems
from askmill.project.fingerprints import RunInputs
from askmill.project.paths import TRANSE_MODEL, get_kb_model_path
from askmill.project.tables import get_table_path, load_arrow_table
from askmill.runtime.fingerprints import hash_file, hash_values


def create_run(params: Params, setup: str, fold: str, system: str) -> Run:
    model_directory = get_kb_model_path(format_run_name(setup, fold, system))
    return Run(system, setup, params.kb, model_directory, TRANSE_MODEL)


def get_method(system: str) -> Method:
    """A name without a recipe is a text system."""
    if system in RECIPES:
        return RECIPES[system].method
    return Method(
        text_systems.get_module_name("kb", system),
        training_keys=(*text_systems.list_training_keys(system), "seed"),
        generation_keys=text_systems.list_generation_keys(system),
    )


def describe_run_inputs(
    params: Params, setup: str, fold: str, module: str, kb_keys: tuple[str, ...]
) -> RunInputs:
    """The fold's rows stand for the folds table, which changes when a setup is added."""
    paths = [TRANSE_MODEL] if "transe" in kb_keys else []
    if "word_vectors" in kb_keys:
        paths += params.kb.word_vectors.list_files()
    return RunInputs([f"kb.{key}" for key in kb_keys], paths, [module], _hash_fold(setup, fold))


def read_fold_examples(setup: str, fold: str, *splits: str) -> list[FoldExample]:
    assignments = _load_fold(setup, fold).filter(pc.field("split").isin(splits))
    examples = load_arrow_table(EXAMPLES)
    rows = examples.take(pc.index_in(assignments["id"], examples["id"]))
    return list(rows.append_column("split", assignments["split"]).to_pylist())


def _load_fold(setup: str, fold: str) -> pa.Table:
    is_in_fold = (pc.field("setup") == setup) & (pc.field("fold") == int(fold))
    return load_arrow_table(FOLDS).filter(is_in_fold).select(["id", "split"])


@cache
def _hash_fold(setup: str, fold: str) -> str:
    assignments = _load_fold(setup, fold).to_pydict()
    return hash_values([assignments, hash_file(get_table_path(EXAMPLES))])
