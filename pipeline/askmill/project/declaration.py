"""A stage's entry in dvc.yaml, read without DVC, whose import takes longer than most stages."""

import re
from pathlib import Path
from typing import Any, NamedTuple

from askmill.config.nested import flatten_mapping
from askmill.config.params import read_yaml
from askmill.project.paths import DVC_YAML

INTERPOLATION = re.compile(r"\$\{([\w.]+)\}")


class Declaration(NamedTuple):
    dependencies: list[Path]
    param_keys: list[str]
    optional_keys: list[str]


def read_stage_entries() -> dict[str, dict[str, Any]]:
    """Map each name in dvc.yaml to its entry, with the `do` section of a `foreach` merged in."""
    entries = read_yaml(DVC_YAML)["stages"]
    return {name: entry | entry.get("do", {}) for name, entry in entries.items()}


def resolve_declaration(name: str, arguments: list[str], raw_params: dict[str, Any]) -> Declaration:
    """Substitute the params, and the `foreach` or `matrix` item that `arguments` spell."""
    entry = read_stage_entries()[name]
    key = "-".join(arguments)
    item = dict(zip(entry["matrix"], arguments, strict=False)) if "matrix" in entry else key
    variables = flatten_mapping(raw_params | {"key": key, "item": item})

    def interpolate_variables(template: str) -> str:
        return INTERPOLATION.sub(lambda match: str(variables[match[1]]), template)

    return Declaration(
        [Path(interpolate_variables(path)) for path in entry.get("deps", [])],
        [interpolate_variables(key) for key in entry.get("params", [])],
        get_optional_keys(entry),
    )


def get_optional_keys(entry: dict[str, Any]) -> list[str]:
    """DVC fails on a key that params.yaml lacks, so the stage's fingerprint tracks these."""
    return list(entry.get("meta", {}).get("optional_params", []))
