"""Loading a model runs no code that came with it."""

import json
import os

import pytest
import torch

from askmill.errors import AskmillError
from askmill.nn.seq2seq.model import load_backbone
from askmill.nn.seq2seq.storage import load_question_model, save_question_model
from askmill.nn.training.checkpoints import Checkpoint
from tests import tiny


class DirectoryPayload:
    def __init__(self, path):
        self.path = str(path)

    def __reduce__(self):
        return os.mkdir, (self.path,)


def test_pickled_weights_are_refused(tmp_path):
    tiny.build_backbone("t5").config.save_pretrained(tmp_path)
    torch.save(DirectoryPayload(tmp_path / "ran"), tmp_path / "pytorch_model.bin")
    with pytest.raises(AskmillError, match="could not be loaded"):
        load_backbone(str(tmp_path), 0.0, True)
    with pytest.raises(Exception, match="Weights only"):
        Checkpoint(tmp_path / "pytorch_model.bin").load()
    assert not (tmp_path / "ran").exists()


def test_a_config_that_names_its_own_module_gets_the_stock_class(tmp_path):
    save_question_model(tiny.build_model("t5"), directory := tmp_path / "model", {})
    (directory / "own.py").write_text(f"import os\nos.mkdir({str(tmp_path / 'ran')!r})\n")
    own = {"auto_map": {"AutoConfig": "own.Config", "AutoModelForSeq2SeqLM": "own.Model"}}
    config = json.loads((directory / "config.json").read_text())
    (directory / "config.json").write_text(json.dumps(config | own))
    assert type(load_question_model(directory).backbone) is type(tiny.build_backbone("t5"))
    assert not (tmp_path / "ran").exists()


def test_weights_that_are_cut_short_are_named(tmp_path):
    save_question_model(tiny.build_model("t5"), tmp_path / "model", {})
    os.truncate(tmp_path / "model/weights.safetensors", 20_000)
    with pytest.raises(AskmillError, match=r"weights\.safetensors is damaged"):
        load_question_model(tmp_path / "model")
