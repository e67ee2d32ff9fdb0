"""Human evaluation: rating sheets out, and filled sheets back."""

import json
from collections.abc import Sequence
from pathlib import Path

import click

from askmill.cli import PATH, TRACK, json_option
from askmill.cli.printing import print_numbers
from askmill.errors import AskmillError
from askmill.project.paths import PARAMS, TABLES
from askmill.project.root import find_project_root


@click.command("sheet")
@click.argument("track", type=TRACK)
@click.argument("output", type=PATH)
@click.option("--count", type=click.IntRange(min=1), default=100, help="Examples for each system.")
@click.option("--seed", default=0)
def export_sheet(track: str, output: Path, count: int, seed: int) -> None:
    """Write a blind, shuffled sample of questions to rate, as .xlsx or .csv."""
    from askmill.config.params import load_params
    from askmill.ratings.sheet import crop_passage, draw_items, get_key_path, write_sheet
    from askmill.report.comparison import compare_kb, compare_squad

    root = find_project_root()
    params = load_params(root / PARAMS)
    if track == "squad":
        squad = compare_squad(root / TABLES, params.squad)
        questions, absent_systems = squad.questions, squad.absent_systems
        shown = {
            key: {
                "passage": crop_passage(row["passage"], row["answer_start"], row["answer_end"]),
                "answer": row["answer"],
            }
            for key, row in squad.examples.items()
        }
    else:
        kb = compare_kb(root / TABLES, params.kb)
        questions, absent_systems = kb.questions, kb.absent_systems
        shown = {
            key: {"fact": f"{row['subject_name']} → {row['predicate']}", "answer": answer}
            for key, row in kb.examples.items()
            if (answer := row["object_name"]) and row["is_subject_named"]
        }
        if unnamed_count := len(kb.examples) - len(shown):
            print(
                f"Left out {unnamed_count:,} of {len(kb.examples):,} facts, whose answer or "
                "subject has no name."
            )
    for system in absent_systems:
        print(f"Left out the system {system}, which has no predictions for the rated split.")
    if not shown:
        raise AskmillError(f"There is nothing to rate: check the {track} params.")
    rows, key_entries = draw_items(shown, questions, count, seed)
    write_sheet(output, track, rows, key_entries)
    print(f"Wrote {len(rows)} questions to {output}. Give each rater a copy.")
    print(f"Keep {get_key_path(output)} from them: it names the systems.")


@click.command("ratings")
@click.argument("key", type=PATH)
@click.argument("sheets", type=PATH, nargs=-1, required=True)
@json_option
def print_ratings(key: Path, sheets: Sequence[Path], as_json: bool) -> None:
    """Print each system's mean ratings and the raters' Spearman agreement.

    KEY is the .key.json that came with the sheet. Each file or tab of SHEETS is one rater.
    """
    from askmill.ratings.agreement import summarise_ratings

    summaries = summarise_ratings(key, sheets)
    if as_json:
        print(json.dumps(summaries))
        return
    for criterion, summary in summaries.items():
        agreement = "undefined" if summary["spearman"] is None else summary["spearman"]
        counts = f"{summary['rated']} rated, {summary['blank']} blank"
        print(f"{criterion}: {counts}, Spearman {agreement}")
        print_numbers(summary["means"], decimals=2)
