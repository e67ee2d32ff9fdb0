"""Models and data for other tools."""

from pathlib import Path

import click

from askmill.cli import PATH
from askmill.export.formats import FORMATS, Source, export_source
from askmill.project.paths import TABLES
from askmill.project.root import find_project_root


@click.command("export")
@click.argument("source")
@click.argument("destination", type=PATH)
@click.option("--format", "format_name", type=click.Choice([*FORMATS]), required=True)
@click.option("--fold", help="A kb fold, such as predicate-0. The default is the first.")
def export_files(source: str, destination: Path, format_name: str, fold: str | None) -> None:
    """Write a model, or a track's data, in another tool's layout.

    SOURCE is a model's directory for --format transformers, and otherwise a track of this project:
    squad or kb. DESTINATION is a new or empty directory.
    """
    tables = find_project_root() / TABLES
    summary = export_source(Source(source, tables, fold), destination, format_name)
    print(f"Wrote {summary} to {destination}.")
