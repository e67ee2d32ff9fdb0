"""The GPU table. Each measurement has a process of its own, so that none inherits a warm cache."""

import os
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path
from typing import Any

from ..measure import Row
from ..project import Project

FULL_BENCHMARK = {
    "squad.input.train": ["du-train-v1.1.json.gz"],
    "squad.input.dev": ["dev-v1.1.json.gz"],
    "squad.backbone": "google-t5/t5-base",
}
# By batch size: Askmill's steps, enough to capture most of its graphs, and the peer's.
STEP_COUNTS = {32: (1050, 150), 256: (150, 100)}
NETWORK_STEP_COUNT, STOCK_DECODING_BATCH_SIZES = 350, (512, 1024, 2048)


def benchmark_gpu(temp_directory: Path) -> Iterator[Row]:
    from . import decoding, training, transe

    project = Project(temp_directory / "project", FULL_BENCHMARK)
    project.repro("squad_train@base", "kb_examples")
    tables, model = (
        project.directory / "data/processed",
        project.directory / "models/squad/base/seed-0",
    )
    for batch_size, (step_count, peer_step_count) in STEP_COUNTS.items():
        ours = _run_isolated(training.time_askmill, tables, batch_size, step_count)
        for compiles in (False, True):
            arguments = tables, batch_size, peer_step_count, compiles
            theirs = _run_isolated(training.time_stock_trainer, *arguments)
            peer = f"Seq2SeqTrainer, torch_compile={compiles}"
            yield _format_row(f"Training, batches of {batch_size}", peer, ours, theirs)

    ours, questions = _run_isolated(decoding.time_askmill, tables, model)
    for batch_size in STOCK_DECODING_BATCH_SIZES:
        theirs, expected = _run_isolated(decoding.time_stock_generate, tables, model, batch_size)
        equal_count = sum(a == b for a, b in zip(questions, expected, strict=True))
        peer = f"`generate`, batches of {batch_size}: {equal_count:,} equal questions"
        yield _format_row("Beam search", peer, ours, theirs)

    ours, theirs = (_run_isolated(run, tables) for run in (transe.time_askmill, transe.time_pykeen))
    yield _format_row("One TransE epoch", "PyKEEN", ours, theirs)
    ours, theirs = (
        _run_isolated(training.time_network, tables, NETWORK_STEP_COUNT, hides_gpu=hides_gpu)
        for hides_gpu in (False, True)
    )
    yield _format_row("The kb network", "The same on the CPU", ours, theirs)


def _run_isolated(function: Callable[..., Any], *arguments: Any, hides_gpu: bool = False) -> Any:
    with ProcessPoolExecutor(1, get_context("spawn"), _hide_gpu if hides_gpu else None) as pool:
        return pool.submit(function, *arguments).result()


def _hide_gpu() -> None:
    os.environ["CUDA_VISIBLE_DEVICES"] = ""


def _format_row(work: str, peer: str, ours: Any, theirs: Any) -> Row:
    ratio = f"{theirs.seconds / ours.seconds:.2f}x"
    return {"Work": work, "Peer": peer, "Askmill": str(ours), "Theirs": str(theirs), "Speed": ratio}
