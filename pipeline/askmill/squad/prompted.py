"""The wording of the system `prompted` for a passage and an answer."""

from askmill.config.params import Prompted
from askmill.io.tables import Row
from askmill.nn.prompted import Task, create_prompted_system
from askmill.runtime.text_systems import TextSystem
from askmill.text.sentences import find_sentence_spans

INSTRUCTION = "Write one short quiz question about the text. It must ask for the given answer."
MAX_CONTEXT_CHARACTERS = 300  # on each side of the answer
MAX_ANSWER_CHARACTERS = 300


def cut_window(passage: str, answer_start: int, answer_end: int) -> str:
    """Return the sentences that hold the answer, clipped at spaces if they are long."""
    answer_end = min(answer_end, answer_start + MAX_ANSWER_CHARACTERS)
    start = max(0, answer_start - MAX_CONTEXT_CHARACTERS)
    end = answer_end + MAX_CONTEXT_CHARACTERS
    if start > 0:
        start = max(start, passage.find(" ", start - 1, answer_start) + 1)
    if end < len(passage) and (space := passage.rfind(" ", answer_end, end + 1)) >= 0:
        end = space
    window = passage[start:end]
    spans = [
        span
        for span in find_sentence_spans(window)
        if span[0] < answer_end - start and answer_start - start < span[1]
    ]
    return window[spans[0][0] : spans[-1][1]] if spans else window


def format_input(example: Row) -> str:
    window = cut_window(example["passage"], example["answer_start"], example["answer_end"])
    answer = example["answer"][:MAX_ANSWER_CHARACTERS]
    return f"Text: {' '.join(window.split())}\nAnswer: {' '.join(answer.split())}"


def is_preferred_shot(example: Row) -> bool:
    """Decoding stops at the first question mark, so a shot should end there."""
    return bool(example["question"].find("?") == len(example["question"]) - 1)


def create_system(params: Prompted) -> TextSystem:
    return create_prompted_system(Task(INSTRUCTION, format_input, is_preferred_shot), params)
