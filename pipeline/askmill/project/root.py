"""Finding the project that a command runs in."""

from pathlib import Path

from askmill.project.paths import DVC_YAML


def find_project_root() -> Path:
    """Return the nearest directory with a dvc.yaml, or the working directory if there is none."""
    directories = (Path(), *Path.cwd().parents)
    return next((path for path in directories if (path / DVC_YAML).exists()), Path())
