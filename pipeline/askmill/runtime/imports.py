"""Importing a library without its slow optional dependencies."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from types import ModuleType


@contextmanager
def hide_modules(*names: str) -> Iterator[None]:
    """Inside the block, importing one of `names` fails, unless it was imported before."""
    hidden = [name for name in names if name not in sys.modules]
    sys.modules.update(dict.fromkeys(hidden))  # type: ignore[arg-type]
    try:
        yield
    finally:
        for name in hidden:
            del sys.modules[name]


def import_nltk() -> ModuleType:
    """Import NLTK without the statistics packages that are four fifths of its import time."""
    with hide_modules("scipy.stats", "sklearn"):
        return import_module("nltk")
