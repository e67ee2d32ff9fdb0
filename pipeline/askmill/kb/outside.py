"""Outside systems' predictions, assigned to the folds that score them."""

from collections.abc import Iterator, Mapping
from pathlib import Path

from askmill.kb.predictions import build_text_prediction
from askmill.kb.tables import FoldRow, KbExampleRow, KbOutsideRow
from askmill.runtime.counts import Counts
from askmill.scoring.outside import KnownRows, join_outside_file


def iter_outside_rows(
    files: Mapping[str, Path],
    examples: Mapping[str, KbExampleRow],
    source_ids: Mapping[str, str],
    scored: list[FoldRow],
    counts: Counts,
) -> Iterator[KbOutsideRow]:
    """`scored` has the rows of the trained folds that are in a scored split."""
    scored_ids: dict[str, set[str]] = {}
    for row in scored:
        scored_ids.setdefault(row["split"], set()).add(row["id"])
    known = KnownRows({key: source_ids.get(key) for key in examples}, scored_ids)
    for system, path in files.items():
        texts = join_outside_file(path, known, counts)
        covered_splits = {split for split, ids in scored_ids.items() if ids <= texts.keys()}
        for row in scored:
            if (split := row["split"]) in covered_splits:
                prediction = build_text_prediction(examples[row["id"]], split, texts[row["id"]])
                yield {**prediction, "system": system, "setup": row["setup"], "fold": row["fold"]}
