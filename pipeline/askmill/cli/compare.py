"""Comparing experiments."""

from collections.abc import Sequence

import click

from askmill.cli import TRACK


@click.command("compare")
@click.argument("names", metavar="[EXPERIMENT]...", nargs=-1)
@click.option("--all", "adds_all", is_flag=True, help="Add every experiment of the current commit.")
@click.option(
    "--baseline", help="SYSTEM, EXPERIMENT or EXPERIMENT:SYSTEM, to test the others against."
)
@click.option("--track", type=TRACK, help="Show only this track.")
@click.option("--split", type=click.Choice(["dev", "test"]), help="Default: test if all have it.")
@click.option("--by", "dimension", help="Group the questions by a column, or by question_word etc.")
@click.option(
    "--format",
    "format_name",
    type=click.Choice(["text", "markdown", "latex", "csv"], case_sensitive=False),
    default="text",
)
def compare_experiments(
    names: Sequence[str],
    adds_all: bool,
    baseline: str | None,
    track: str | None,
    split: str | None,
    dimension: str | None,
    format_name: str,
) -> None:
    """Print scores, the params that differ, and a paired test against a baseline.

    Each EXPERIMENT is a DVC experiment, a git revision or `workspace`, which is the default.
    Nothing is checked out.
    """
    if baseline and dimension:
        raise click.UsageError("Give --baseline or --by, not both: groups are not tested.")
    from askmill.experiments import comparison, layout
    from askmill.experiments.formats import FORMATTERS
    from askmill.experiments.snapshots import WORKSPACE, list_experiments
    from askmill.io.sheets import normalize_column_name

    if adds_all:
        names = [*names, *list_experiments()] if names else comparison.list_all_experiments()
    comparisons = comparison.compare_experiments(names or [WORKSPACE], track, split, baseline)
    if dimension:
        layouts = layout.build_breakdown_layouts(comparisons, normalize_column_name(dimension))
    else:
        layouts = [*map(layout.build_comparison_layout, comparisons)]
    print(FORMATTERS[format_name](layouts))
