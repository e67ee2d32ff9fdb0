"""Scoring a user's files."""

import json
import sys
from collections.abc import Callable
from pathlib import Path

import click

from askmill.cli import PATH, json_option
from askmill.cli.printing import print_numbers


@click.command("score")
@click.argument("predictions", type=PATH)
@click.argument("references", type=PATH)
@click.option(
    "--group-by",
    type=PATH,
    help="Equal lines of this file form one item: its first prediction against all its references.",
)
@click.option("--tokenized", is_flag=True, help="Take the text as it is, split at spaces.")
@click.option(
    "--protocol",
    type=click.Choice(["restored", "placeholder"]),
    help="Score as the kb track does: with the subject's name, or with [S] instead.",
)
@click.option("--id-column", "id", help="A table's id column.")
@click.option("--prediction-column", "prediction", help="A table's prediction column.")
@click.option("--reference-column", "reference", help="A table's reference column.")
@json_option
def score_predictions(
    predictions: Path,
    references: Path,
    group_by: Path | None,
    tokenized: bool,
    protocol: str | None,
    as_json: bool,
    **column_names: str | None,
) -> None:
    """Score predictions against references: BLEU, METEOR 1.5 and ROUGE-L.

    Each file has one question a line, or is a table. Two tables with ids are joined by id.
    """
    if tokenized and protocol:
        raise click.UsageError("Give --tokenized or --protocol, not both.")
    from askmill.io.sheets import normalize_column_name
    from askmill.kb.evaluation import METHOD, PROTOCOLS
    from askmill.scoring.metrics import score_items
    from askmill.scoring.signatures import build_signature
    from askmill.scoring.text_files import ColumnNames, read_items
    from askmill.scoring.tokens import TOKENIZER_NAME, tokenize_question

    tokenizer: Callable[[str], str] = str if tokenized else tokenize_question
    tokenizer_name = "none" if tokenized else TOKENIZER_NAME
    if protocol:
        tokenizer, tokenizer_name = PROTOCOLS[protocol].tokenize, METHOD.tokenizer
    names = ColumnNames()
    if protocol == "placeholder":  # a table of the kb track has both forms
        names = names._replace(
            prediction=[PROTOCOLS["placeholder"].prediction_column, *names.prediction],
            reference=[PROTOCOLS["placeholder"].reference_column, *names.reference],
        )
    for column, name in column_names.items():
        if name:
            fallbacks = names.id if column == "id" else ()  # the other file may use a known name
            names = names._replace(**{column: [normalize_column_name(name), *fallbacks]})
    items = read_items(predictions, references, group_by, tokenizer, names)
    scores = score_items(items, reuses_meteor=False)
    grouping = "grouped" if any(len(item.references) > 1 for item in items) else "per_question"
    signature = build_signature(protocol or grouping, tokenizer_name, [items])
    if as_json:
        print(json.dumps({**scores, "signature": signature}))
    else:
        print_numbers(scores, decimals=3)
        print(signature, file=sys.stderr)
