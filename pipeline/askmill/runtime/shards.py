"""Running one function over many shards, with results in order."""

import pickle
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future
from itertools import chain, count, islice
from pathlib import Path
from typing import Any

import pyarrow as pa

from askmill.errors import AskmillError
from askmill.io.files import write_atomically
from askmill.io.mapper import Result, Shard
from askmill.runtime.executors import open_executor


class ResumableMap:
    """A mapper that uses the executor, and keeps each result in `directory` for a later run.

    Only a few shards are in flight at once, so memory stays flat.
    """

    def __init__(self, directory: Path, is_parallel: bool = True) -> None:
        self._directory, self._is_parallel = directory, is_parallel
        self._call_indices = count()

    def __call__(
        self, function: Callable[[Shard], Result], shards: Iterable[Shard], /
    ) -> Iterator[Result]:
        directory, remaining = self._directory / f"shards-{next(self._call_indices)}", iter(shards)
        if directory.exists():
            print(f"Resuming after {len([*directory.glob('[0-9]*')])} shards in {directory}")
        first_shards = list(islice(remaining, 2))
        pending: deque[tuple[Path, Future[Result] | None]] = deque()
        with open_executor(self._is_parallel and len(first_shards) > 1) as (
            executor,
            count_workers,
        ):
            for index, shard in enumerate(chain(first_shards, remaining)):
                file = directory / str(index)
                pending.append((file, None if file.exists() else executor.submit(function, shard)))
                while len(pending) > 2 * count_workers():
                    yield _collect_result(*pending.popleft())
            while pending:
                yield _collect_result(*pending.popleft())


def _collect_result(file: Path, future: Future[Any] | None) -> Any:
    if future is None:
        with pa.input_stream(file, "zstd") as stream:
            return pickle.loads(stream.read())
    try:
        result = future.result()
    except BrokenExecutor as error:
        raise AskmillError(
            "A worker died, most likely for lack of memory. Lower ASKMILL_WORKERS and run again; "
            "the finished shards are kept."
        ) from error
    with write_atomically(file) as temp_path, pa.output_stream(temp_path, "zstd") as stream:
        stream.write(pickle.dumps(result))
    return result
