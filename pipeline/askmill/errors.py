"""The one error that users see without a traceback."""

from pathlib import Path


class AskmillError(Exception):
    """An error in the input, params or environment. Its message says how to fix it."""


def build_input_error(path: Path, line: int, problem: str) -> AskmillError:
    return AskmillError(f"{path}, line {line}: {problem}")
