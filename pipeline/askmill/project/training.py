"""What the training stages share: their processes and their curves."""

import csv
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from statistics import fmean

from askmill.io.files import write_atomically
from askmill.io.tables import Row
from askmill.project.paths import get_curve_path
from askmill.runtime.executors import read_environment_count


def launch_training_processes() -> None:
    """Replace this process with a launcher of the stage, if ASKMILL_TRAIN_PROCESSES is over 1."""
    process_count = read_environment_count("ASKMILL_TRAIN_PROCESSES", 1)
    if process_count > 1 and "LOCAL_RANK" not in os.environ:
        launcher = ["torch.distributed.run", f"--nproc-per-node={process_count}"]
        rendezvous = [
            "--rdzv-backend=c10d",
            "--rdzv-endpoint=127.0.0.1:0",
            "--local-addr=127.0.0.1",
        ]
        stage = ["-m", f"stages.{Path(sys.argv[0]).stem}", *sys.argv[1:]]
        os.execv(sys.executable, [sys.executable, "-m", *launcher, *rendezvous, *stage])


def write_curve(name: str, points: Sequence[Row]) -> None:
    """Write a CSV for `dvc plots`. A baseline has no points, and gets only the header."""
    columns = list(points[0]) if points else ["epoch", "dev_loss"]
    with write_atomically(get_curve_path(name)) as temp_path, temp_path.open("w") as file:
        writer = csv.DictWriter(file, columns, lineterminator="\n")
        writer.writeheader()
        writer.writerows(points)


def compute_best_loss(curves: Sequence[Sequence[Row]]) -> float:
    """Return the mean of each curve's lowest dev loss."""
    return round(fmean(min(point["dev_loss"] for point in curve) for curve in curves), 4)
