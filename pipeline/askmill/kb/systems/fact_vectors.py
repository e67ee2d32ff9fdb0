"""Trained TransE vectors on disk, and the rows of them that a set of facts needs."""

from collections.abc import Sequence
from pathlib import Path

import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq
import torch
from safetensors import safe_open
from torch import Tensor

from askmill.errors import AskmillError
from askmill.io.tables import Row
from askmill.kb.systems.transe import TransE
from askmill.nn.model_files import WEIGHTS, read_manifest, write_model_directory

KINDS = {"subject": "entities", "predicate": "predicates", "object": "entities"}

Names = dict[str, pa.Array]  # the ids of `entities` and `predicates`, in the order of their vectors


def index_facts(facts: pa.Table) -> tuple[Tensor, Names]:
    entity_ids = pa.chunked_array([*facts["subject"].chunks, *facts["object"].chunks], pa.string())
    names = {"entities": entity_ids.unique(), "predicates": facts["predicate"].unique()}
    return torch.stack(
        [_look_up_indices(facts[part], names[kind]) for part, kind in KINDS.items()], 1
    ), names


def _look_up_indices(ids: pa.ChunkedArray, names: pa.Array | pa.ChunkedArray) -> Tensor:
    indices = pc.index_in(ids, names)
    if indices.null_count:
        raise AskmillError(f"{ids.filter(indices.is_null())[0]} has no TransE vector.")
    return torch.tensor(indices.to_numpy(), dtype=torch.long)


def save_transe(model: TransE, names: Names, directory: Path) -> None:
    with write_model_directory(
        directory, model, {"dimension": model.entities.weight.shape[1]}
    ) as temp_directory:
        for kind, ids in names.items():
            pq.write_table(pa.table({"id": ids}), temp_directory / f"{kind}.parquet")


def load_fact_vectors(directory: Path, facts: Sequence[Row]) -> Tensor:
    """Return a [facts, 3, dimension] tensor of each fact's subject, predicate and object."""
    read_manifest(directory)
    parts = []
    with safe_open(directory / WEIGHTS, "pt") as weights:
        for part, kind in KINDS.items():
            ids = pa.chunked_array([[fact[part] for fact in facts]], pa.string())
            indices = _look_up_indices(ids, pq.read_table(directory / f"{kind}.parquet")["id"])
            parts.append(weights.get_tensor(f"{kind}.weight")[indices])
    return torch.stack(parts, 1)
