from contextlib import nullcontext

import pytest
import spacy

from askmill.errors import AskmillError
from askmill.squad.readers import read_records
from askmill.text.parsing import spacy_backend
from askmill.text.parsing.spacy_backend import SpacyParser
from tests import declarations


def test_a_model_without_usable_labels_is_refused(tmp_path):
    spacy.blank("de").to_disk(tmp_path)
    with pytest.raises(AskmillError, match="no Universal Dependencies labels"):
        SpacyParser(str(tmp_path))


def test_the_tuned_pipeline_parses_as_the_stock_one_does(parser, monkeypatch):
    sentences = [
        row.passage for row in read_records(declarations.ROOT / "data/sample/squad/test.json")
    ]
    tuned = SpacyParser(parser.model).parse(sentences)
    monkeypatch.setattr(spacy_backend, "UNUSED_COMPONENTS", [])
    monkeypatch.setattr(spacy_backend, "use_ops", lambda *_, **__: nullcontext())
    assert SpacyParser(parser.model).parse(sentences) == tuned
