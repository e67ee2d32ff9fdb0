"""Parsing with Stanza, whose labels are Universal Dependencies already."""

import json
from pathlib import Path

import stanza

from askmill.errors import AskmillError
from askmill.text.parsing.parse import Parse, Word


class StanzaParser:
    """`model` is a language code for Stanza's hub, or a directory with one language's models."""

    def __init__(self, model: str) -> None:
        directory = Path(model)
        is_local = (directory.parent / "resources.json").is_file() and directory.is_dir()
        self.language = directory.name
        source = {"dir": str(directory.parent), "download_method": None} if is_local else {}
        try:
            self._pipeline = stanza.Pipeline(
                self.language,
                processors="tokenize,pos,lemma,depparse",
                tokenize_no_ssplit=True,
                logging_level="WARN",
                **{"download_method": "reuse_resources", **source},
            )
        except (OSError, ValueError, json.JSONDecodeError) as error:
            raise AskmillError(
                f"Stanza could not load {model}: {error}. Set parser.model to a language code, or "
                "to a language's directory of Stanza resources, such as stanza_resources/en."
            ) from error

    def parse(self, sentences: list[str]) -> list[Parse]:
        # Stanza ends a sentence at a blank line even when told not to split.
        documents = self._pipeline.bulk_process([text.replace("\n", " ") for text in sentences])
        return [
            [_convert_word(word) for sentence in document.sentences for word in sentence.words]
            for document in documents
        ]


def _convert_word(word: stanza.models.common.doc.Word) -> Word:
    # The parts of a contraction, such as French "au", may have no offsets of their own.
    span = word if word.start_char is not None else word.parent
    return Word(span.start_char, span.end_char, word.upos, word.head - 1, word.deprel)
