"""Creating a project: params, dvc.yaml, stage files and notebooks, over the installed library."""

import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from importlib.metadata import version
from pathlib import Path
from string import Template
from typing import Any

from askmill.config.params import read_yaml
from askmill.config.profiles import BASE_PROFILE, apply_profile, write_yaml
from askmill.errors import AskmillError
from askmill.io.files import delete_path, describe_os_error, is_disk_full, list_visible_files
from askmill.project.paths import INPUT, PARAMS, PROFILES
from askmill.squad.readers import read_records

PACKAGE = Path(__file__).parents[1]
# The wheel carries inside the package what a checkout has beside it.
TEMPLATE = PACKAGE / "template" if (PACKAGE / "template").is_dir() else PACKAGE.parents[1]
TEMPLATE_PATHS = """dvc.yaml params.yaml .gitignore .tracks.yaml .dvcignore
.dvc/config .dvc/.gitignore stages profiles notebooks data/sample data/runtimes.yaml""".split()
README_TEMPLATE = Path(__file__).with_name("README.template")
OWN_PROFILE = "own"
SWITCHED_OFF: dict[str, Any] = {
    "squad": {"input": {"train": [], "dev": [], "test": []}, "variants": []},
    "kb": {"input": {"questions": [], "facts": [], "entities": []}, "systems": []},
}
# Above this count, the sample's small batches and many epochs only waste time.
LARGE_QUESTION_COUNT = 2000


def create_project(directory: Path, track: str | None, questions: Path | None) -> None:
    if directory.exists() and any(directory.iterdir()):
        raise AskmillError(f"{directory} is not empty. Name a new directory.")
    if questions and track == "kb":
        raise AskmillError("--questions is for the squad track.")
    if not shutil.which("git"):
        raise AskmillError("git was not found, and DVC needs it.")
    changes = _build_own_profile(track or ("squad" if questions else None), questions)
    try:
        with _roll_back_on_failure(directory):
            _write_project(directory, changes, questions)
            _create_repository(directory)
    except OSError as error:
        raise AskmillError(f"{directory} was not created: {describe_os_error(error)}") from error


@contextmanager
def _roll_back_on_failure(directory: Path) -> Iterator[None]:
    """`directory` is absent or empty. An existing one is kept: it may be the working directory."""
    directory = directory.resolve()
    missing_directories = [path for path in (directory, *directory.parents) if not path.exists()]
    try:
        yield
    except BaseException:
        for path in list(directory.glob("*")):
            delete_path(path)
        for path in missing_directories:
            with suppress(OSError):
                path.rmdir()
        raise


def _write_project(directory: Path, changes: dict[str, Any], questions: Path | None) -> None:
    # Not `shutil.copytree`, which continues after an error and then raises a list of them.
    for destination, source in _list_project_files(questions).items():
        (directory / destination).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, directory / destination)
    fields = {"name": directory.resolve().name, "version": version("askmill")}
    readme = Template(README_TEMPLATE.read_text("utf-8")).substitute(fields)
    (directory / "README.md").write_text(readme, "utf-8")
    (directory / "requirements.txt").write_text(f"askmill=={fields['version']}\n")
    if changes:
        write_yaml(changes, directory / PROFILES / f"{OWN_PROFILE}.yaml")
    profile = OWN_PROFILE if changes else BASE_PROFILE
    apply_profile(profile, directory / PROFILES, directory / PARAMS, force=True)


def _list_project_files(questions: Path | None) -> dict[Path, Path]:
    """Map each relative path in the new project to its source file."""
    sources: dict[Path, Path] = {}
    for source in (TEMPLATE / name for name in TEMPLATE_PATHS):
        files = list_visible_files(source) if source.is_dir() else [source]
        sources |= {file.relative_to(TEMPLATE): file for file in files}
    if questions:
        sources[INPUT / questions.name] = questions
    return sources


def _build_own_profile(track: str | None, questions: Path | None) -> dict[str, Any]:
    changes = {name: off for name, off in SWITCHED_OFF.items() if track not in (name, None)}
    if questions:
        files = {"dir": str(INPUT), "train": [questions.name], "dev": [], "test": []}
        changes["squad"] = {"input": files, "variants": ["both"]}
        if len(read_records(questions)) > LARGE_QUESTION_COUNT:
            reduced = read_yaml(TEMPLATE / PROFILES / "reduced.yaml")
            changes["squad"]["training"] = reduced["squad"]["training"]
    return changes


def _create_repository(directory: Path) -> None:
    """`dvc exp run` needs a commit. The input goes into DVC's cache instead."""

    def run_git(*arguments: str, check: bool = False) -> bool:
        environment = os.environ | {"LC_ALL": "C"}  # `is_disk_full` matches English messages
        result = subprocess.run(
            ["git", *arguments], cwd=directory, env=environment, capture_output=True, text=True
        )
        if result.returncode and (check or is_disk_full(result.stderr)):
            raise OSError(f"git exited with status {result.returncode}: {result.stderr.strip()}")
        return not result.returncode

    run_git("init", check=True)
    if (directory / INPUT).exists():
        _track_input(directory)
    has_identity = run_git("config", "user.name") and run_git("config", "user.email")
    author = (
        [] if has_identity else ["-c", "user.name=Askmill", "-c", "user.email=askmill@localhost"]
    )
    if not (run_git("add", ".") and run_git(*author, "commit", "-m", "Start an Askmill project")):
        print(f"The first commit failed. Commit in {directory} before `dvc exp run`.")


def _track_input(directory: Path) -> None:
    """So that `dvc push` shares the input, and temporary experiments check it out."""
    command = [sys.executable, "-m", "dvc", "add", str(INPUT)]
    result = subprocess.run(command, cwd=directory, capture_output=True, text=True)
    if result.returncode:
        raise OSError(f"dvc add exited with status {result.returncode}: {result.stderr.strip()}")
