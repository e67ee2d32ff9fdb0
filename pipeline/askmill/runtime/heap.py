"""Process-wide memory settings. Only Askmill's own processes apply them, never the library."""

import atexit
import ctypes
import gc
import platform
from collections.abc import Iterable, Iterator
from typing import TypeVar

M_TRIM_THRESHOLD, M_MMAP_MAX = -1, -4  # from glibc's malloc.h
BATCHES_BETWEEN_TRIMS = 8
GC_THRESHOLD = 200_000

Batch = TypeVar("Batch")

_tuned_glibc: ctypes.CDLL | None = None


def reduce_garbage_collection() -> None:
    """Modules and rows are millions of long-lived objects, which the collector would rescan."""
    gc.set_threshold(GC_THRESHOLD)
    atexit.register(gc.freeze)  # or the interpreter scans them all again as it exits


def retain_freed_memory() -> None:
    """Stop glibc from unmapping each large tensor: the page faults cost a fifth of a step."""
    global _tuned_glibc
    if platform.libc_ver()[0] == "glibc":
        _tuned_glibc = ctypes.CDLL(None)
        _tuned_glibc.mallopt(M_MMAP_MAX, 0)
        _tuned_glibc.mallopt(M_TRIM_THRESHOLD, 2**31 - 1)


def trim_heap_between(batches: Iterable[Batch]) -> Iterator[Batch]:
    """Yield the batches, and periodically release what `retain_freed_memory` retained."""
    for index, batch in enumerate(batches):
        if _tuned_glibc and index % BATCHES_BETWEEN_TRIMS == 0:
            _tuned_glibc.malloc_trim(0)
        yield batch
