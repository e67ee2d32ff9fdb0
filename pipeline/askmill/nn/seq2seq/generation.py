"""Questions from a trained model. transformers is imported only for a model that needs it."""

import json
from collections.abc import Sequence
from pathlib import Path
from threading import Lock
from types import SimpleNamespace
from typing import TYPE_CHECKING, TypeAlias

from tqdm import tqdm

from askmill.config.params import Decoding
from askmill.io.files import read_text
from askmill.io.tables import Row
from askmill.nn.devices import explain_out_of_memory, select_device
from askmill.nn.int8 import supports_int8
from askmill.nn.model_files import WEIGHTS, load_tensors, read_manifest
from askmill.nn.seq2seq.fast_t5.layers import ACTIVATIONS
from askmill.nn.seq2seq.fast_t5.model import FastT5
from askmill.nn.seq2seq.modules import Modules
from askmill.nn.seq2seq.spelling import SpellingRestorer
from askmill.nn.seq2seq.vocabulary import read_vocabulary
from askmill.runtime.heap import trim_heap_between
from askmill.text.parsing.language import get_parser_language

if TYPE_CHECKING:
    from askmill.nn.seq2seq.model import QuestionModel

Generator: TypeAlias = "QuestionModel | FastT5"

INPUT_COLUMNS = ("input_ids", "answer_first", "answer_last", "mask_rows", "mask_columns")

# Decoding puts hooks on a stock model and changes PyTorch's thread count, so threads take turns.
_decoding_lock = Lock()


def load_generator(directory: Path, params: Decoding) -> Generator:
    """The fast T5 if `params`, the model and the processor allow it, and else the stock model."""
    manifest = read_manifest(directory)
    config = SimpleNamespace(**json.loads(read_text(directory / "config.json")))
    is_supported = config.model_type == "t5" and config.dense_act_fn in ACTIVATIONS
    # The fast decoder's common tokens are English ones.
    parser = manifest.get("reads", {}).get("parser", {}).get("model", "en")
    is_fast = params.mode == "fast" and is_supported and get_parser_language(parser) == "en"
    is_fast = is_fast and select_device().type == "cpu" and supports_int8()
    if is_fast and (directory / WEIGHTS).exists():
        tensors = load_tensors(directory / WEIGHTS)
    else:
        from askmill.nn.seq2seq.storage import load_question_model

        model = load_question_model(directory)
        if not is_fast:
            return model
        tensors = model.state_dict()
    vocabulary = read_vocabulary(directory, manifest)
    return FastT5(tensors, config, vocabulary, Modules(**manifest["modules"]))


@explain_out_of_memory("Lower decoding.beams or decoding.max_tokens.")
def generate_questions(model: Generator, rows: Sequence[Row], params: Decoding) -> list[str]:
    """One question a row, with equal inputs decoded once.

    Words copied from a row's `passage`, if it has one, keep their spelling.
    """
    keys = [repr([row[column] for column in INPUT_COLUMNS]) for row in rows]
    distinct_rows = dict(zip(keys, rows, strict=True))
    texts = dict(
        zip(distinct_rows, _decode_rows(model, [*distinct_rows.values()], params), strict=True)
    )
    restorer = SpellingRestorer(model.vocabulary)
    return [
        restorer.restore(
            texts[key],
            row.get("passage", ""),
            (row.get("answer_start", 0), row.get("answer_end", 0)),
        )
        for key, row in zip(keys, rows, strict=True)
    ]


def _decode_rows(model: Generator, rows: Sequence[Row], params: Decoding) -> list[str]:
    if isinstance(model, FastT5):
        batches = model.iter_sequences(rows, params)
    else:
        from askmill.nn.seq2seq.stock_decoding import iter_sequences

        batches = iter_sequences(model, rows, params)
    texts = [""] * len(rows)
    with _decoding_lock, tqdm(None, "Generating", len(rows), disable=None, delay=1) as progress:
        for indices, sequences in trim_heap_between(batches):
            for index, tokens in zip(indices, sequences, strict=True):
                texts[index] = model.vocabulary.decode(tokens)
            progress.update(len(indices))
    return texts
