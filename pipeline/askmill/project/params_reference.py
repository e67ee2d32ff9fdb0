"""docs/params.md, from the schema. `make docs` writes it."""

from collections.abc import Iterator
from pathlib import Path
from string import Template
from typing import Any, Literal, get_args, get_origin

from askmill.config.params import Decoding, Download, Kb, ParserParams, Section, Squad, Training
from askmill.kb.systems.recipes import RECIPES

PAGE_TEMPLATE = Path(__file__).with_name("params.template")
SECTIONS: dict[str, type[Section]] = {
    "parser": ParserParams,
    "squad": Squad,
    "kb": Kb,
    "training": Training,
    "decoding": Decoding,
    "downloads": Download,
}


def render_params_reference() -> str:
    tables = {
        name: "\n".join(["| Key | Values | Meaning |", "| --- | --- | --- |", *_iter_rows(section)])
        for name, section in SECTIONS.items()
    }
    systems = "\n".join(f"| `{name}` | {recipe.description} |" for name, recipe in RECIPES.items())
    return Template(PAGE_TEMPLATE.read_text("utf-8")).substitute(tables, systems=systems)


def _iter_rows(section: type[Section], prefix: str = "") -> Iterator[str]:
    for name, field in section.model_fields.items():
        key, annotation = prefix + name, field.annotation
        if annotation in SECTIONS.values():
            yield f"| `{key}` | | See [{name}](#{name}) |"
        elif isinstance(annotation, type) and issubclass(annotation, Section):
            yield from _iter_rows(annotation, f"{key}.")
        elif field.description is None:
            raise ValueError(f"{section.__name__}.{name} has no docstring")
        else:
            meaning = " ".join(field.description.split()).removesuffix(".")
            values = [f"`{value}`" for value in _iter_choices(annotation)]
            yield f"| `{key}` | {', '.join(values)} | {meaning} |".replace("|  |", "| |")


def _iter_choices(annotation: Any) -> Iterator[str]:
    """Yield the named values that the annotation allows."""
    if get_origin(annotation) is Literal:
        yield from get_args(annotation)
    elif annotation is type(None):
        yield "null"
    else:
        for argument in get_args(annotation):
            yield from _iter_choices(argument)


if __name__ == "__main__":
    print(render_params_reference(), end="")
