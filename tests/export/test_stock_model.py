import re
import runpy
from pathlib import Path

import pytest
import torch

from askmill.asking import Fact, FactAsker, PassageAsker, passages
from askmill.kb.words import join_tokens, split_words
from askmill.nn.model_files import VERSION_1_DEFAULTS, WEIGHTS
from askmill.nn.seq2seq.adapters import Adapter, add_adapter
from askmill.nn.seq2seq.model import QuestionModel, load_backbone
from askmill.nn.seq2seq.modules import NO_MODULES
from askmill.nn.seq2seq.storage import save_question_model
from askmill.nn.seq2seq.vocabulary import load_vocabulary
from tests import tiny

RELEASED_MODELS = Path(__file__).parents[1] / "releases" / "0.3.0" / "models"
EXACT = passages.DECODING.model_copy(update={"mode": "exact"})
ANSWERS = ["Tarvik", "1846", "singer"]


@pytest.fixture(autouse=True)
def use_fp32(monkeypatch):
    for module in ("devices", "seq2seq.stock_decoding"):
        monkeypatch.setattr(f"askmill.nn.{module}.has_native_bf16", lambda _: False)


def save_model(directory, family, reads, prompt="cloze", adapter_rank=0):
    tiny.save_backbone(backbone_directory := directory / "backbone", family)
    backbone = load_backbone(str(backbone_directory), 0.0, True)
    adapter = Adapter(str(backbone_directory), adapter_rank) if adapter_rank else None
    if adapter:
        add_adapter(backbone, adapter.rank)
    torch.manual_seed(1)
    for name, weight in backbone.named_parameters():
        if "lora_B" in name or name.endswith("EncDecAttention.o.weight"):
            weight.data.normal_()  # so that the adapter and the input decide the question
    model = QuestionModel(backbone, load_vocabulary(str(backbone_directory), prompt), NO_MODULES)
    save_question_model(model, directory / "base" / "seed-0", reads, adapter)
    return directory / "base"


def run_snippet(directory, monkeypatch):
    """Run the model card's code as written, and return its globals."""
    [code] = re.findall(r"```python\n(.*?)```", (directory / "README.md").read_text(), re.DOTALL)
    (script := directory.parent / "snippet.py").write_text(code)
    monkeypatch.chdir(directory)
    return runpy.run_path(str(script))


def assert_same_questions(model_directory, snippet, has_window=True):
    rows = PassageAsker(model_directory, decoding=EXACT).ask(tiny.TEXT, ANSWERS)
    actual = [
        snippet["generate_question"](row["answer"], tiny.TEXT, *[row["sentence"]][:has_window])
        for row in rows
    ]
    assert [" ".join(text.split()) for text in actual] == [row["question"] for row in rows]
    assert len(set(actual)) > 1


@pytest.mark.parametrize(
    ("family", "prompt", "context_tokens"),
    [
        ("t5", "cloze", 16),
        ("t5", "plain", None),
        ("flan", "cloze", 0),
        ("mt5", "cloze", 16),
        ("bart", "cloze", 16),
        ("bart", "plain", None),
    ],
)
def test_the_cards_snippet_gives_the_questions_of_exact_decoding(
    family, prompt, context_tokens, run_export, tmp_path, monkeypatch
):
    reads = VERSION_1_DEFAULTS | {"context_tokens": context_tokens}
    model_directory = save_model(tmp_path, family, reads, prompt)
    snippet = run_snippet(run_export(model_directory, "transformers"), monkeypatch)
    assert_same_questions(model_directory, snippet, has_window=context_tokens is not None)


def test_an_adapter_without_weights_is_merged(run_export, tmp_path, monkeypatch):
    model_directory = save_model(tmp_path, "t5", VERSION_1_DEFAULTS, adapter_rank=2)
    (model_directory / "seed-0" / WEIGHTS).unlink()
    exported = run_export(model_directory / "seed-0", "transformers")
    assert b"lora" not in (exported / "model.safetensors").read_bytes()
    assert_same_questions(model_directory, run_snippet(exported, monkeypatch))


@pytest.mark.parametrize("system", ["pretrained", "pretrained_label"])
def test_a_kb_cards_snippet_prints_the_question_about_its_fact(
    system, run_export, tmp_path, monkeypatch, capsys
):
    model_directory = save_model(tmp_path, "t5", {"track": "kb", "system": system})
    run_snippet(run_export(model_directory, "transformers"), monkeypatch)
    printed = capsys.readouterr().out.splitlines()[-1]
    predicate_id, context = "people.person.place_of_birth", "[S] born in [O]"
    fact = Fact("X", "place of birth", "Oss", "singer", "town", predicate_id, context)
    [row] = FactAsker(model_directory).ask([fact])
    expected = row["question"].lower().removesuffix("?")
    assert join_tokens(split_words(printed), "").removesuffix("?") == expected != ""


@pytest.mark.parametrize("family", ["t5", "bart"])
def test_the_tokeniser_frames_batches_and_targets(family, run_export, tmp_path, monkeypatch):
    exported = run_export(save_model(tmp_path, family, VERSION_1_DEFAULTS), "transformers")
    tokenizer = run_snippet(exported, monkeypatch)["tokenizer"]
    vocabulary = load_vocabulary(str(tmp_path / "backbone"), "cloze")
    batch = tokenizer(["a", "b"], ["a", tiny.TEXT], text_target=["Who?", "Who?"], padding=True)
    answer, context = vocabulary.encode(["b", tiny.TEXT])
    prefix = vocabulary.build_input_prefix(answer.ids)
    assert batch.input_ids[1] == [*prefix, *context.ids, vocabulary.end_id]
    assert batch.labels == vocabulary.encode_labels(["Who?", "Who?"], 64)
    assert batch.attention_mask[0][-1] == 0
    assert len({path.stat().st_mode for path in exported.iterdir()}) == 1


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("squad/both", "has localness and mask layers.*Add base to squad.variants"),
        ("kb/predicate-0-context_copy", "second paper's network.*Add pretrained to kb.systems"),
        ("kb/predicate-0-bm25", "retrieval baseline.*Add pretrained to kb.systems"),
        ("kb/transe", "holds no question model"),
        ("kb", "holds no question model"),
    ],
)
def test_a_model_that_transformers_cannot_run_is_refused(name, message, run_export, tmp_path):
    with pytest.raises(SystemExit, match=message):
        run_export(RELEASED_MODELS / name, "transformers")
    assert not list(tmp_path.iterdir())


def test_a_prophetnet_is_refused(run_export, tmp_path):
    model = tiny.build_model("prophetnet", "base")
    save_question_model(model, tmp_path / "model", VERSION_1_DEFAULTS)
    with pytest.raises(SystemExit, match=r"repair to its attention.*Set squad\.backbone"):
        run_export("model", "transformers")
