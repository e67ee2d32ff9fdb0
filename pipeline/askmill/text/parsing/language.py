"""The language of a parser, and detecting text that is not English."""

import json
import re
from collections.abc import Iterable
from pathlib import Path

WORD = re.compile(r"[^\W\d_]+")
# These are over a tenth of English prose, and rare in other languages.
ENGLISH_MARKERS = frozenset("the of and with that from which this it you".split())
# The lower-case parts of a person's name, as in `Johannes van der Waals` and `Vasco da Gama`.
NAME_PARTICLE = re.compile(r"\b([A-Z]\w*+ )(?:v[ao]n(?: de[nr])?|d[aeiu]|del|de la) (?=[A-Z])")
MIN_MARKER_SHARE = 0.05
SAMPLE_CHUNK_CHARACTERS, SAMPLE_CHUNK_COUNT = 500, 40
# The log-likelihood by which another language must lead English, as short text is noisy.
MIN_SCORE_MARGIN = 25


def get_parser_language(model: str) -> str:
    """Return the code of `parser.model`'s language without loading it, which takes seconds."""
    if (metadata := Path(model, "meta.json")).is_file():  # a spaCy model's directory
        return str(json.loads(metadata.read_bytes())["lang"])
    return Path(model).name.partition("_")[0]


def detect_foreign_language(texts: Iterable[str], min_bytes: int) -> str | None:
    """Return a language code, or None for English and for text under `min_bytes` of letters."""
    sample = _sample_text(" ".join(dict.fromkeys(texts)))
    words = WORD.findall(NAME_PARTICLE.sub(r"\1", sample))
    marker_count = sum(word.lower() in ENGLISH_MARKERS for word in words)
    if len("".join(words).encode()) < min_bytes or marker_count > MIN_MARKER_SHARE * len(words):
        return None
    import py3langid  # its model takes a second to load, and English prose rarely needs it

    # Names are left out, as English text may be full of foreign ones.
    ranking = py3langid.rank(" ".join(word for word in words if not word.istitle()))
    language, score = ranking[0]
    return str(language) if score - dict(ranking)["en"] > MIN_SCORE_MARGIN else None


def _sample_text(text: str) -> str:
    """Return evenly spaced chunks of a long text."""
    step = max(SAMPLE_CHUNK_CHARACTERS, len(text) // SAMPLE_CHUNK_COUNT)
    return "".join(
        text[start : start + SAMPLE_CHUNK_CHARACTERS] for start in range(0, len(text), step)
    )
