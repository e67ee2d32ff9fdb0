"""The README of an exported model: its prompt, a snippet, and what differs from Askmill."""

from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from askmill.config.params import Decoding
from askmill.io.tables import Row
from askmill.kb.systems.pretrained import verbalize_fact
from askmill.kb.systems.recipes import RECIPES
from askmill.nn.seq2seq.vocabulary import Vocabulary

EXAMPLE_FACT = {
    "subject_type": "singer",
    "predicate": "people.person.place_of_birth",
    "predicate_label": "place of birth",
    "predicate_context": "[S] born in [O]",
    "object_type": "town",
}


def render_model_card(
    backbone: Any, vocabulary: Vocabulary, input_settings: Row, decoding: Decoding
) -> str:
    def format_tokens(ids: list[int]) -> list[str]:
        return [vocabulary.tokenizer.decode(ids, skip_special_tokens=False).strip()] if ids else []

    end = format_tokens([vocabulary.end_id])
    answer = [*format_tokens(vocabulary.before_answer), "{answer}"]
    context = [*format_tokens(vocabulary.before_context), "{context}"]
    values = {
        **input_settings,
        "class_name": type(backbone).__name__,
        "parameter_count": f"{backbone.num_parameters():,}",
        "prompt": " ".join([*answer, *context, *end]),
        "target": " ".join([*format_tokens(vocabulary.lead_ids), "{question}", *end]),
        "decoding": decoding,
    }
    if input_settings["track"] == "kb":
        recipe = RECIPES[input_settings["system"]]
        values["description"] = verbalize_fact(EXAMPLE_FACT, recipe)
        values["reads_context"] = "predicate_context" in recipe.reads
    environment = Environment(
        loader=PackageLoader("askmill.export"),
        undefined=StrictUndefined,
        trim_blocks=True,
        keep_trailing_newline=True,
    )
    return environment.get_template(f"{input_settings['track']}_card.md").render(values)
