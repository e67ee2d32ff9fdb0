"""Asking questions with a trained model."""

import math
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import click

from askmill.cli import PATH
from askmill.cli.printing import print_questions
from askmill.errors import AskmillError
from askmill.project.paths import TABLES

if TYPE_CHECKING:
    from askmill.asking.facts import FactQuestion
    from askmill.asking.passages import PassageQuestion

ANSWERING_MODEL = "distilbert/distilbert-base-cased-distilled-squad"
TRIPLE = "SUBJECT PREDICATE OBJECT"

Triple = tuple[str, str, str]


@click.command("ask")
@click.argument("model", type=PATH)
@click.option("--passage", "passages", multiple=True, help="A text.")
@click.option("--file", "files", type=PATH, multiple=True, help="A text file.")
@click.option("--fact", "facts", nargs=3, metavar=TRIPLE, multiple=True, help="In plain words.")
@click.option("--ids", nargs=3, metavar=TRIPLE, multiple=True, help="In this project's tables.")
@click.option("--graph", "graphs", type=PATH, multiple=True, help="A Turtle or N-Triples file.")
@click.option("--answer", "answers", multiple=True, help="With none, answers are chosen.")
@click.option(
    "--count",
    type=click.IntRange(min=1),
    help="At most this many questions. The default is 10 for each text with no answer.",
)
@click.option(
    "--check",
    "answering_model",
    is_flag=False,
    flag_value=ANSWERING_MODEL,
    metavar="[MODEL]",
    help="Drop each question to which an answering model gives another answer.",
)
@click.option("--exact", "is_exact", is_flag=True, help="Decode without int8, which is slower.")
@click.option("--output", type=PATH, help="A .jsonl or .parquet file, or .json for SQuAD's layout.")
@click.option("--overwrite", is_flag=True, help="Replace the --output file if it exists.")
def ask_questions(
    model: Path,
    passages: Sequence[str],
    files: Sequence[Path],
    facts: Sequence[Triple],
    ids: Sequence[Triple],
    graphs: Sequence[Path],
    answers: Sequence[str],
    count: int | None,
    answering_model: str | None,
    is_exact: bool,
    output: Path | None,
    overwrite: bool,
) -> None:
    """Generate questions about passages, text files or facts.

    MODEL is a trained model, such as models/squad/both. Give one of --passage, --file, --fact,
    --ids and --graph, as often as you like.
    """
    if sum(map(bool, (passages, files, facts, ids, graphs))) != 1:
        raise click.UsageError("Give exactly one of --passage, --file, --fact, --ids and --graph.")
    is_text = bool(passages or files)
    if not is_text and (answers or answering_model):
        raise click.UsageError("--answer and --check go with --passage or --file.")
    from askmill.asking.output import check_destination, write_questions

    if output:
        check_destination(output, is_text, overwrite)
    rows = (
        _ask_about_texts(model, passages, files, answers, count, answering_model, is_exact)
        if is_text
        else _ask_about_facts(model, facts, ids, graphs, count)
    )
    if not rows:
        raise AskmillError("This input gave no question.")
    if output:
        write_questions(rows, output, overwrite)
        print(f"Wrote {len(rows)} questions to {output}")
    else:
        print_questions(rows)


def _ask_about_texts(
    model: Path,
    passages: Sequence[str],
    files: Sequence[Path],
    answers: Sequence[str],
    total_count: int | None,
    answering_model: str | None,
    is_exact: bool,
) -> list["PassageQuestion"]:
    from askmill.asking.passages import DECODING, DEFAULT_COUNT, PassageAsker
    from askmill.io.files import read_text

    texts = {_escape_path(path): read_text(path) for path in files}
    texts |= {f"passage {number}": text for number, text in enumerate(passages, 1)}
    answers_by_text = _assign_answers(texts, answers, total_count)
    decoding = DECODING.model_copy(update={"mode": "exact"}) if is_exact else DECODING
    asker = PassageAsker(model, answering_model, decoding)
    rows: list[PassageQuestion] = []
    for index, (name, text) in enumerate(texts.items()):
        count, own_answers = DEFAULT_COUNT, answers_by_text[name]
        if total_count:  # shared evenly by the remaining texts
            count = math.ceil((total_count - len(rows)) / (len(texts) - index))
        is_asked = count > 0 and (own_answers or not answers)
        try:
            text_rows = asker.ask(text, own_answers, count) if is_asked else []
        except AskmillError as error:
            raise AskmillError(f"{name}: {error}") from error
        if (dropped_count := len(own_answers) - len(text_rows)) > 0:
            print(f"{name}: the check dropped {dropped_count} of the questions.", file=sys.stderr)
        elif not text_rows and len(texts) > 1:
            print(f"{name} gave no question.", file=sys.stderr)
        rows += [{**row, "file": name} for row in text_rows] if len(files) > 1 else text_rows
    return rows


def _escape_path(path: Path) -> str:
    """A file name need not be UTF-8, but the output must be."""
    return os.fsencode(path).decode(errors="backslashreplace")


def _assign_answers(
    texts: dict[str, str], answers: Sequence[str], count: int | None
) -> dict[str, list[str]]:
    """Give each text the answers that it contains, up to `count` in total."""
    from askmill.passages.answers import locate_answer

    pairs = [
        (name, answer)
        for name, text in texts.items()
        for answer in answers
        if answer.strip() and locate_answer(text, answer, None, "")
    ]
    located = {answer for _, answer in pairs}
    if missing := [answer for answer in answers if answer not in located]:
        raise AskmillError(f"The answer {missing[0]!r} is not in the text.")
    return {name: [answer for owner, answer in pairs[:count] if owner == name] for name in texts}


def _ask_about_facts(
    model: Path,
    worded_facts: Sequence[Triple],
    ids: Sequence[Triple],
    graphs: Sequence[Path],
    count: int | None,
) -> list["FactQuestion"]:
    from askmill.asking.facts import Fact, FactAsker, graph_facts, project_facts

    facts = [Fact(*words) for words in worded_facts]
    facts += [fact for path in graphs for fact in graph_facts(path)]
    facts += project_facts(ids, TABLES) if ids else []
    return FactAsker(model).ask(facts[:count])
