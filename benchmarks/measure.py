"""The wall time and peak memory of a command."""

import json
import os
import subprocess
import sys
import time
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any, NamedTuple

import psutil

SECONDS_BETWEEN_SAMPLES = 0.1

Row = dict[str, str]  # of a table, by heading


class Run(NamedTuple):
    seconds: float
    megabytes: int  # resident, summed over the command's processes
    output: str

    def __str__(self) -> str:
        return f"{self.seconds:.1f} s, {self.megabytes:,} MB"

    @property
    def summary(self) -> Any:
        return json.loads(self.output.strip().rpartition("\n")[2])


def format_comparison(work: str, peer: str, ours: Run, theirs: Run, output: str) -> Row:
    """`output` says how the two results compare."""
    times = {"Askmill": str(ours), "Theirs": str(theirs)}
    ratio = f"{theirs.seconds / ours.seconds:.2f}x"
    return {"Work": work, "Peer": peer, **times, "Speed": ratio, "Output": output}


def measure_command(directory: Path, *command: object) -> Run:
    """`dvc`, `python` and the like are this environment's."""
    tools = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    with TemporaryFile("w+") as output, TemporaryFile("w+") as errors:
        started, peak = time.perf_counter(), 0
        process = psutil.Popen(
            [*map(str, command)],
            cwd=directory,
            env=os.environ | {"PATH": tools},
            stdout=output,
            stderr=errors,
        )
        sampled = started
        while process.poll() is None:
            time.sleep(0.005)
            if time.perf_counter() > sampled + SECONDS_BETWEEN_SAMPLES:
                peak, sampled = max(peak, _sum_resident_bytes(process)), time.perf_counter()
        seconds = time.perf_counter() - started
        output.seek(0)
        errors.seek(0)
        if process.returncode:
            print(output.read(), errors.read(), file=sys.stderr)
            raise subprocess.CalledProcessError(process.returncode, process.args)
        return Run(seconds, peak >> 20, output.read())


def _sum_resident_bytes(parent: psutil.Process) -> int:
    total = 0
    with suppress(psutil.NoSuchProcess):
        for process in [parent, *parent.children(recursive=True)]:
            total += process.memory_info().rss
    return total
