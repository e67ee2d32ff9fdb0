"""What every system's module implements, and what it is called with."""

from collections.abc import Sequence
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import NamedTuple, Protocol, cast

from askmill.config.params import Kb
from askmill.io.tables import Row
from askmill.kb.systems.recipes import RECIPES, Recipe
from askmill.kb.tables import FoldExample
from askmill.runtime.counts import Counts


@dataclass(frozen=True)
class Run:
    """One system on one fold of one setup. `params` may hold only the keys of its `Method`."""

    system: str
    setup: str
    params: Kb
    model_directory: Path
    transe_directory: Path

    @property
    def recipe(self) -> Recipe:
        return RECIPES[self.system]


class TrainingResult(NamedTuple):
    counts: Counts
    curve: Sequence[Row] = ()


class System(Protocol):
    def train_model(
        self, run: Run, train: list[FoldExample], dev: list[FoldExample], checkpoint: Path
    ) -> TrainingResult:
        """Write `run.model_directory`. A killed run may resume from the file `checkpoint`."""

    def generate_outputs(self, run: Run, examples: list[FoldExample]) -> list[list[str]]:
        """Return each example's question as tokens, with placeholders and copy tokens."""


def import_system(name: str) -> System:
    """Import only this system's module, as the baselines start faster without PyTorch."""
    return cast(System, import_module(RECIPES[name].method.module))
