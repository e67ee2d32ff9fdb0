"""From question files to checked examples in three splits."""

import hashlib
import json
from collections import Counter
from functools import lru_cache

from tqdm import tqdm

from askmill.config.params import SquadInput, SquadSplit
from askmill.errors import AskmillError
from askmill.io.metadata import INPUT_FILE
from askmill.passages.answers import locate_answer
from askmill.squad.readers import create_resolver, read_records
from askmill.squad.records import Record
from askmill.squad.splits import SPLITS, assign_splits, find_leaks, normalize_passage
from askmill.squad.tables import SquadExampleRow, SquadRejectRow

MAX_MISREAD_SHARE = 0.5
# A SQuAD 2.0 file is half unanswerable by design, so those rows do not count as misread.
EXPECTED_REASONS = ("", "unanswerable", "empty_answer")
MAX_TEXT_CHARACTERS = 1_000_000


class InputExample(SquadExampleRow):
    metadata: dict[str, str]


class _InputRow(InputExample, SquadRejectRow):
    """A record during ingestion. It becomes an example if its `reason` stays empty."""

    record: Record


def ingest_questions(
    source: SquadInput, params: SquadSplit
) -> tuple[list[InputExample], list[SquadRejectRow], int]:
    """Return the examples, the rejects and the number of rows read."""
    files = {name: split for split in SPLITS for name in getattr(source, split)}
    if len(files) < sum(len(getattr(source, split)) for split in SPLITS):
        raise AskmillError("squad.input lists one file under two splits.")
    if not files:  # the track is disabled
        return [], [], 0
    resolver = create_resolver(source.columns)
    rows: list[_InputRow] = []
    for name, split in files.items():
        records = read_records(source.dir / name, resolver)
        rows += _check_records(records, name, split)
    resolver.check_overrides_matched()
    examples = [row for row in rows if not row["reason"]]
    assign_splits(examples, source, params)
    for row in _group_by_passage(examples):
        if row["split"] != "train" and row["offset_method"] == "best_mention":
            # The question is the scoring reference, so it must not influence the model's input.
            _set_answer_span(row, None, "")
    for row, reason in find_leaks(examples):
        row["reason"] = reason
    _check_splits(rows, list(files))
    examples = [row for row in rows if not row["reason"]]
    _assign_ids(examples)
    return [*examples], [row for row in rows if row["reason"]], len(rows)


def _check_records(records: list[Record], file: str, split: str) -> list[_InputRow]:
    """Return a row for each record, with its answer's span or a reject reason."""
    rows = [_build_row(record, file, number, split) for number, record in enumerate(records, 1)]
    for row in tqdm(_group_by_passage(rows), file, disable=None):
        if not row["reason"]:
            _set_answer_span(row, row["record"].answer_start, row["question"])
    misread = [row for row in rows if row["reason"] not in EXPECTED_REASONS]
    if len(misread) > max(10, MAX_MISREAD_SHARE * len(rows)):
        summary = f"{file} was probably misread: {len(misread)} of {len(rows)} rows are unusable."
        raise AskmillError("\n".join([summary, *map(_describe_reject, misread[:3])]))
    return rows


def _build_row(record: Record, file: str, row_number: int, split: str) -> _InputRow:
    return {
        "record": record,
        "metadata": record.metadata | {INPUT_FILE: file},
        "file": file,
        "row": row_number,
        "reason": _find_reject_reason(record) or "",
        "source_id": record.source_id,
        "split": split,
        "title": record.title,
        "passage": record.passage,
        "question": record.question.strip(),
        "answer": record.answer,
        # `_set_answer_span` and `_assign_ids` set the rest.
        "answer_start": 0,
        "answer_end": 0,
        "offset_method": "",
        "id": "",
    }


def _group_by_passage(rows: list[_InputRow]) -> list[_InputRow]:
    """Make equal passages adjacent: `locate_answer` caches only its last few passages."""
    return sorted(rows, key=lambda row: hash(row["passage"]))


def _set_answer_span(row: _InputRow, given_start: int | None, question: str) -> None:
    if match := locate_answer(row["passage"], row["record"].answer, given_start, question):
        row["answer_start"], row["answer_end"], row["offset_method"] = match
        row["answer"] = row["passage"][match.start : match.end]
    else:
        row["reason"] = "answer_not_in_passage"


def _find_reject_reason(record: Record) -> str | None:
    if record.impossible:
        return "unanswerable"
    for name in ("passage", "question"):
        if len(vars(record)[name]) > MAX_TEXT_CHARACTERS:
            return f"{name}_too_long"
    for name in ("passage", "question", "answer"):
        if not vars(record)[name] or vars(record)[name].isspace():
            return f"empty_{name}"
    return None


def _describe_reject(row: _InputRow) -> str:
    question, answer = row["question"][:200], row["answer"][:200]
    return f"  question {row['row']}: {row['reason']}: {question!r}, with the answer {answer!r}"


def _check_splits(rows: list[_InputRow], files: list[str]) -> None:
    examples = [row for row in rows if not row["reason"]]
    if empty_splits := [
        split for split in SPLITS if all(row["split"] != split for row in examples)
    ]:
        passages = {normalize_passage(passage) for passage in {row["passage"] for row in examples}}
        rejects = [row for row in rows if row["reason"]]
        reasons = Counter(row["reason"] for row in rejects)
        summary = (
            f"Too few questions for a {empty_splits[0]} split in {', '.join(files)}: "
            f"{len(examples)} usable of {len(rows)} read, on {len(passages)} distinct passage(s). "
            "Train, dev and test each need at least one passage of their own."
        )
        counts = [f"Rejected as {reason}: {count}" for reason, count in reasons.items()]
        raise AskmillError("\n".join([summary, *counts, *map(_describe_reject, rejects[:3])]))


def _assign_ids(examples: list[_InputRow]) -> None:
    """An id is the hash of a JSON list, so it stays the same between releases."""
    encode_passage = lru_cache(maxsize=1)(json.dumps)
    digest_counts: Counter[str] = Counter()
    for row in examples:
        source_id, question = json.dumps(row["source_id"]), json.dumps(row["question"])
        passage = encode_passage(row["passage"])
        content = f"[{source_id}, {passage}, {question}, {row['answer_start']}]"
        digest = hashlib.sha256(content.encode()).hexdigest()[:16]
        digest_counts[digest] += 1
        row["id"] = digest if digest_counts[digest] == 1 else f"{digest}-{digest_counts[digest]}"
