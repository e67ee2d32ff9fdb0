"""A knowledge base of FB5M's size and layout, whose names and degrees are skewed."""

import gzip
import re
from collections import Counter
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from .project import SHARED

FACT_LINES, ENTITIES, TYPE_LINES = 12_000_000, 5_000_000, 23_000_000
PREDICATES, TYPES, OBJECTS_PER_LINE = 7500, 2000, 1.85
LINES_PER_WRITE = 1_000_000
FILES = {"questions": [], "facts": ["facts.txt"], "entities": ["names.txt", "types.txt"]}


def write_large_kb(directory: Path) -> Path:
    directory.mkdir()
    rng = np.random.default_rng(0)
    _append_lines(
        directory / "names.txt",
        "<fb:m.0",
        np.arange(ENTITIES),
        '>\t<fb:type.object.name>\t"',
        _generate_names(rng),
        '"\t.\n',
    )
    for _ in range(TYPE_LINES // LINES_PER_WRITE):
        entities = rng.integers(ENTITIES, size=LINES_PER_WRITE)
        types = _sample_zipf(rng, TYPES, LINES_PER_WRITE)
        _append_lines(
            directory / "types.txt",
            "<fb:m.0",
            entities,
            ">\t<fb:type.object.type>\t<fb:domain.type_",
            types,
            ">\t.\n",
        )
    for _ in range(FACT_LINES // LINES_PER_WRITE):
        subjects = (ENTITIES * rng.random(LINES_PER_WRITE) ** 2).astype(int)
        predicates = _sample_zipf(rng, PREDICATES, LINES_PER_WRITE)
        ends = rng.geometric(1 / OBJECTS_PER_LINE, LINES_PER_WRITE).cumsum()
        objects = _join_columns("www.freebase.com/m/0", _sample_zipf(rng, ENTITIES, ends[-1]))
        listed = pc.binary_join(pa.ListArray.from_arrays([0, *ends], objects), " ")
        _append_lines(
            directory / "facts.txt",
            "www.freebase.com/m/0",
            subjects,
            "\twww.freebase.com/domain/type/property_",
            predicates,
            "\t",
            listed,
            "\n",
        )
    return directory


def _sample_zipf(rng: np.random.Generator, count: int, size: int) -> NDArray[np.int64]:
    """Zipf's law over `count` numbers."""
    return np.asarray((count + 1.0) ** rng.random(size) - 1, np.int64)


def _generate_names(rng: np.random.Generator) -> pa.Array:
    """The hubs have real names. The rest have two or three real words, and many share them."""
    source = gzip.decompress((SHARED / "kb" / "freebase-names-types.nt.gz").read_bytes()).decode()
    real = re.findall(r'"([^"\\]+)"@en', source)
    words = pa.array([word for word, _ in Counter(" ".join(real).split()).most_common()])
    size = ENTITIES - len(real)
    first, second, third = (words.take(_sample_zipf(rng, len(words), size)) for _ in range(3))
    pairs = _join_columns(first, " ", second)
    synthetic = pc.if_else(rng.random(size) < 0.5, pairs, _join_columns(pairs, " ", third))
    return pa.concat_arrays([pa.array(real), synthetic])


def _join_columns(*parts: object) -> pa.Array:
    return pc.binary_join_element_wise(*(pc.cast(part, pa.string()) for part in parts), "")


def _append_lines(path: Path, *parts: object) -> None:
    with path.open("a", encoding="utf-8") as file:
        file.writelines(_join_columns(*parts).to_pylist())
