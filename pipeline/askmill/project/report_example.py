"""The report's worked example, from a project's tables and one of its models."""

from collections import defaultdict

from askmill.config.params import Squad
from askmill.io.tables import Row
from askmill.project.paths import get_squad_model_path
from askmill.project.tables import stream_table
from askmill.report.comparison import Comparison
from askmill.squad.tables import KEY_SENTENCES, TENSORS, TRIPLES, SquadExampleRow

# The neural variants, those with the most modules to show first.
VARIANT_PREFERENCE = ("both", "localness", "predicted_centre", "mask", "base")


def build_worked_example(comparison: Comparison[SquadExampleRow], params: Squad) -> Row | None:
    """Return None if no system is a neural variant."""
    variant = next((name for name in VARIANT_PREFERENCE if name in params.variants), None)
    if variant is None:
        return None
    # PyTorch is slow to import, and the other systems do not need it here.
    from askmill.nn.seq2seq.storage import load_question_model
    from askmill.report.anatomy import build_anatomy, select_readable_example

    triples: dict[str, list[Row]] = defaultdict(list)
    for triple in stream_table(TRIPLES):
        triples[triple["id"]].append(triple)
    sentences = (row for row in stream_table(KEY_SENTENCES) if row["id"] in comparison.examples)
    sentence = select_readable_example(sentences, triples)
    example_id = sentence["id"]
    anatomy = build_anatomy(
        load_question_model(get_squad_model_path(variant, params.seeds[0])),
        comparison.examples[example_id],
        sentence,
        triples[example_id],
        next(row for row in stream_table(TENSORS) if row["id"] == example_id),
        is_window_around_sentence=params.context_tokens is not None,
    )
    return {**anatomy, "variant": variant, "prediction": comparison.questions[variant][example_id]}
