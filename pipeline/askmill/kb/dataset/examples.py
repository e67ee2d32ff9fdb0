"""Questions joined with their three contexts, and annotated with copy tokens."""

from collections.abc import Iterator, Mapping
from typing import TypedDict

from askmill.config.params import ParserParams
from askmill.kb.dataset.copy_tokens import (
    CONTEXT_COLUMNS,
    TYPE_CONTEXT_COLUMNS,
    build_copy_tokens,
    collect_copies,
    insert_copy_tokens,
)
from askmill.kb.ids import derive_label, get_predicate_label
from askmill.kb.tables import (
    EntityRow,
    EntityTypeRow,
    FactRow,
    KbExampleRow,
    PredicateContextRow,
    QuestionRow,
)
from askmill.kb.words import insert_placeholder, split_words
from askmill.text.parsing.parser import parse_sentences

# On its own, `film` or `release` is tagged as a verb or a name, so a label is tagged in a sentence.
CARRIER_PREFIX = "This is the "


class FactDescription(TypedDict):
    """The columns of kb/examples that hold the predicate's label and both type contexts."""

    predicate_label: str
    subject_type: str
    object_type: str
    subject_type_source: str
    object_type_source: str


class _ContextColumns(TypedDict):
    predicate_context: str
    predicate_context_copy: str
    subject_type_copy: str
    object_type_copy: str


def build_examples(
    questions: list[QuestionRow],
    entities: Mapping[str, EntityRow],
    types: Mapping[str, EntityTypeRow],
    contexts: Mapping[str, PredicateContextRow],
    parser: ParserParams,
) -> Iterator[KbExampleRow]:
    descriptions = [describe_fact(row, entities, types) for row in questions]
    labels = {label for row in descriptions for label in (row["subject_type"], row["object_type"])}
    labels |= {_get_untagged_label(contexts[row["predicate"]]) for row in questions}
    label_tags = _tag_labels(sorted(labels - {""}), parser)
    for row, description in zip(questions, descriptions, strict=True):
        subject = entities[row["subject"]]
        names = [subject["name"] or "", *subject["aliases"]]
        tokens, mention = insert_placeholder(split_words(row["question"]), names)
        columns = _build_context_columns(contexts[row["predicate"]], description, label_tags)
        type_copies, all_copies = (
            collect_copies({**description, **columns}, copied)
            for copied in (TYPE_CONTEXT_COLUMNS, CONTEXT_COLUMNS)
        )
        yield {
            **row,
            **description,
            **columns,
            "subject_name": subject["name"] or subject["entity"],
            "object_name": entities[row["object"]]["name"],
            "subject_mention": " ".join(mention) if mention else None,
            "question_placeholder": " ".join(tokens),
            "question_type_copy": " ".join(insert_copy_tokens(tokens, type_copies)),
            "question_copy": " ".join(insert_copy_tokens(tokens, all_copies)),
        }


def describe_fact(
    fact: FactRow, entities: Mapping[str, EntityRow], types: Mapping[str, EntityTypeRow]
) -> FactDescription:
    """An entity without a type gets a part of the predicate: people.PERSON.PLACE_OF_BIRTH."""
    predicate = fact["predicate"]
    name = entities[predicate]["name"] if predicate in entities else None
    label = get_predicate_label(predicate, name)
    subject_type, subject_source = _get_type(
        types.get(fact["subject"]), derive_label(predicate, -2)
    )
    object_type, object_source = _get_type(types.get(fact["object"]), label)
    return {
        "predicate_label": label,
        "subject_type": subject_type,
        "object_type": object_type,
        "subject_type_source": subject_source,
        "object_type_source": object_source,
    }


def _get_type(row: EntityTypeRow | None, fallback: str) -> tuple[str, str]:
    """Return the tokenized type label and its source."""
    label, source = (row["type"], row["source"]) if row else (fallback, "predicate")
    return " ".join(split_words(label)), source


def _get_untagged_label(context: PredicateContextRow) -> str:
    """Return the words between [S] and [O], or "" if the context has its tags already."""
    return "" if context["tags"] else " ".join(context["context"].split()[1:-1])


def _tag_labels(labels: list[str], parser: ParserParams) -> dict[str, list[str]]:
    """Return the part of speech of each token of each label."""
    sentences = {label: f"{CARRIER_PREFIX}{label}." for label in labels}
    parses = parse_sentences(sentences.values(), parser)
    label_tags = {}
    for label, sentence in sentences.items():
        start, tags = len(CARRIER_PREFIX), []
        for token in label.split():
            tags.append(next((word.pos for word in parses[sentence] if start < word.end), "X"))
            start += len(token) + 1
        label_tags[label] = tags
    return label_tags


def _build_context_columns(
    context: PredicateContextRow, description: FactDescription, label_tags: dict[str, list[str]]
) -> _ContextColumns:
    def format_copy_tokens(context_number: int, text: str, tags: list[str]) -> str:
        return " ".join(build_copy_tokens(context_number, text.split(), tags))

    context_tags = context["tags"] or ["", *label_tags[_get_untagged_label(context)], ""]
    subject_type, object_type = description["subject_type"], description["object_type"]
    return {
        "predicate_context": context["context"],
        "predicate_context_copy": format_copy_tokens(1, context["context"], context_tags),
        "subject_type_copy": format_copy_tokens(2, subject_type, label_tags[subject_type]),
        "object_type_copy": format_copy_tokens(3, object_type, label_tags[object_type]),
    }
