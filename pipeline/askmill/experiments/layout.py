"""Comparisons and breakdowns as tables of cells, whatever the output format."""

import json
from collections.abc import Sequence
from typing import Any

from askmill.errors import AskmillError
from askmill.experiments.comparison import ComparedEntry, Comparison
from askmill.experiments.entries import MAIN_PROTOCOLS, METHODS
from askmill.experiments.formats import Layout
from askmill.experiments.snapshots import WORKSPACE, open_snapshot
from askmill.project.paths import get_breakdown_path
from askmill.scoring.breakdowns import BREAKDOWNS, BreakdownRow
from askmill.scoring.significance import PairedTest, compute_interval
from askmill.scoring.systems import GAIN_KEYS

METRIC_HEADINGS = {
    "meteor": "METEOR",
    "rouge_l": "ROUGE-L",
    "answer_f1": "QA F1",
    "bertscore": "BERT",
}


def build_comparison_layout(comparison: Comparison) -> Layout:
    baseline, rows = comparison.baseline, comparison.rows
    records = [_build_record(row, comparison) for row in rows]
    has_experiments = len({row.entry.experiment for row in rows}) > 1
    are_runs_folds = METHODS[baseline.track].are_runs_folds
    unit_name, run_name = ("held-out groups", "folds") if are_runs_folds else ("questions", "seeds")
    metrics = [name for name in METRIC_HEADINGS if any(r[name] is not None for r in records)]
    cells: list[dict[str, str]] = []
    for index, (row, record) in enumerate(zip(rows, records, strict=True)):
        is_first = not index or rows[index - 1].entry.experiment != row.entry.experiment
        labels = {"Experiment": row.entry.experiment, "Params": _format_params(row)}
        labels = {
            name: text * is_first for name, text in labels.items() if has_experiments and text
        }
        deviation = "" if record["bleu_4_sd"] is None else f" ± {record['bleu_4_sd']:.2f}"
        cells.append(
            {
                **labels,
                "System": row.entry.system,
                "BLEU-4": f"{record['bleu_4']:.2f}{deviation}",
                "95% CI": f"{record['bleu_4_low']:.1f}-{record['bleu_4_high']:.1f}",
                **{METRIC_HEADINGS[name]: _format_score(record[name]) for name in metrics},
                "Gain": _format_gain(row),
                "p": "" if not row.test else _format_score(row.test.p_value, decimals=3),
            }
        )
    counts = sorted({record["run_count"] for record in records})
    notes = [
        f"Gain: in BLEU-4 over {baseline.label if has_experiments else baseline.system}. "
        f"p: a two-sided paired test, which covers the choice of {unit_name}"
        + (f", and of {run_name} where there are several." if counts[-1] > 1 else "."),
        *[f"±: the deviation over {' or '.join(str(n) for n in counts if n > 1)} {run_name}."]
        * (counts[-1] > 1),
        *_list_refusals(comparison),
    ]
    signatures = {row.entry.signature: row.entry.experiment for row in reversed(rows)}
    title = _format_title(comparison)
    text_columns = [name for name in ("Experiment", "Params", "System") if name in cells[0]]
    return Layout(
        f"{title}, {records[0]['question_count']:,} questions"
        if not any(row.refusal for row in rows)
        else title,
        cells,
        len(text_columns),
        notes,
        records,
        [f"{name}: " * (len(signatures) > 1) + text for text, name in reversed(signatures.items())],
    )


def _list_refusals(comparison: Comparison) -> list[str]:
    return list(dict.fromkeys(row.refusal for row in comparison.rows if row.refusal))


def _format_title(comparison: Comparison) -> str:
    """A lone experiment has no column, so it is named here."""
    entry, names = comparison.baseline, {row.entry.experiment for row in comparison.rows}
    unseen = f", unseen {entry.setup.replace('_', ' ')}s" if entry.setup else ""
    source = f" in {entry.experiment}" if len(names) == 1 and WORKSPACE not in names else ""
    protocol = MAIN_PROTOCOLS[entry.track]
    return f"{entry.track}{unseen}{source}: {entry.split} split, {protocol} protocol"


def _build_record(row: ComparedEntry, comparison: Comparison) -> dict[str, Any]:
    entry = row.entry
    scores = entry.results[MAIN_PROTOCOLS[entry.track]]
    return {
        **{name: getattr(entry, name) for name in ("track", "setup", "split", "experiment")},
        "system": entry.system,
        "question_count": len({key for run in entry.runs for key in run.ids}),
        "run_count": len(entry.runs),
        **{name: scores.get(name) for name in ("bleu_4", "bleu_4_sd")},
        **compute_interval(entry.estimate),
        **{name: scores.get(name) for name in ("meteor", "meteor_sd", "rouge_l", "rouge_l_sd")},
        "answer_f1": entry.results.get("answerability", {}).get("f1"),
        "bertscore": entry.results.get("bertscore", {}).get("f1"),
        "baseline": comparison.baseline.label,
        **dict(zip(GAIN_KEYS, row.test or [None] * len(PairedTest._fields), strict=True)),
        "refusal": row.refusal,
        "signature": entry.signature,
        **{key: _format_value(value) for key, value in row.params.items()},
    }


def _format_params(row: ComparedEntry) -> str:
    prefix = f"{row.entry.track}."
    return ", ".join(f"{k.removeprefix(prefix)}={_format_value(v)}" for k, v in row.params.items())


def _format_value(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def _format_score(value: float | None, decimals: int = 2) -> str:
    return "-" if value is None else f"{value:.{decimals}f}"


def _format_gain(row: ComparedEntry) -> str:
    if row.test:
        return f"{row.test.gain:+z.2f}"
    return "unpaired" if row.refusal else "baseline"


def build_breakdown_layouts(comparisons: Sequence[Comparison], dimension: str) -> list[Layout]:
    tables = [(comparison, _read_breakdowns(comparison)) for comparison in comparisons]
    dimensions = dict.fromkeys(row["dimension"] for _, rows in tables for _, row in rows)
    if dimension not in dimensions:
        raise AskmillError(f"--by {dimension!r} is not one of {', '.join(dimensions)}.")
    return [
        _build_breakdown_layout(comparison, selected)
        for comparison, rows in tables
        if (selected := [pair for pair in rows if pair[1]["dimension"] == dimension])
    ]


def _read_breakdowns(comparison: Comparison) -> list[tuple[str, BreakdownRow]]:
    """Return each row with its experiment."""
    entry, rows = comparison.baseline, []
    for name in dict.fromkeys(row.entry.experiment for row in comparison.rows):
        with open_snapshot(name) as snapshot:
            stored = BREAKDOWNS.read(snapshot.fetch_file(get_breakdown_path(entry.track)))
        rows += [
            (name, r) for r in stored if (r["setup"], r["split"]) == (entry.setup, entry.split)
        ]
    return rows


def _build_breakdown_layout(comparison: Comparison, rows: list[tuple[str, BreakdownRow]]) -> Layout:
    order = {value: i for i, value in enumerate(dict.fromkeys(row["value"] for _, row in rows))}
    rows = sorted(rows, key=lambda pair: order[pair[1]["value"]])
    has_experiments, dimension = len({name for name, _ in rows}) > 1, rows[0][1]["dimension"]
    cells = [
        {
            "Value": row["value"] * (not index or rows[index - 1][1]["value"] != row["value"]),
            **({"Experiment": name} if has_experiments else {}),
            "System": row["system"],
            "Questions": f"{row['question_count']:,}",
            "BLEU-4": _format_score(row["bleu_4"]),
            "ROUGE-L": _format_score(row["rouge_l"]),
        }
        for index, (name, row) in enumerate(rows)
    ]
    records = [
        {"track": comparison.baseline.track, "experiment": name, **row} for name, row in rows
    ]
    title = f"{_format_title(comparison)}, by {dimension}"
    return Layout(title, cells, 2 + has_experiments, _list_refusals(comparison), records)
