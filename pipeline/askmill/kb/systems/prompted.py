"""The wording of the system `prompted` for a fact."""

from askmill.config.params import Prompted
from askmill.io.tables import Row
from askmill.nn.prompted import Task, create_prompted_system
from askmill.runtime.text_systems import TextSystem

INSTRUCTION = "Write one short question that names the subject and asks for its property."
MAX_FIELD_CHARACTERS = 200


def format_input(example: Row) -> str:
    """The object's name is left out: no other system reads it, and a small model repeats it."""
    fields = {
        "Subject type": example["subject_type"],
        "Subject": example["subject_name"],
        "Property": example["predicate_label"],
        "Answer type": example["object_type"],
    }
    return "\n".join(
        f"{label}: {' '.join(value.split())[:MAX_FIELD_CHARACTERS]}"
        for label, value in fields.items()
    )


def is_preferred_shot(example: Row) -> bool:
    """A shot should follow the instruction, and so name its subject."""
    return example["subject_mention"] is not None


def create_system(params: Prompted) -> TextSystem:
    return create_prompted_system(Task(INSTRUCTION, format_input, is_preferred_shot), params)
