"""Nested mappings, addressed by dotted keys such as `kb.transe.dimension`."""

from collections.abc import Iterable
from typing import Any


def flatten_mapping(mapping: dict[str, Any], prefix: str = "") -> dict[str, Any]:
    """Map each dotted key to its leaf value. A list is a leaf."""
    leaves: dict[str, Any] = {}
    for key, value in mapping.items():
        if isinstance(value, dict):
            leaves |= flatten_mapping(value, f"{prefix}{key}.")
        else:
            leaves[f"{prefix}{key}"] = value
    return leaves


def select_leaves(leaves: dict[str, Any], keys: Iterable[str]) -> dict[str, Any]:
    """Keep the entries of a flattened mapping that are at or below one of `keys`."""
    prefixes = tuple(f"{key}." for key in keys)
    return {key: value for key, value in leaves.items() if f"{key}.".startswith(prefixes)}
