"""The sections below the scores."""

import re
from typing import get_args

import pytest

from askmill.config.params import Variant, load_params
from askmill.io.files import write_json
from askmill.kb import tables as kb
from askmill.project import paths
from askmill.project.report_example import VARIANT_PREFERENCE
from askmill.project.tables import get_table_path, read_table, write_table
from askmill.project.training import write_curve
from askmill.report.curves import build_curve_charts
from askmill.report.descriptions import SQUAD_SYSTEMS
from askmill.report.evidence import read_contexts_with_evidence
from askmill.report.stages import REASONS
from askmill.squad import tables as squad
from tests import tiny
from tests.declarations import ROOT
from tests.report.project import build_scores, edit_rows, render_report, write_counts

BIRTH = "people.person.place_of_birth"


def read_mentions(predicate):
    [row] = [r for r in read_contexts_with_evidence(paths.TABLES) if r["predicate"] == predicate]
    segments = row["evidence"][0]["segments"]
    return {name: segment["text"] for segment in segments for name in segment["spans"]}


def test_evidence_marks_the_subject_and_the_object(project):
    write_table(kb.PATTERNS, read_table(kb.PATTERNS)[:1])
    assert read_mentions(BIRTH) == {"subject": "Marie Curie", "object": "Warsaw"}
    render_report()
    expected = '<span class="subject">Marie Curie</span> was born in <mark class="object">Warsaw<'
    assert expected in paths.REPORT.read_text()


def test_evidence_from_the_inverse_predicate_has_its_mentions_swapped(project):
    [pattern, *_] = read_table(kb.PATTERNS)
    inverse = {"predicate": "place.natives", "pattern": "[O] born in [S]"}
    write_table(kb.PATTERNS, [pattern | inverse])
    [context, *_] = read_table(kb.PREDICATE_CONTEXTS)
    write_table(kb.PREDICATE_CONTEXTS, [context | inverse | {"context": inverse["pattern"]}])
    assert read_mentions("place.natives") == {"subject": "Warsaw", "object": "Marie Curie"}


def test_evidence_says_how_many_sentences_it_shows(project):
    [context] = [row for row in read_table(kb.PREDICATE_CONTEXTS) if row["predicate"] == BIRTH]
    write_table(kb.PREDICATE_CONTEXTS, [context | {"support": 153}])
    sentences = {
        row["sentence"]
        for row in read_table(kb.PATTERNS)
        if (row["predicate"], row["pattern"]) == (BIRTH, context["context"])
    }
    text = render_report()["contexts"]
    assert f"153 facts: show 3 of {len(sentences)} sentences" in text
    assert sum(sentence in text for sentence in sentences) == 3


@pytest.mark.parametrize(
    ("variant", "expected"),
    [
        ("base", []),
        ("localness", ["Learned Gaussian"]),
        ("mask", ["Dependency arcs", "Mask"]),
        ("both", ["Dependency arcs", "Mask", "Learned Gaussian"]),
    ],
)
def test_the_worked_example_shows_only_the_models_modules(project, monkeypatch, variant, expected):
    model = tiny.build_model("t5", variant)
    monkeypatch.setattr("askmill.nn.seq2seq.storage.load_question_model", lambda _: model)
    [tensors] = tiny.build_rows(2)[1:]
    edit_rows(squad.TENSORS, lambda row: row | tensors)
    text = render_report()["anatomy"]
    assert re.findall("Dependency arcs|Mask|Learned Gaussian", text) == expected
    assert "The input tokens" in text


def test_a_system_with_no_model_and_no_curve_is_reported(project):
    rows = squad.PREDICTIONS.read(get_table_path(squad.PREDICTIONS, "both"))
    write_table(squad.PREDICTIONS, rows, "mine")
    write_counts("squad_train@mine")
    write_curve("squad/mine", [])
    write_json(
        paths.get_scores_path("squad"), {"test": {"mine": {"per_question": build_scores(9)}}}
    )
    params = load_params(paths.PARAMS)
    squad_params = params.squad.model_copy(update={"variants": ["mine"], "outside": {}})
    sections = render_report(params.model_copy(update={"squad": squad_params}))
    assert "in systems/mine.py" in sections["summary"]
    assert "anatomy" not in sections
    assert "passages" not in sections["curves"]


def test_every_neural_variant_has_a_description_and_can_be_the_worked_example():
    assert set(VARIANT_PREFERENCE) == set(get_args(Variant)) == SQUAD_SYSTEMS.keys()


def test_a_kb_answer_without_a_name_is_said_to_be_unnamed(project):
    edit_rows(kb.EXAMPLES, lambda row: row | {"object": "m.06zkrgw", "object_name": None})
    text = render_report()["questions-kb"]
    assert text.count("unnamed entity m.06zkrgw") == text.count("m.06zkrgw") == 96


def test_stage_counts_have_units_reasons_and_fallbacks(project):
    write_counts("kb_align", read=500, kept=200, reasons={"no_fact": 300})
    write_counts("kb_contexts", read=1837, kept=1837, source={"wikipedia": 353, "label": 1484})
    write_counts("squad_outside", kept=4, reasons={"not_in_scored_split": 5, "new_reason": 1})
    text = render_report()["stages"]
    assert "200 of 500 sentences 300 left out, no fact. The sentence does not mention" in text
    assert "1,837 of 1,837 predicates 1,484 with a fallback. No phrase was mined" in text
    assert "10 of 30 facts 20 left out, repeated." in text
    assert "5 left out, not in scored split. The prediction is for" in text
    assert "1 left out, new reason." in text


def test_every_reject_reason_that_is_counted_by_name_is_explained():
    sources = [*(ROOT / "pipeline").rglob("*.py"), *(ROOT / "stages").glob("*.py")]
    code = "".join(path.read_text() for path in sources)
    reasons = set(re.findall(r'rejected\["(\w+)"\]', code))
    assert "no_path" in reasons
    assert reasons <= REASONS.keys()


def build_curve(*losses, **keys):
    return [{"epoch": epoch, "dev_loss": loss, **keys} for epoch, loss in enumerate(losses, 1)]


def test_curves_share_axes_that_start_at_zero():
    curves = {"flat": build_curve("2.01", "2.0"), "long": build_curve("3.7", "3", "2", "1")}
    flat, long = build_curve_charts(curves | {"untrained": []})
    assert (flat.max_loss, flat.max_epoch) == (long.max_loss, long.max_epoch) == (4, 4)
    assert flat.lines == [("dev_loss", [(25, 49.8), (50, 50)])]


def test_each_fold_is_a_line_and_a_diverged_loss_is_skipped():
    rows = build_curve("2", "nan", fold=0) + build_curve("4", "1", fold=1)
    [chart] = build_curve_charts({"network": rows})
    assert [len(points) for _, points in chart.lines] == [1, 2]
    assert chart.lowest_losses == {"dev_loss": 1.5}
