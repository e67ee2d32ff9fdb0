"""What the baselines share: each retrieves a training question (second paper, section 5.2)."""

from pathlib import Path
from typing import Annotated, Any, TypedDict

import numpy as np
from numpy.typing import NDArray

from askmill.io.files import write_atomically
from askmill.io.tables import Table
from askmill.kb.systems.interface import Run, TrainingResult
from askmill.kb.tables import FoldExample, Object, Predicate, QuestionId, Subject
from askmill.kb.words import OBJECT, SUBJECT
from askmill.runtime.counts import Counts


class MemoryRow(TypedDict):
    id: QuestionId
    subject: Subject
    predicate: Predicate
    object: Object
    object_type: Annotated[str, "The object's type context"]
    template: Annotated[str, "The question's tokens, with the baseline's placeholders"]


MEMORY = Table("memory", "A training question that a baseline may retrieve", MemoryRow, key=("id",))
MEMORY_FILE = "memory.parquet"
QUERIES_PER_BATCH = 512


def save_memory(
    run: Run, train: list[FoldExample], dev: list[FoldExample], checkpoint: Path
) -> TrainingResult:
    """The `train_model` of every baseline."""
    rows = (
        MemoryRow(
            id=row["id"],
            subject=row["subject"],
            predicate=row["predicate"],
            object=row["object"],
            object_type=row["object_type"],
            template=" ".join(run.recipe.tokenize_question(row)),
        )
        for row in train
    )
    with write_atomically(run.model_directory) as temp_directory:
        return TrainingResult(Counts(len(train), MEMORY.write(temp_directory / MEMORY_FILE, rows)))


def read_memory(run: Run) -> list[MemoryRow]:
    return MEMORY.read(run.model_directory / MEMORY_FILE)


def build_query(run: Run, example: FoldExample) -> tuple[str, ...]:
    """Return the tokens of the example's contexts, without placeholders."""
    tokens = (token for context in run.recipe.tokenize_contexts(example) for token in context)
    return tuple(token for token in tokens if token not in (SUBJECT, OBJECT))


def find_nearest_indices(queries: NDArray[Any], candidates: NDArray[Any]) -> list[int]:
    """Return the index of each query's nearest candidate by cosine similarity."""
    queries, candidates = _normalize_rows(queries), _normalize_rows(candidates)
    indices: list[int] = []
    for start in range(0, len(queries), QUERIES_PER_BATCH):
        indices += (queries[start : start + QUERIES_PER_BATCH] @ candidates.T).argmax(1).tolist()
    return indices


def _normalize_rows(vectors: NDArray[Any]) -> NDArray[Any]:
    return np.asarray(vectors / np.linalg.norm(vectors, axis=1, keepdims=True).clip(1e-12))
