"""Loading a spaCy model, and installing a missing one."""

import shutil
import subprocess
import sys
import sysconfig
from importlib import import_module
from importlib.metadata import entry_points
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from askmill.errors import AskmillError
from askmill.runtime.imports import hide_modules


def import_spacy() -> Any:
    """Import spaCy without PyTorch, which only its plug-ins use. It saves a worker two seconds."""
    has_plugins = "spacy" not in sys.modules and entry_points(group="spacy_factories")
    with hide_modules(*([] if has_plugins else ["torch"])):
        return import_module("spacy")


def load_spacy(name: str, exclude: list[str]) -> Any:
    spacy = import_spacy()
    try:
        return spacy.load(name, exclude=exclude)
    except OSError as error:
        raise AskmillError(f"The spaCy model {name} is missing. Run: askmill prepare") from error


def ensure_spacy_model(name: str) -> None:
    """Install a missing model with `spacy download` or, if that fails, from conda-forge."""
    if Path(name).is_dir() or (name.isidentifier() and find_spec(name)):
        return
    if not name.isidentifier():
        raise AskmillError(f"{name!r} is neither a directory nor the name of a spaCy model.")
    print(f"Installing the spaCy model {name}")
    download = [sys.executable, "-m", "spacy", "download", name]
    exit_code = subprocess.run(download, capture_output=True, check=False).returncode
    if exit_code and not _install_from_conda_forge(name):
        raise AskmillError(
            f"`python -m spacy download {name}` failed, and neither micromamba nor conda could "
            f"fetch spacy-model-{name} from conda-forge. Install the model, or set parser.model "
            "to a directory that contains it."
        )


def _install_from_conda_forge(name: str) -> bool:
    if not (conda := shutil.which("micromamba") or shutil.which("conda")):
        return False
    with TemporaryDirectory() as temp_directory:
        prefix = Path(temp_directory, "model")
        options = "--yes --quiet --no-deps --override-channels --channel conda-forge".split()
        command = [conda, "create", "--prefix", str(prefix), *options, f"spacy-model-{name}=3.8"]
        subprocess.run(command, check=False)
        dist_infos = list(prefix.rglob(f"{name}-*.dist-info"))
        for dist_info in dist_infos:
            for directory in (dist_info, dist_info.with_name(name)):
                shutil.copytree(
                    directory,
                    Path(sysconfig.get_path("purelib"), directory.name),
                    dirs_exist_ok=True,
                )
    return bool(dist_infos)
