"""Tables and models that a release stored open in every later one."""

import json

import pyarrow as pa
import pyarrow.parquet as pq
from torch.testing import assert_close

from askmill.io.tables import VERSION_KEY
from askmill.kb.tables import EXAMPLES
from askmill.nn.model_files import MANIFEST, read_manifest
from askmill.nn.seq2seq.storage import load_question_model, save_question_model
from askmill.project.dictionary import render_data_dictionary
from tests import tiny
from tests.declarations import ROOT


def test_version_1_of_kb_examples_gains_its_labels(tmp_path):
    row = dict.fromkeys(EXAMPLES.schema.names, "a") | {"predicate": "people.person.place_of_birth"}
    del row["predicate_label"]
    pq.write_table(pa.Table.from_pylist([row], metadata={VERSION_KEY: "1"}), tmp_path / "t")
    expected = [row | {"predicate_label": "place of birth"}]
    assert EXAMPLES.read(tmp_path / "t") == [*EXAMPLES.stream(tmp_path / "t")] == expected


def test_a_version_1_question_model_loads_with_the_plain_prompt(tmp_path):
    model, directory = tiny.build_model("t5"), tmp_path / "model"
    save_question_model(model, directory, {})
    stored = json.loads((directory / MANIFEST).read_text())
    version_1_manifest = {
        name: stored[name] for name in ("modules", "lead_ids", "end_id", "ties_output")
    }
    (directory / MANIFEST).write_text(json.dumps(version_1_manifest | {"format_version": 1}))
    loaded = load_question_model(directory)
    assert_close(
        tiny.compute_loss(loaded, tiny.build_rows()), tiny.compute_loss(model, tiny.build_rows())
    )
    assert loaded.vocabulary.build_input_prefix([7]) == [7, tiny.END]
    assert read_manifest(directory)["reads"]["track"] == "squad"


def test_the_data_dictionary_is_that_of_the_declarations():
    assert (ROOT / "docs/tables.md").read_text() == render_data_dictionary()
