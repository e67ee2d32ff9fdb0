"""The `askmill` command."""

import signal
import sys

import click

from askmill.cli import ask, compare, export, project, ratings, score
from askmill.errors import AskmillError
from askmill.io.files import describe_os_error
from askmill.runtime.heap import reduce_garbage_collection, retain_freed_memory

COMMANDS = [
    project.init_project,
    project.switch_profile,
    project.prepare_project,
    ask.ask_questions,
    compare.compare_experiments,
    score.score_predictions,
    export.export_files,
    ratings.export_sheet,
    ratings.print_ratings,
    project.print_tables,
]


@click.group(commands=COMMANDS, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="askmill", message="askmill %(version)s")
def command_group() -> None:
    """Generate questions from passages and facts, and score them."""


def main(arguments: list[str] | None = None) -> None:
    """Run a command. By default `arguments` are the process's own."""
    if arguments is None:
        reduce_garbage_collection()
        retain_freed_memory()
    try:
        command_group(arguments, prog_name="askmill", standalone_mode=False)
    except click.ClickException as error:
        error.show()
        sys.exit(error.exit_code)
    except AskmillError as error:
        sys.exit(str(error))
    except OSError as error:
        sys.exit(describe_os_error(error))
    except click.Abort:
        print("Interrupted.", file=sys.stderr)
        sys.exit(128 + signal.SIGINT)
