"""A directory of plain texts, as an alternative to a Wikipedia dump."""

import os
import unicodedata
from collections.abc import Iterator
from pathlib import Path

from askmill.errors import AskmillError
from askmill.io.files import get_format_suffix, list_visible_files, read_text
from askmill.kb.sources.wikipedia.dump import MAX_PAGE_CHARACTERS, Page


def read_texts(directory: Path) -> Iterator[Page]:
    """Each .txt file is an article, with its name as the title."""
    files = list_visible_files(directory)
    if not any(get_format_suffix(path) == ".txt" for path in files):
        raise AskmillError(f"kb.wikipedia is the directory {directory}, which holds no .txt file.")
    for path in files:
        name = _decode_file_name(path)
        if get_format_suffix(path) != ".txt":
            yield Page("not_text", name)
            continue
        title = name[: name.lower().rindex(".txt")].replace("_", " ")
        lines = unicodedata.normalize("NFC", read_text(path)).strip().splitlines()
        text = "\n".join(" ".join(line.split()) for line in lines)
        if len(text) > MAX_PAGE_CHARACTERS:
            yield Page("too_large", title)
        else:
            yield Page("article" if text else "no_prose", title, text)


def _decode_file_name(path: Path) -> str:
    """Return the name in NFC, since macOS stores accents decomposed."""
    encoded_name = os.fsencode(path.name)
    try:
        return unicodedata.normalize("NFC", encoded_name.decode())
    except UnicodeDecodeError as error:
        raise AskmillError(
            f"{path.parent}: the file name {encoded_name!r} is not UTF-8. Rename the file."
        ) from error
