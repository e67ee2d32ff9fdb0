"""The names in squad.variants and kb.systems. One that is not built in is the project's own."""

from collections.abc import Iterator
from operator import attrgetter
from pathlib import Path

from askmill.config.params import PROMPTED, Params
from askmill.errors import AskmillError
from askmill.kb.systems.recipes import RECIPES
from askmill.project.text_systems import SYSTEMS_PACKAGE
from askmill.runtime.fingerprints import hash_modules
from askmill.squad.variants import VARIANTS

BUILT_IN_NAMES = {"squad.variants": (*VARIANTS, PROMPTED), "kb.systems": (*RECIPES, PROMPTED)}


def check_system_names(params: Params, project_root: Path) -> None:
    for key, name in _iter_own_names(params):
        problem = f"{key}: {name!r} is not one of {', '.join(BUILT_IN_NAMES[key])}"
        if not name.isidentifier():
            raise AskmillError(f"{problem}. Your own system's name must be a Python identifier.")
        if not (project_root / (path := Path(SYSTEMS_PACKAGE, f"{name}.py"))).is_file():
            raise AskmillError(
                f"{problem}, and {path} does not exist. A temporary or queued experiment sees a "
                "new file only after `git add`."
            )


def hash_own_systems(params: Params, project_root: Path) -> dict[str, str]:
    """Map the modules of the project's own systems, and those that they import, to digests."""
    modules = [f"{SYSTEMS_PACKAGE}.{name}" for _, name in _iter_own_names(params)]
    return hash_modules(modules, project_root)


def _iter_own_names(params: Params) -> Iterator[tuple[str, str]]:
    for key, built_in_names in BUILT_IN_NAMES.items():
        yield from ((key, name) for name in attrgetter(key)(params) if name not in built_in_names)
