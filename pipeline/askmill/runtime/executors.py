"""Where shards run: in this process, in one for each core, or on a Dask cluster."""

import gc
import multiprocessing
import os
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import CancelledError, Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager
from functools import cache
from typing import Any

from askmill.errors import AskmillError
from askmill.runtime.fingerprints import hash_library

CONNECT_TIMEOUT_SECONDS, FIRST_WORKER_TIMEOUT_SECONDS = 20, 3600


def read_environment_count(name: str, default: int) -> int:
    value = os.environ.get(name, str(default))
    if not value.isdecimal() or int(value) < 1:
        raise AskmillError(f"{name} must be a positive integer, not {value!r}.")
    return int(value)


def get_worker_count() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    return read_environment_count("ASKMILL_WORKERS", cores or 1)


@contextmanager
def open_executor(is_parallel: bool) -> Iterator[tuple[Executor, Callable[[], int]]]:
    """Yield the executor that the environment selects, and a function that counts its workers."""
    if is_parallel and (address := os.environ.get("ASKMILL_SCHEDULER")):
        with _connect_to_scheduler(address) as client:
            cluster = _CodeCheckingExecutor(client.get_executor(pure=False))
            yield cluster, lambda: max(1, sum(client.nthreads().values()))
    elif not is_parallel or get_worker_count() == 1:
        yield _InlineExecutor(), lambda: 0
    else:
        # A forked child would inherit the locks of Arrow's and PyTorch's threads.
        spawn = multiprocessing.get_context("spawn")
        with ProcessPoolExecutor(
            get_worker_count(), spawn, _start_worker, gc.get_threshold()
        ) as pool:
            yield pool, get_worker_count


class _InlineExecutor(Executor):
    def submit(self, function: Any, /, *arguments: Any, **_: Any) -> Future[Any]:
        future: Future[Any] = Future()
        future.set_result(function(*arguments))
        return future


def _start_worker(*collection_thresholds: int) -> None:
    gc.set_threshold(*collection_thresholds)
    os.environ["OMP_NUM_THREADS"] = "1"
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    """Otherwise the workers of a killed stage would block indefinitely."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


@contextmanager
def _connect_to_scheduler(address: str) -> Iterator[Any]:
    try:
        from distributed import Client, KilledWorker
    except ImportError as error:
        raise AskmillError("ASKMILL_SCHEDULER needs Dask: pip install distributed") from error
    try:
        client = Client(address, timeout=CONNECT_TIMEOUT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise AskmillError(f"ASKMILL_SCHEDULER={address} cannot be reached: {error}") from error
    try:
        with client:
            client.wait_for_workers(1, FIRST_WORKER_TIMEOUT_SECONDS)
            yield client
    except (KilledWorker, CancelledError) as error:
        raise AskmillError(
            f"The cluster lost its scheduler, or several workers on one shard: {error}. Check "
            "the workers' memory and run again; the finished shards are kept."
        ) from error


class _CodeCheckingExecutor(Executor):
    """Rejects workers started before a code edit, whose results would be cached as current."""

    def __init__(self, cluster: Executor) -> None:
        self._cluster = cluster

    def submit(self, function: Any, /, *arguments: Any, **_: Any) -> Future[Any]:
        return self._cluster.submit(_run_if_same_code, _hash_library_once(), function, *arguments)


def _run_if_same_code(expected_digest: str, function: Any, *arguments: Any) -> Any:
    if _hash_library_once() != expected_digest:
        raise AskmillError("A Dask worker's code differs from this stage's. Restart the workers.")
    return function(*arguments)


# A process keeps the code that it imported, whatever is edited later.
_hash_library_once = cache(hash_library)
