import ctypes
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import takewhile
from unittest.mock import Mock

import pytest
import torch
from torch.testing import assert_close
from transformers.modeling_outputs import BaseModelOutput

from askmill.config.params import Structure
from askmill.errors import AskmillError
from askmill.nn.seq2seq.generation import generate_questions
from askmill.nn.seq2seq.modules import Modules
from askmill.nn.seq2seq.prophetnet import repair_relative_positions
from askmill.nn.seq2seq.stock_decoding import CachedDecoder, search_tokens
from askmill.nn.seq2seq.storage import load_question_model, save_question_model
from askmill.nn.tensors import IGNORED, pad_sequences
from askmill.nn.training.loop import Trainer
from tests import tiny

each_family = pytest.mark.parametrize("family", tiny.FAMILIES)


def build_stock_backbone(family):
    stock = tiny.build_backbone(family)
    if family == "prophetnet":
        repair_relative_positions(stock)
    return stock


def build_stock_inputs(rows):
    tokens = pad_sequences([row["input_ids"] for row in rows], 0, max_width=1)
    return {"input_ids": tokens, "attention_mask": (tokens != 0).long()}


@each_family
@pytest.mark.parametrize("variant", ["base", "mask"])
def test_with_the_modules_off_or_a_zero_gate_outputs_equal_the_stock_model(family, variant):
    rows, stock, model = (
        tiny.build_rows(),
        build_stock_backbone(family),
        tiny.build_model(family, variant).train(),
    )
    labels = pad_sequences([row["labels"] for row in rows], IGNORED, max_width=1)
    expected = stock(**build_stock_inputs(rows), labels=labels)
    states, is_token = model.encode(rows)
    assert_close(states[is_token == 1], expected.encoder_last_hidden_state[is_token == 1])
    # ProphetNet's stock loss includes its future n-gram streams.
    assert_close(tiny.compute_loss(model, rows) / (labels != IGNORED).sum(), expected.loss)


@each_family
@pytest.mark.parametrize("variant", ["localness", "mask", "predicted_centre"])
def test_each_module_changes_the_states(family, variant):
    states, _ = tiny.build_model(family, variant, "plain").encode(tiny.build_rows())
    plain, _ = tiny.build_model(family, "base").encode(tiny.build_rows())
    assert (states - plain).abs().max() > 0.01


@each_family
@pytest.mark.parametrize("variant", ["both", "predicted_centre"])
def test_a_row_does_not_depend_on_its_batch_or_padding(family, variant):
    rows, model = tiny.build_rows(), tiny.build_model(family, variant, "plain")
    assert_close(
        tiny.compute_loss(model, rows), sum(tiny.compute_loss(model, [row]) for row in rows)
    )
    alone = [search_tokens(model, [row], tiny.DECODING)[0] for row in rows]
    assert search_tokens(model, rows, tiny.DECODING) == alone


@each_family
def test_teacher_forced_logits_equal_cached_ones_and_ignore_later_tokens(family):
    rows, model = tiny.build_rows(3), tiny.build_model(family, "base")
    targets = torch.tensor([[2, 7, 8, 9], [2, 10, 11, 12], [2, 5, 5, 6]])

    def compute_forced_logits(tokens):
        states, mask = model.encode(rows)
        inputs = {"encoder_outputs": BaseModelOutput(states), "attention_mask": mask}
        return model.backbone(**inputs, decoder_input_ids=tokens).logits

    decoder = CachedDecoder(model, rows)
    cached = torch.stack([decoder.step(column) for column in targets.T], 1)
    assert_close(compute_forced_logits(targets), cached, atol=1e-4, rtol=1e-4)
    assert_close(
        compute_forced_logits(targets.index_fill(1, torch.tensor(3), 20))[:, :3],
        compute_forced_logits(targets)[:, :3],
    )


@pytest.fixture(scope="module", params=tiny.FAMILIES)
def overfitted(request, tmp_path_factory):
    model = tiny.build_model(request.param)
    training = tiny.TRAINING.model_copy(update={"epochs": 80, "batch_size": 8, "rate": 0.01})
    checkpoint = tmp_path_factory.mktemp("state") / "checkpoint"
    Trainer(model, training, 0, checkpoint).fit(tiny.build_rows(), tiny.build_rows())
    return model


def test_eight_rows_can_be_overfitted(overfitted):
    labels = [row["labels"][:-1] for row in tiny.build_rows()]
    assert search_tokens(overfitted, tiny.build_rows(), tiny.DECODING) == labels


def test_a_saved_model_generates_the_same_text(overfitted, tmp_path):
    save_question_model(overfitted, tmp_path / "model", {})
    loaded, unseen = load_question_model(tmp_path / "model"), tiny.build_rows(seed=1)
    assert_close(
        tiny.compute_loss(loaded, unseen),
        tiny.compute_loss(overfitted, unseen).cpu(),
        atol=1e-3,
        rtol=1e-4,
    )
    expected = [overfitted.vocabulary.decode(row["labels"][:-1]) for row in tiny.build_rows()]
    assert generate_questions(loaded, tiny.build_rows(), tiny.DECODING) == expected


@pytest.mark.parametrize(("beams", "penalty", "ngram"), [(1, 1.0, 0), (3, 1.0, 0), (4, 1.5, 2)])
def test_beam_search_equals_the_stock_generate(overfitted, beams, penalty, ngram):
    rows = tiny.build_rows(12, seed=2)
    states, mask = overfitted.encode(rows)
    expected = overfitted.backbone.generate(
        encoder_outputs=BaseModelOutput(states),
        attention_mask=mask,
        num_beams=beams,
        max_new_tokens=8,
        no_repeat_ngram_size=ngram,
        **({"length_penalty": penalty} if beams > 1 else {}),
    )
    settings = {"beams": beams, "length_penalty": penalty, "no_repeat_ngram": ngram}
    actual = search_tokens(overfitted, rows, tiny.DECODING.model_copy(update=settings))
    assert actual == [[*takewhile(tiny.END.__ne__, row[1:])] for row in expected.tolist()]


def test_equal_inputs_are_decoded_once(monkeypatch):
    model, rows = tiny.build_model("t5"), tiny.build_rows(3)
    search = Mock(wraps=search_tokens)
    monkeypatch.setattr("askmill.nn.seq2seq.stock_decoding.search_tokens", search)
    moved_answer = rows[0] | {"answer_first": 1}
    questions = generate_questions(model, [*rows, *rows, moved_answer], tiny.DECODING)
    assert questions[:3] == questions[3:6]
    assert len(search.call_args.args[1]) == 4


def test_threads_that_share_a_model_get_the_same_questions_as_in_turn():
    model, batches = (
        tiny.build_model("t5"),
        [tiny.build_rows(size, seed=size) for size in range(1, 9)],
    )
    ask = partial(generate_questions, model, params=tiny.DECODING)
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(ask, batches)) == list(map(ask, batches))


def test_generating_leaves_the_callers_malloc_settings_alone(monkeypatch):
    monkeypatch.setattr("ctypes.CDLL", Mock())
    generate_questions(tiny.build_model("t5"), tiny.build_rows(), tiny.DECODING)
    ctypes.CDLL().mallopt.assert_not_called()


def test_a_model_with_its_own_output_layer_loads(tmp_path):
    model = tiny.build_model("t5")
    model.backbone.lm_head.weight = torch.nn.Parameter(torch.randn(tiny.SIZE, 32))
    save_question_model(model, tmp_path / "model", {})
    loaded = load_question_model(tmp_path / "model")
    assert_close(
        tiny.compute_loss(loaded, tiny.build_rows()), tiny.compute_loss(model, tiny.build_rows())
    )


def test_a_layer_that_the_backbone_lacks_is_named():
    structure = Structure(localness_layers=[6], mask_layers="all", mask_sum="gated", rate_factor=1)
    with pytest.raises(AskmillError, match=r"localness_layers.*0 to 5"):
        Modules.from_variant("base", structure, 6)


def test_a_model_of_another_format_version_is_refused(tmp_path):
    (tmp_path / "askmill.json").write_text('{"format_version": 99}')
    with pytest.raises(AskmillError, match="format version 99"):
        load_question_model(tmp_path)
