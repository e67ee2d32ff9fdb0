"""Scores as ranked tables, and the verdict on whether the first system's lead is significant."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from askmill.io.tables import Row
from askmill.report.descriptions import PROTOCOLS

SIGNIFICANCE_LEVEL = 0.05

Verdict = Literal["only_system", "untested", "significant", "not_significant"]


@dataclass(frozen=True)
class ScoreTable:
    split: str
    protocol: str
    measured: list[Row]  # the highest BLEU-4 first
    published: list[Row]

    @property
    def leader(self) -> Row:
        return self.measured[0]

    @property
    def baseline(self) -> str | None:
        return next((row["baseline"] for row in self.measured if "baseline" in row), None)

    @property
    def axis_end(self) -> int:
        rows = self.measured + self.published
        highest = max(max(row.get("bleu_4_high") or 0, row["bleu_4"]) for row in rows)
        return min(100, 10 * (int(highest) // 10 + 1))

    @property
    def verdict(self) -> Verdict:
        if "runner_up" not in self.leader:
            return "only_system"
        if (p_value := self.leader["lead_p_value"]) is None:
            return "untested"
        return "significant" if p_value < SIGNIFICANCE_LEVEL else "not_significant"


def get_scored_split(scores: Mapping[str, Row]) -> str | None:
    """`scores` is by split and system. Return None if no system was scored."""
    return next((split for split in ("test", "dev") if scores.get(split)), None)


def build_score_tables(
    scores: Mapping[str, Row], main_protocol: str, published: Mapping[str, Sequence[Row]]
) -> list[ScoreTable]:
    """Return the main table, then the other protocols' tables, then the other split's main table.

    `scores` is by split, system and protocol. `published` is by protocol, and for the test split.
    """
    if (main_split := get_scored_split(scores)) is None:
        return []
    scored_protocols = next(iter(scores[main_split].values()))
    protocols = [name for name in scored_protocols if name in PROTOCOLS and name != main_protocol]
    selections = [(main_split, protocol) for protocol in (main_protocol, *protocols)]
    selections += [(name, main_protocol) for name in scores if name != main_split and scores[name]]
    return [
        ScoreTable(
            split,
            protocol,
            _rank_systems(scores[split], protocol, protocol == main_protocol),
            [*published.get(protocol, [])] if split == "test" else [],
        )
        for split, protocol in selections
    ]


def _rank_systems(systems: Row, protocol: str, includes_model_scores: bool) -> list[Row]:
    """Among equal scores, the system that was tested against a runner-up is first."""
    rows = []
    for name, scores in systems.items():
        model_scores = {
            metric: scores[metric]["f1"]
            for metric in ("answerability", "bertscore")
            if includes_model_scores and metric in scores
        }
        rows.append({"name": name, **scores[protocol], **model_scores})
    return sorted(rows, key=lambda row: ("runner_up" not in row, -row["bleu_4"]))
