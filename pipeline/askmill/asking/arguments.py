"""Validation of the Python API's arguments, with messages that name the argument."""

import os
import re
import reprlib
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from askmill.errors import AskmillError

# Python decodes each invalid byte of a command-line argument to one of these.
SURROGATE = re.compile("[\ud800-\udfff]")


def check_type(value: object, name: str, expected: type) -> None:
    if not isinstance(value, expected):
        raise _create_type_error(value, name, f"of type {expected.__name__}")
    if isinstance(value, str) and (surrogate := SURROGATE.search(value)):
        raise AskmillError(f"{name} is not valid UTF-8 at character {surrogate.start()}.")


def parse_path(value: object, name: str) -> Path:
    if not isinstance(value, str | os.PathLike):
        raise _create_type_error(value, name, "a path")
    return Path(value)


def parse_items(
    value: object, name: str, item_type: type = object, length: int | None = None
) -> list[Any]:
    """Return the items of any iterable but text or a dict, which would iterate without an error."""
    if not isinstance(value, Iterable) or isinstance(value, str | bytes | dict):
        raise _create_type_error(value, name, "a list or tuple")
    items = list(value)
    if length is not None and len(items) != length:
        raise AskmillError(f"{name} must have {length} items, not {len(items)}.")
    for index, item in enumerate(items):
        check_type(item, f"{name}[{index}]", item_type)
    return items


def _create_type_error(value: object, name: str, expected: str) -> AskmillError:
    actual = f"{type(value).__name__} {reprlib.repr(value)}"
    return AskmillError(f"{name} must be {expected}, not {actual}.")
