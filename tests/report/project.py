"""A finished project for the report to read: a release's tables and models, and invented scores."""

import shutil
from html.parser import HTMLParser

from ruamel.yaml import YAML

from askmill.config.params import load_params, read_yaml
from askmill.io.files import write_json
from askmill.kb import tables as kb
from askmill.project import paths
from askmill.project.report import KB_DATA_STAGES, SQUAD_DATA_STAGES, collect_report_content
from askmill.project.tables import read_table, write_table
from askmill.project.training import write_curve
from askmill.report.page import write_report
from askmill.scoring.breakdowns import BREAKDOWNS
from askmill.squad import tables as squad
from tests.declarations import ROOT

RELEASE = ROOT / "tests/releases/0.3.0"
MARKUP = "</script><img src=x onerror=document.title=1>"


def build_scores(bleu_4, **keys):
    interval = {"bleu_4_low": bleu_4 - 2, "bleu_4_high": bleu_4 + 2}
    sizes = {"run_count": 1, "item_count": 22, "signature": "tok:test"}
    return {"bleu_4": bleu_4, "meteor": None, "rouge_l": 50.0, **interval, **sizes, **keys}


def build_test_keys(role, other, difference, p_value):
    """`role` is `baseline` or `runner_up`."""
    name, p_name = ("gain", "p_value") if role == "baseline" else ("lead", "lead_p_value")
    low, high = (None, None) if p_value is None else (difference - 1, difference + 1)
    interval = {f"bleu_4_{name}_low": low, f"bleu_4_{name}_high": high}
    return {role: other, f"bleu_4_{name}": difference, **interval, p_name: p_value}


def build_pair(protocols, winner, baseline, p_value):
    tests = build_test_keys("baseline", baseline, 4.5, p_value)
    tests |= build_test_keys("runner_up", baseline, 4.5, p_value)
    return {
        baseline: dict.fromkeys(protocols, build_scores(20.0)),
        winner: dict.fromkeys(protocols, build_scores(24.5, **tests)),
    }


def write_kb_scores(p_value):
    systems = build_pair(["restored", "placeholder"], "context_copy", "select", p_value)
    write_json(paths.get_scores_path("kb"), {"test": {"predicate": systems}})


def write_counts(stage, **counts):
    write_json(paths.get_counts_path(stage), {"read": 10, "kept": 10, **counts})


def edit_params(track, **values):
    params = read_yaml(paths.PARAMS)
    params[track] |= values
    YAML().dump(params, paths.PARAMS)


def edit_rows(table, edit_row):
    write_table(table, [edit_row(row) for row in read_table(table)])


def write_outside_system(split):
    """The system `theirs` answers every squad example of `split`."""
    ids = [row["id"] for row in read_table(squad.EXAMPLES) if row["split"] == split]
    rows = [{"system": "theirs", "id": key, "prediction": "Who is Beyoncé?"} for key in ids]
    write_table(squad.OUTSIDE, rows)


def create_project():
    """Fill the working directory. Its systems are `both` and `theirs`, and two of the kb track."""
    shutil.copytree(RELEASE / "tables", paths.TABLES)
    shutil.copytree(RELEASE / "models/squad", paths.MODELS / "squad")
    shutil.copy(ROOT / "profiles/sample.yaml", paths.PARAMS)
    edit_params("squad", variants=["both"], outside={"theirs": "theirs.csv"})
    edit_params("kb", systems=["select", "context_copy"])
    write_outside_system("test")
    protocols = ["per_question", "by_passage_and_answer", "by_sentence"]
    systems = build_pair(protocols, "theirs", "both", 0.001)
    write_json(paths.get_scores_path("squad"), {"test": systems})
    write_kb_scores(p_value=0.4)
    for track in ("squad", "kb"):
        BREAKDOWNS.write(paths.get_breakdown_path(track), [])
    kb_runs = [kb.format_run_name("predicate", 0, name) for name in ("select", "context_copy")]
    for stage in [*SQUAD_DATA_STAGES, *KB_DATA_STAGES, "squad_train@both", "squad_outside"]:
        write_counts(stage)
    for run in kb_runs:
        write_counts(f"kb_train@{run}")
    write_counts("squad_ingest", split={"train": 108, "dev": 14, "test": 22})
    write_counts("kb_ingest", facts={"read": 30, "kept": 10, "reasons": {"repeated": 20}})
    curve = [{"epoch": epoch, "train_loss": 3 / epoch, "dev_loss": 2 / epoch} for epoch in (1, 2)]
    for name in ("squad/both", "kb/transe", f"kb/{kb_runs[1]}"):
        write_curve(name, curve)
    write_curve(f"kb/{kb_runs[0]}", [])


class _SectionParser(HTMLParser):
    def __init__(self):
        super().__init__()
        self.texts, self._section_id = {}, None

    def handle_starttag(self, tag, attributes):
        if tag in ("section", "script"):
            self._section_id = dict(attributes).get("id")
        if tag in ("th", "td"):
            self.handle_data(" ")

    def handle_data(self, data):
        self.texts[self._section_id] = self.texts.get(self._section_id, "") + data


def render_report(params=None):
    """Write the report, and return each section's text by its id."""
    write_report(paths.REPORT, **collect_report_content(params or load_params(paths.PARAMS)))
    parser = _SectionParser()
    parser.feed(paths.REPORT.read_text())
    return {key: " ".join(text.split()) for key, text in parser.texts.items() if key}
