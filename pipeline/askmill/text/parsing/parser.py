"""One interface over the parser backends."""

from collections.abc import Iterable
from functools import cache, partial
from itertools import chain
from threading import Lock
from typing import Protocol

from tqdm import tqdm

from askmill.config.params import ParserParams
from askmill.errors import AskmillError
from askmill.io.mapper import Mapper
from askmill.io.tables import iter_batches
from askmill.text.parsing.language import detect_foreign_language
from askmill.text.parsing.parse import Parse
from askmill.text.spacy_models import import_spacy

SENTENCES_PER_SHARD = 1000
MIN_TEXT_BYTES = 20
# A shard is only a part of the input, so a few foreign sentences in it are not an error.
MIN_SHARD_BYTES = 2500
# The cached parsers are not thread-safe, and they change the process's BLAS thread count.
PARSER_LOCK = Lock()


class Parser(Protocol):
    language: str

    def parse(self, sentences: list[str]) -> list[Parse]:
        """Return one tree for each sentence, with offsets into that sentence."""


def parse_sentences(
    sentences: Iterable[str], params: ParserParams, mapper: Mapper = map
) -> dict[str, Parse]:
    """Parse each distinct sentence once."""
    distinct = list(dict.fromkeys(sentences))
    shards = iter_batches(distinct, SENTENCES_PER_SHARD)
    parses = chain.from_iterable(mapper(partial(_parse_shard, params), shards))
    progress = tqdm(parses, "Parsing", len(distinct), unit=" sentences", disable=None, delay=1)
    return dict(zip(distinct, progress, strict=True))


def supports_process_pool(params: ParserParams) -> bool:
    """Stanza uses the GPU or every core by itself, and is too large to load once for each core."""
    return params.backend != "stanza"


def check_language(
    texts: Iterable[str], params: ParserParams, min_bytes: int = MIN_TEXT_BYTES
) -> None:
    """Raise if the parser is English and `texts`, taken together, are in another language."""
    language = detect_foreign_language(texts, min_bytes)
    if language and load_parser(params).language == "en":
        raise AskmillError(
            f"The text is not English (detected: {language}), but the parser {params.model} is. "
            "Set parser.model to a spaCy pipeline such as de_core_news_sm, or parser.backend to "
            "stanza and parser.model to a language code, and train on questions in that language."
        )


def _parse_shard(params: ParserParams, sentences: list[str]) -> list[Parse]:
    with PARSER_LOCK:
        check_language(sentences, params, MIN_SHARD_BYTES)
        return load_parser(params).parse(sentences)


@cache
def load_parser(params: ParserParams) -> Parser:
    if params.backend == "stanza":
        from askmill.text.parsing.stanza_backend import StanzaParser

        return StanzaParser(params.model)
    import_spacy()  # without PyTorch, before the backend imports it
    from askmill.text.parsing.spacy_backend import SpacyParser

    return SpacyParser(params.model)
