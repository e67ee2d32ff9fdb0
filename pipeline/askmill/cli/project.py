"""Making and setting up a project."""

from pathlib import Path

import click

from askmill.cli import PATH, TRACK
from askmill.errors import AskmillError
from askmill.project.paths import PARAMS, PROFILES


@click.command("init")
@click.argument("directory", type=PATH)
@click.option("--track", type=TRACK, help="Switch the other track off.")
@click.option(
    "--questions", type=PATH, help="Train the squad track on a copy of this file, such as a CSV."
)
def init_project(directory: Path, track: str | None, questions: Path | None) -> None:
    """Create a DVC project in a new or empty DIRECTORY."""
    from askmill.project.scaffold import create_project

    create_project(directory, track, questions)
    try:
        _install_models(directory / PARAMS)
    except AskmillError as error:
        advice = f"The project is complete. Run `askmill prepare` in {directory} to retry."
        raise AskmillError(f"{error}\n{advice}") from error
    print(f"Ready. Go into {directory}, and run: dvc repro")


@click.command("profile")
@click.argument("name")
@click.option("--force", is_flag=True, help=f"Discard your edits to {PARAMS}.")
def switch_profile(name: str, force: bool) -> None:
    """Write the values of profiles/NAME.yaml into params.yaml."""
    from askmill.config.profiles import apply_profile

    apply_profile(name, PROFILES, PARAMS, force)
    print(f"{PARAMS} now holds the {name} profile.")
    _announce_downloads()


@click.command("prepare")
def prepare_project() -> None:
    """Check params.yaml, install a missing spaCy model, and say what will be downloaded."""
    _install_models(PARAMS)
    _announce_downloads()


def _install_models(params_file: Path) -> None:
    from askmill.config.params import load_params
    from askmill.project.system_names import check_system_names
    from askmill.text.spacy_models import ensure_spacy_model

    params = load_params(params_file)
    check_system_names(params, params_file.parent)
    if params.parser.backend == "spacy":
        ensure_spacy_model(params.parser.model)
    if params.kb.word_vectors.spacy_model:
        ensure_spacy_model(params.kb.word_vectors.spacy_model)


def _announce_downloads() -> None:
    from askmill.config.params import load_params

    downloads = load_params(PARAMS).downloads.values()
    sizes = [download.megabytes for download in downloads if not download.folder.exists()]
    if sizes:
        megabytes, unknown_count = sum(filter(None, sizes)), sizes.count(None)
        size = f"{megabytes / 1000:.1f} GB" if megabytes >= 1000 else f"{megabytes:.0f} MB"
        caveat = f", not counting {unknown_count} of unknown size" if unknown_count else ""
        print(f"`dvc repro` will fetch {len(sizes)} files: about {size}{caveat}.")


@click.command("tables")
def print_tables() -> None:
    """Print the data dictionary, as Markdown."""
    from askmill.project.dictionary import render_data_dictionary

    print(render_data_dictionary(), end="")
