"""The commands that are not stages. Each imports what it uses only once it runs."""

from pathlib import Path

import click

PATH = click.Path(path_type=Path)
TRACK = click.Choice(["squad", "kb"])

json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
