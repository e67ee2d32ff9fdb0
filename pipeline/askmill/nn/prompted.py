"""The system `prompted`: a causal language model that sees an instruction and a few examples."""

import json
import random
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypedDict

from askmill.config.params import PROMPTED, Prompted
from askmill.errors import AskmillError
from askmill.io.files import read_text, write_json
from askmill.io.tables import Row
from askmill.runtime.text_systems import TextSystem

FORMAT_VERSION = 1
PROMPT_FILE = "prompt.json"
# The reply starts with it, so that a chat model writes no preamble.
QUESTION_LABEL = "Question:"


@dataclass(frozen=True)
class Task:
    """What differs between the tracks."""

    instruction: str
    format_input: Callable[[Row], str]
    is_preferred_shot: Callable[[Row], bool]


class Shot(TypedDict):
    id: str
    input: str
    question: str


class FewShotPrompt(TypedDict):
    instruction: str
    shots: list[Shot]


def create_prompted_system(task: Task, params: Prompted) -> TextSystem:
    def train_model(train: list[Row], dev: list[Row], model_directory: Path, seed: int) -> None:
        shots = sample_shots(task, train, params.shots, seed)
        write_prompt(model_directory, {"instruction": task.instruction, "shots": shots})

    def generate_questions(examples: list[Row], model_directory: Path) -> list[str]:
        from askmill.nn.causal import complete_questions, load_causal_model  # imports PyTorch

        prompt = read_prompt(model_directory)
        model, tokenizer = load_causal_model(params.model)
        inputs = [task.format_input(example) for example in examples]
        distinct_inputs = sorted(set(inputs))
        token_ids = [encode_prompt(prompt, text, tokenizer) for text in distinct_inputs]
        questions = complete_questions(model, tokenizer, token_ids, params.max_tokens)
        questions_by_input = dict(zip(distinct_inputs, questions, strict=True))
        return [questions_by_input[text] for text in inputs]

    return TextSystem(PROMPTED, generate_questions, train_model)


def sample_shots(task: Task, train: list[Row], shot_count: int, seed: int) -> list[Shot]:
    """With one seed, a larger `shot_count` extends the shots of a smaller one."""
    if shot_count > len(train):
        raise AskmillError(f"prompted.shots is {shot_count}, and train has {len(train)} rows.")
    rows = sorted(train, key=lambda row: row["id"])
    random.Random(seed).shuffle(rows)
    rows.sort(key=lambda row: not task.is_preferred_shot(row))
    return [
        Shot(id=row["id"], input=task.format_input(row), question=" ".join(row["question"].split()))
        for row in rows[:shot_count]
    ]


def encode_prompt(prompt: FewShotPrompt, input_text: str, tokenizer: Any) -> list[int]:
    """Each shot is two turns of a chat or, without a chat template, a paragraph."""
    requests = [*(shot["input"] for shot in prompt["shots"]), input_text]
    # Not a system message, which some templates reject.
    requests[0] = f"{prompt['instruction']}\n\n{requests[0]}"
    replies = [f"{QUESTION_LABEL} {shot['question']}" for shot in prompt["shots"]]
    if tokenizer.chat_template:
        messages = [{"role": "user", "content": requests[0]}]
        for reply, request in zip(replies, requests[1:], strict=True):
            messages.append({"role": "assistant", "content": reply})
            messages.append({"role": "user", "content": request})
        chat = tokenizer.apply_chat_template(
            messages, tokenize=False, add_generation_prompt=True, enable_thinking=False
        )
        text = chat + QUESTION_LABEL
    else:
        turns = zip(requests, [*replies, QUESTION_LABEL], strict=True)
        text = "\n\n".join(f"{request}\n{reply}" for request, reply in turns)
    # A chat template writes its own special tokens.
    return list(tokenizer.encode(text, add_special_tokens=not tokenizer.chat_template))


def write_prompt(model_directory: Path, prompt: FewShotPrompt) -> None:
    write_json(model_directory / PROMPT_FILE, {"format_version": FORMAT_VERSION, **prompt})


def read_prompt(model_directory: Path) -> FewShotPrompt:
    stored = json.loads(read_text(path := model_directory / PROMPT_FILE))
    if (version := stored.get("format_version")) != FORMAT_VERSION:
        raise AskmillError(
            f"{path} has format version {version}, and this Askmill reads {FORMAT_VERSION}."
        )
    return {"instruction": stored["instruction"], "shots": stored["shots"]}
