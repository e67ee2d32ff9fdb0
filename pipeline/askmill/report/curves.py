"""Training curves as the coordinates of small charts that share their axes."""

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from askmill.io.tables import Row

LOSSES = ("train_loss", "dev_loss")

Point = tuple[float, float]
Line = tuple[str, list[Point]]  # the name of the loss, and its points


@dataclass(frozen=True)
class CurveChart:
    title: str
    max_epoch: float
    max_loss: float
    lines: list[Line]  # in percent of the chart's size, from its top left corner
    lowest_losses: dict[str, float]  # the mean over the runs


def build_curve_charts(curves: Mapping[str, Sequence[Row]]) -> list[CurveChart]:
    """Return a chart for each curve that has points. All have the same axes, which start at zero.

    A curve has a line for each loss and each value of `seed` and `fold`.
    """
    lines = {title: _group_lines(rows) for title, rows in curves.items()}
    points = [point for chart in lines.values() for _, line in chart for point in line]
    max_epoch = max((epoch for epoch, _ in points), default=0) or 1
    max_loss = _round_up(max((loss for _, loss in points), default=0) or 1)

    def scale_point(epoch: float, loss: float) -> Point:
        return round(100 * epoch / max_epoch, 1), round(100 - 100 * loss / max_loss, 1)

    return [
        CurveChart(
            title,
            max_epoch,
            max_loss,
            [(name, [scale_point(*point) for point in line]) for name, line in chart],
            _compute_lowest_losses(chart),
        )
        for title, chart in lines.items()
        if chart
    ]


def _group_lines(rows: Sequence[Row]) -> list[Line]:
    lines: dict[tuple[str, object, object], list[Point]] = defaultdict(list)
    for row in rows:
        for name in LOSSES:
            if row.get(name) and math.isfinite(loss := float(row[name])):
                lines[name, row.get("seed"), row.get("fold")].append((float(row["epoch"]), loss))
    return [(name, line) for (name, *_), line in lines.items()]


def _compute_lowest_losses(lines: list[Line]) -> dict[str, float]:
    minima = defaultdict(list)
    for name, line in lines:
        minima[name].append(min(loss for _, loss in line))
    return {name: sum(values) / len(values) for name, values in minima.items()}


def _round_up(value: float) -> float:
    """Round a positive value up to one significant digit."""
    step = 10.0 ** math.floor(math.log10(value))
    return math.ceil(value / step) * step
