"""A project's files as one experiment or revision left them, read from git and DVC's cache."""

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, Any

from askmill.errors import AskmillError
from askmill.project.paths import DVC_YAML, TABLES, get_breakdown_path, get_scores_path
from askmill.project.root import find_project_root

if TYPE_CHECKING:
    import pandas as pd

WORKSPACE = "workspace"


@dataclass(frozen=True)
class Snapshot:
    """`root` is the workspace or, for a revision, a directory that `fetch_file` fills."""

    name: str
    root: Path
    file_system: Any = None

    def has_file(self, path: Path) -> bool:
        if self.file_system is None:
            return (self.root / path).exists()
        if not self.file_system.exists(path.as_posix()):
            return False
        # An output that dvc.yaml declares exists for DVC, even if no run has made it.
        details = self.file_system.info(path.as_posix())
        return "md5" in details or not details.get("dvc_info", {}).get("isout")

    def fetch_file(self, path: Path) -> Path:
        from dvc.exceptions import DvcException

        if not self.has_file(path):
            raise AskmillError(f"{self.name} has no {path}. `dvc repro` or `dvc exp run` makes it.")
        if not (local_path := self.root / path).exists():
            local_path.parent.mkdir(parents=True, exist_ok=True)
            try:
                local_path.write_bytes(self.file_system.read_bytes(path.as_posix()))
            except (FileNotFoundError, DvcException) as error:
                raise AskmillError(
                    f"{path} of {self.name} is in neither DVC's cache nor its remote. Its author "
                    "can share it with `dvc push` or `dvc exp push`."
                ) from error
        return local_path


def _require_project_root() -> Path:
    if not ((root := find_project_root()) / DVC_YAML).exists():
        raise AskmillError(f"{Path.cwd()} is not in a project: no {DVC_YAML} is in it or above it.")
    return root.absolute()


def list_experiments() -> list[str]:
    """Return the names of the experiments that started from the current commit."""
    from dvc.repo import Repo

    with Repo(str(_require_project_root())) as repository:
        return [name for names in repository.experiments.ls().values() for name, _ in names]


@contextmanager
def open_snapshot(name: str) -> Iterator[Snapshot]:
    root = _require_project_root()
    if name == WORKSPACE:
        yield Snapshot(name, root)
        return
    from dvc.exceptions import DvcException  # DVC is slow to import
    from dvc.repo import Repo
    from dvc.scm import resolve_rev

    try:
        with Repo(str(root)) as repository:
            revision = resolve_rev(repository.scm, name)
            # A revision's own config would resolve a remote's relative path inside git's tree.
            config = {section: repository.config[section] for section in ("core", "remote")}
    except DvcException as error:
        known = [WORKSPACE]
        with suppress(DvcException):
            known += list_experiments()
        raise AskmillError(
            f"{name!r} is not an experiment or a git revision ({error}). "
            f"There are: {', '.join(known)}."
        ) from error
    with (
        Repo(str(root), rev=revision, config=config) as repository,
        TemporaryDirectory() as temp_directory,
    ):
        yield Snapshot(name, Path(temp_directory), repository.dvcfs)


def read_table(name: str, experiment: str = WORKSPACE) -> "pd.DataFrame":
    """Read a table, such as `squad/predictions/both` or `breakdowns/squad`, as it was stored."""
    import pandas as pd

    directory, _, track = name.partition("/")
    path = get_breakdown_path(track) if directory == "breakdowns" else TABLES / f"{name}.parquet"
    with open_snapshot(experiment) as snapshot:
        if not snapshot.has_file(path):
            raise AskmillError(
                f"{experiment} has no table {name!r}. `askmill tables` lists the names; outside "
                "systems' questions are in squad/outside and kb/outside."
            )
        return pd.read_parquet(snapshot.fetch_file(path))


def read_scores(track: str, experiment: str = WORKSPACE) -> dict[str, Any]:
    """Read `results/squad.json` or `results/kb.json`."""
    with open_snapshot(experiment) as snapshot:
        return dict(json.loads(snapshot.fetch_file(get_scores_path(track)).read_bytes()))
