import json

import pytest

from askmill.config.params import Prompted
from askmill.errors import AskmillError
from askmill.nn import causal
from askmill.nn.prompted import (
    Task,
    create_prompted_system,
    encode_prompt,
    read_prompt,
    sample_shots,
)
from askmill.runtime.text_systems import run_generation, run_training
from tests.tiny_causal import CHAT_TEMPLATE, build_tokenizer, save_causal_model

TASK = Task("Ask.", lambda row: f"Text: {row['text']}", lambda row: row["text"] != "t0")
TRAIN = [{"id": f"r{n}", "text": f"t{n}", "question": f"q{n}?"} for n in range(20)]
SHOT = {"id": "r1", "input": "Text: a", "question": "Who?"}


def test_shots_follow_the_seed_and_not_the_row_order():
    shots = sample_shots(TASK, TRAIN, 4, seed=0)
    assert shots == sample_shots(TASK, TRAIN[::-1], 4, seed=0) != sample_shots(TASK, TRAIN, 4, 1)
    assert shots == sample_shots(TASK, TRAIN, 8, seed=0)[:4]


def test_a_row_that_the_task_does_not_prefer_is_the_last_shot():
    assert {sample_shots(TASK, TRAIN, 20, seed)[-1]["id"] for seed in range(5)} == {"r0"}


def test_more_shots_than_train_rows_are_refused():
    with pytest.raises(AskmillError, match=r"prompted\.shots is 21, and train has 20 rows"):
        sample_shots(TASK, TRAIN, 21, seed=0)


@pytest.mark.parametrize(
    ("template", "shots", "expected"),
    [
        (None, [], "Ask.\n\nText: b\nQuestion:"),
        (None, [SHOT], "Ask.\n\nText: a\nQuestion: Who?\n\nText: b\nQuestion:"),
        (CHAT_TEMPLATE, [], "<user>Ask.\n\nText: b\n<assistant>Question:"),
        (
            CHAT_TEMPLATE,
            [SHOT],
            "<user>Ask.\n\nText: a\n<assistant>Question: Who?\n<user>Text: b\n<assistant>Question:",
        ),
    ],
)
def test_a_prompt_uses_the_chat_template_if_there_is_one(template, shots, expected):
    tokenizer = build_tokenizer(template)
    token_ids = encode_prompt({"instruction": "Ask.", "shots": shots}, "Text: b", tokenizer)
    assert tokenizer.decode(token_ids) == expected


def test_equal_inputs_are_decoded_once_after_shots_from_train(tmp_path, monkeypatch):
    params = Prompted(model=save_causal_model(tmp_path / "causal"), shots=2, max_tokens=8)
    system, decoded = create_prompted_system(TASK, params), []

    def record_prompts(model, tokenizer, prompts, max_tokens):
        decoded.extend(map(tokenizer.decode, prompts))
        return decoded

    monkeypatch.setattr(causal, "complete_questions", record_prompts)
    run_training(system, TRAIN[1:3], TRAIN[3:], tmp_path / "model", seed=0)
    examples = [{"id": str(n), "text": text} for n, text in enumerate(["zoo", "a bay", "zoo"])]
    echoes = run_generation(system, examples, ["text"], tmp_path / "model")
    assert [echo.splitlines()[-2] for echo in echoes] == [
        f"<user>Text: {example['text']}" for example in examples
    ]
    assert len(decoded) == 2
    assert all("q1?" in prompt and "q2?" in prompt for prompt in decoded)


def test_a_prompt_file_of_a_later_version_is_refused(save):
    path = save("prompt.json", json.dumps({"format_version": 2}))
    with pytest.raises(AskmillError, match="format version 2, and this Askmill reads 1"):
        read_prompt(path.parent)
