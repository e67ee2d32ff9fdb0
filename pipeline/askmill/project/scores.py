"""Writing a track's scores, and the record of whether Java, which METEOR needs, is missing."""

from collections.abc import Iterable, Mapping
from typing import Any

from askmill.io.files import write_atomically, write_json
from askmill.io.tables import Row
from askmill.project.paths import (
    REPORT,
    RUNTIMES,
    get_breakdown_path,
    get_headline_path,
    get_scores_path,
)
from askmill.runtime.counts import Counts
from askmill.runtime.fingerprints import hash_file
from askmill.scoring.breakdowns import BREAKDOWNS, BreakdownRow
from askmill.scoring.java import is_java_available

RUNTIMES_HEADER = "# Written by stages/find_java.py.\n"


def write_scores(
    track: str,
    scores: Mapping[Any, Row],
    own_scores: Mapping[Any, Mapping[Any, Row]],
    breakdowns: Iterable[BreakdownRow],
    prediction_count: int,
) -> Counts:
    """`own_scores` is the main protocol, by split and own system. The stale report is deleted."""
    REPORT.unlink(missing_ok=True)
    write_json(path := get_scores_path(track), scores)
    write_json(get_headline_path(track), _build_headline(track, own_scores))
    BREAKDOWNS.write(get_breakdown_path(track), breakdowns)
    # The report depends on the counts, as it cannot depend on the scores of a track that is off.
    return Counts(prediction_count, prediction_count, notes={"scores_digest": hash_file(path)})


def _build_headline(track: str, scores: Mapping[str, Mapping[str, Row]]) -> Row:
    """DVC shows one column for each key, so only the best system is a metric."""
    split = "test" if "test" in scores else "dev"
    bleu_4 = {name: row["bleu_4"] for name, row in scores[split].items()}
    if not bleu_4:
        return {}
    best = max(bleu_4, key=bleu_4.__getitem__)
    return {track: {"best": best, f"{split}_bleu_4": bleu_4[best]}}


def record_java_status() -> None:
    content = f"{RUNTIMES_HEADER}missing_runtimes: {'[]' if is_java_available() else '[java]'}\n"
    if not RUNTIMES.exists() or RUNTIMES.read_text() != content:
        with write_atomically(RUNTIMES) as temp_path:
            temp_path.write_text(content)
