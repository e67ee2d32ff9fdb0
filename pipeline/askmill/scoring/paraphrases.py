"""METEOR's paraphrase table, reduced to the pairs that some texts can match.

Java takes eight seconds to load all five million pairs, however short the texts are.
"""

import gzip
import subprocess
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pycocoevalcap.meteor import meteor

from askmill.errors import AskmillError
from askmill.io.files import open_bytes
from askmill.scoring.java import JAVA_COMMAND, build_java_environment

JAR = Path(meteor.__file__).with_name(meteor.METEOR_JAR)
TABLE = JAR.with_name("data") / "paraphrase-en.gz"
LINES_PER_PAIR = 3  # a probability and two phrases
MAX_PHRASE_WORDS = 7
BLOCK_BYTES = 2**24


def write_matchable_paraphrases(texts: Iterable[str], path: Path) -> None:
    phrases = pa.array([f"{phrase}\n" for phrase in _collect_phrases(texts)], pa.string())
    with gzip.open(path, "wt", compresslevel=1, encoding="utf-8") as output:
        for lines in _iter_blocks():
            starts = np.arange(0, len(lines), LINES_PER_PAIR)
            for offset in (1, 2):
                starts = starts[np.asarray(pc.is_in(lines.take(starts + offset), phrases))]
            kept = lines.take((starts[:, None] + np.arange(LINES_PER_PAIR)).ravel())
            output.writelines(kept.to_pylist())


def _collect_phrases(texts: Iterable[str]) -> set[str]:
    """Every run of words, after METEOR's own normalisation."""
    normalized = subprocess.run(
        [*JAVA_COMMAND, "-cp", JAR, "edu.cmu.meteor.util.Normalizer", "en", "true"],
        input="\n".join(set(texts)),
        env=build_java_environment(),
        capture_output=True,
        encoding="utf-8",
        check=True,
    ).stdout
    return {
        " ".join(words[start:end])
        for words in map(str.split, normalized.lower().splitlines())
        for start in range(len(words))
        for end in range(start + 1, min(start + MAX_PHRASE_WORDS, len(words)) + 1)
    }


def _iter_blocks() -> Iterator[pa.Array]:
    """Yield the lines of whole pairs as views of the bytes, so each keeps its terminator."""
    with open_bytes(TABLE) as stream:
        data = b""
        while data := data + stream.read(BLOCK_BYTES):
            ends = np.flatnonzero(np.frombuffer(data, np.uint8) == ord("\n")) + 1
            line_count = len(ends) - len(ends) % LINES_PER_PAIR
            if not line_count:
                raise AskmillError(f"{TABLE} is truncated. Install pycocoevalcap again.")
            offsets = np.insert(ends[:line_count].astype(np.int32), 0, 0)
            yield pa.StringArray.from_buffers(line_count, pa.py_buffer(offsets), pa.py_buffer(data))
            data = data[offsets[-1] :]
