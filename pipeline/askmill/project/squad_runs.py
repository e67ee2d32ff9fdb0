"""The rows that a variant trains on and decodes."""

from collections.abc import Sequence
from functools import cache

import pyarrow.compute as pc

from askmill.io.tables import Row
from askmill.passages.rows import TensorRow
from askmill.project.tables import load_arrow_table, stream_table
from askmill.runtime.fingerprints import hash_values
from askmill.squad.tables import EXAMPLES, TENSORS, SquadExampleRow
from askmill.squad.variants import MASKED_VARIANTS


def read_training_rows(variant: str) -> list[TensorRow]:
    return _read_tensors(variant, ["train", "dev"])


def read_decoding_rows(variant: str, splits: Sequence[str]) -> list[Row]:
    """Return each example of `splits`, joined with its tensors."""
    examples = {row["id"]: row for row in stream_table(EXAMPLES) if row["split"] in splits}
    return [{**examples[row["id"]], **row} for row in _read_tensors(variant, splits)]


def read_examples(*splits: str) -> list[SquadExampleRow]:
    """What a text system reads in place of tensors."""
    return [row for row in stream_table(EXAMPLES) if row["split"] in splits]


@cache
def hash_examples(*splits: str) -> str:
    return hash_values(read_examples(*splits))


@cache
def hash_training_rows(variant: str) -> str:
    return hash_values(read_training_rows(variant))


@cache
def hash_decoding_rows(variant: str, *splits: str) -> str:
    return hash_values(read_decoding_rows(variant, splits))


def _read_tensors(variant: str, splits: Sequence[str]) -> list[TensorRow]:
    """Empty the mask for a variant that ignores it, so that its rows survive a change of mask."""
    table = load_arrow_table(TENSORS).filter(pc.field("split").isin(splits))
    rows: list[TensorRow] = table.to_pylist()
    if variant not in MASKED_VARIANTS:
        for row in rows:
            row["mask_rows"], row["mask_columns"] = [], []
    return rows
