"""The fast T5 against the stock model."""

from concurrent.futures import ThreadPoolExecutor

import pytest
import torch
import transformers
from torch import nn
from torch.testing import assert_close

from askmill.nn.int8 import Int8Linear, supports_int8
from askmill.nn.seq2seq.fast_t5 import decoder, layers, output
from askmill.nn.seq2seq.generation import generate_questions, load_generator
from askmill.nn.seq2seq.model import QuestionModel
from askmill.nn.seq2seq.storage import save_question_model
from tests import tiny

pytestmark = pytest.mark.skipif(
    not supports_int8() or torch.cuda.is_available(), reason="decoding here is always exact"
)

FAST = tiny.DECODING.model_copy(update={"mode": "fast", "max_tokens": 24, "no_repeat_ngram": 2})
EXACT = FAST.model_copy(update={"mode": "exact"})


def build_rows():
    """Several width buckets, and distances past the exact position buckets."""
    rows = tiny.build_rows(24)
    return [row | {"input_ids": row["input_ids"] * (1 + i % 4)} for i, row in enumerate(rows)]


def save_model(directory, variant="both", mask_sum="gated", **config):
    template = tiny.build_model("t5", variant, mask_sum)
    torch.manual_seed(2)
    stock_config = template.backbone.config.to_diff_dict()
    del stock_config["dense_act_fn"], stock_config["is_gated_act"]
    backbone = transformers.T5ForConditionalGeneration(
        transformers.T5Config(**stock_config | config)
    )
    if config:
        backbone.lm_head.weight = nn.Parameter(torch.randn(tiny.SIZE, 32))
    model = QuestionModel(backbone, template.vocabulary, template.added)
    for name, weight in model.named_parameters():
        if name.endswith(("gate", "layer_norm.weight", "relative_attention_bias.weight")):
            weight.data.uniform_(0.3, 1.5)
    backbone.lm_head.weight.data[tiny.END] *= 4  # so that rows finish at different steps
    save_question_model(model, directory / "model", {})
    return directory / "model"


def ask(directory, rows, params):
    return generate_questions(load_generator(directory, params), rows, params)


@pytest.fixture
def fp32(monkeypatch):
    def build_linear(weight, *_):
        linear = nn.Linear(1, 1, bias=False)
        linear.weight.data = weight
        return linear

    for module in (layers, output):
        monkeypatch.setattr(module, "Int8Linear", build_linear)
    for module in ("devices", "seq2seq.stock_decoding"):
        monkeypatch.setattr(f"askmill.nn.{module}.has_native_bf16", lambda _: False)


@pytest.mark.parametrize(
    "options",
    [
        {"variant": "base"},
        {"variant": "both"},
        {"variant": "both", "mask_sum": "plain"},
        {"variant": "predicted_centre"},
        {"feed_forward_proj": "gated-gelu", "tie_word_embeddings": False},
    ],
)
@pytest.mark.parametrize("beams", [1, 3])
def test_without_quantisation_the_questions_equal_the_stock_decoders(
    options, beams, fp32, tmp_path
):
    directory = save_model(tmp_path, **options)
    fast, exact = (
        ask(directory, build_rows(), params.model_copy(update={"beams": beams}))
        for params in (FAST, EXACT)
    )
    assert fast == exact
    assert len({len(question.split()) for question in exact}) > 1


def test_a_question_does_not_depend_on_its_batch(monkeypatch, tmp_path):
    monkeypatch.setattr(output, "COMMON_TOKEN_COUNT", 10)
    model, rows = load_generator(save_model(tmp_path), FAST), build_rows()
    alone = [generate_questions(model, [row], FAST)[0] for row in rows]
    assert generate_questions(model, rows, FAST) == alone


def test_a_question_does_not_depend_on_when_the_cache_grows(monkeypatch, tmp_path):
    directory = save_model(tmp_path)
    expected = ask(directory, build_rows(), FAST)
    monkeypatch.setattr(decoder, "INITIAL_STEP_COUNT", 2)
    assert ask(directory, build_rows(), FAST) == expected


@pytest.mark.parametrize(("parser", "is_exact"), [("en_core_web_sm", False), ("de", True)])
def test_a_model_for_another_language_is_decoded_exactly(tmp_path, parser, is_exact):
    save_question_model(
        tiny.build_model("t5", "base"), tmp_path / "m", {"parser": {"model": parser}}
    )
    assert isinstance(load_generator(tmp_path / "m", FAST), QuestionModel) == is_exact


def test_a_question_has_only_common_tokens_and_those_of_its_input(monkeypatch, tmp_path):
    monkeypatch.setattr(output, "COMMON_TOKEN_COUNT", 10)
    directory, rows = save_model(tmp_path), build_rows()

    def count_other_tokens(params):
        return sum(
            int(word[1:]) not in [*range(10), *row["input_ids"]]
            for row, question in zip(rows, ask(directory, rows, params), strict=True)
            for word in question.split()
        )

    assert count_other_tokens(FAST) == 0 < count_other_tokens(EXACT)


def test_decoding_restores_the_thread_count(tmp_path):
    original_count = torch.get_num_threads()
    torch.set_num_threads(3)
    ask(save_model(tmp_path), build_rows(), FAST)
    with ThreadPoolExecutor(1) as pool:
        new_thread_count = pool.submit(torch.get_num_threads).result()
    counts = torch.get_num_threads(), new_thread_count
    torch.set_num_threads(original_count)
    assert counts == (3, 3)


@pytest.mark.parametrize("has_signed_input", [True, False])
def test_an_int8_product_is_close_and_never_saturates(has_signed_input):
    torch.manual_seed(0)
    weight = torch.cat([torch.randn(30, 64), torch.ones(1, 64), torch.zeros(1, 64)])
    inputs = torch.cat([torch.randn(9, 64) * 10.0 ** torch.arange(-4, 5)[:, None], weight[-2:]])
    inputs = inputs if has_signed_input else inputs.abs()
    scales = inputs.norm(dim=1, keepdim=True).clamp(min=1e-9) * 8
    actual = Int8Linear(weight, has_signed_input)(inputs)
    assert_close(actual / scales, inputs @ weight.T / scales, atol=0.01, rtol=0)
