"""Initial word embeddings from GloVe or from a spaCy pipeline."""

import io
import re
import zipfile
from collections.abc import Container, Iterator
from pathlib import Path

import torch
from torch import Tensor

from askmill.config.params import WordVectors
from askmill.errors import AskmillError, build_input_error
from askmill.io.files import iter_numbered_lines
from askmill.kb.systems.network import GLOVE_STD
from askmill.text.spacy_models import load_spacy

NUMBER = re.compile(r"-?\.?\d")


@torch.no_grad()
def copy_word_vectors(source: WordVectors, ids: dict[str, int], embeddings: Tensor) -> int:
    """Overwrite the rows of the words that the source has, and return how many."""
    size = embeddings.shape[1]
    if source.spacy_model:
        vectors = _load_spacy_vectors(source.spacy_model, ids, size)
    else:
        vectors = {
            w: v for path in source.list_files() for w, v in _iter_glove_vectors(path, ids, size)
        }
    for word, vector in vectors.items():
        embeddings[ids[word]] = vector
    return len(vectors)


def _iter_glove_vectors(
    path: Path, words: Container[str], size: int
) -> Iterator[tuple[str, Tensor]]:
    for line_number, line in (
        _iter_zipped_lines(path, size) if path.suffix == ".zip" else iter_numbered_lines(path)
    ):
        word, _, values = line.partition(" ")
        # The Common Crawl vectors have a few words with a space in them, such as ". . .".
        if word in words and NUMBER.match(values):
            try:
                yield word, torch.tensor([*map(float, values.split())]).view(size)
            except (ValueError, RuntimeError) as error:
                problem = f"expected a word and {size} numbers, as kb.network.word_size says"
                raise build_input_error(path, line_number, problem) from error


def _iter_zipped_lines(path: Path, size: int) -> Iterator[tuple[int, str]]:
    """GloVe's archives hold one file for each size, such as glove.6B.100d.txt."""
    try:
        with zipfile.ZipFile(path) as archive:
            names = archive.namelist()
            matches = [name for name in names if f".{size}d." in name or len(names) == 1]
            if not matches:
                raise AskmillError(f"{path} holds {names}, and kb.network.word_size is {size}.")
            yield from enumerate(
                io.TextIOWrapper(archive.open(matches[0]), "utf-8", newline="\n"), 1
            )
    except (OSError, zipfile.BadZipFile, UnicodeDecodeError) as error:
        raise AskmillError(f"{path} cannot be read: {error}") from error


def _load_spacy_vectors(model: str, words: dict[str, int], size: int) -> dict[str, Tensor]:
    """Scale to `GLOVE_STD`, which also initialises the words without a vector."""
    vocabulary = load_spacy(model, exclude=["tok2vec", "tagger", "parser", "ner"]).vocab
    if vocabulary.vectors_length != size:
        raise AskmillError(
            f"{model} has vectors of {vocabulary.vectors_length} numbers, and kb.network.word_size "
            f"is {size}. en_core_web_md and en_core_web_lg have 300."
        )
    scale = GLOVE_STD / float(vocabulary.vectors.data.std())
    known_words = filter(vocabulary.has_vector, words)
    return {word: scale * torch.tensor(vocabulary.get_vector(word)) for word in known_words}
