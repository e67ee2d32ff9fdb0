"""Several systems' scores on the same rows: with paired tests."""

from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

from tqdm import tqdm

from askmill.scoring.metrics import score_items
from askmill.scoring.signatures import build_signature
from askmill.scoring.significance import (
    Run,
    compute_interval,
    estimate_bleu_4,
    run_paired_test,
    summarise_runs,
)

GAIN_KEYS = ("bleu_4_gain", "bleu_4_gain_low", "bleu_4_gain_high", "p_value")
LEAD_KEYS = ("bleu_4_lead", "bleu_4_lead_low", "bleu_4_lead_high", "lead_p_value")

SystemRuns = Mapping[str, list[Run]]
Results = dict[str, dict[str, Any]]  # by system


class Method(NamedTuple):
    """How a track scores, whatever the protocol."""

    tokenizer: str
    default_baseline: str
    are_runs_folds: bool
    language: str = "en"

    def select_baseline(self, systems: Collection[str]) -> str:
        return self.default_baseline if self.default_baseline in systems else next(iter(systems))


def score_systems(systems: SystemRuns, protocol: str, method: Method) -> Results:
    estimates = {name: estimate_bleu_4(runs) for name, runs in systems.items()}
    is_english = method.language == "en"
    reason = f"METEOR's stemmer and synonyms are for English, and the parser for {method.language}."
    results: Results = {
        name: {
            **summarise_runs([score_items(run.items, is_english=is_english) for run in runs]),
            **({} if is_english else {"meteor_reason": reason}),
            **compute_interval(estimates[name]),
            "run_count": len(runs),
            "item_count": len({key for run in runs for key in run.ids}),
            "signature": build_signature(protocol, method.tokenizer, (run.items for run in runs)),
        }
        for name, runs in tqdm(systems.items(), f"Scoring {protocol}", disable=None, leave=False)
    }

    def add_test(name: str, other: str, role: str, keys: tuple[str, ...]) -> None:
        test = run_paired_test(estimates[name], estimates[other], method.are_runs_folds)
        results[name] |= {role: other, **dict(zip(keys, test, strict=True))}

    if len(systems) > 1:
        baseline = method.select_baseline(systems)
        for name in systems.keys() - {baseline}:
            add_test(name, baseline, "baseline", GAIN_KEYS)
        best, runner_up, *_ = sorted(systems, key=lambda name: -results[name]["bleu_4"])
        add_test(best, runner_up, "runner_up", LEAD_KEYS)
    return results
