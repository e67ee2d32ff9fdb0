"""Clocks that wait for the device."""

import sys
import time
from collections.abc import Callable
from typing import Any, NamedTuple

import torch

STARTUP_STEPS, WARMUP_STEPS = 10, 50


class Timing(NamedTuple):
    seconds: float  # of a call, or of a step after WARMUP_STEPS
    startup_seconds: float | None = None  # of the first STARTUP_STEPS, with any compilation

    def __str__(self) -> str:
        if self.startup_seconds is None:
            return f"{self.seconds:.3g} s"
        return f"{self.seconds * 1000:.1f} ms a step, start-up {self.startup_seconds:.0f} s"


def read_clock() -> float:
    if torch.cuda.is_available():
        torch.cuda.synchronize()
    return time.perf_counter()


def time_call(function: Callable[..., Any], *arguments: Any) -> tuple[Timing, Any]:
    started_at = read_clock()
    result = function(*arguments)
    return Timing(read_clock() - started_at), result


class StepClock:
    def __init__(self, step_count: int) -> None:
        self._step_count, self._times = step_count, {0: read_clock()}

    def record_step(self, step: int) -> None:
        if step in (STARTUP_STEPS, WARMUP_STEPS, self._step_count):
            self._times[step] = read_clock()
            print(f"step {step}", file=sys.stderr, flush=True)

    def get_times(self) -> Timing:
        times, timed_steps = self._times, self._step_count - WARMUP_STEPS
        seconds = times[self._step_count] - times[WARMUP_STEPS]
        return Timing(seconds / timed_steps, times[STARTUP_STEPS] - times[0])
