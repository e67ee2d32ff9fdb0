"""Files with one value a line."""

from collections.abc import Iterable
from pathlib import Path


def collapse_whitespace(text: str) -> str:
    return " ".join(text.split())


def write_lines(path: Path, lines: Iterable[str]) -> None:
    with path.open("w", encoding="utf-8", newline="\n") as file:
        file.writelines(f"{line}\n" for line in lines)
