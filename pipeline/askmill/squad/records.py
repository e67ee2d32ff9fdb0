"""The layouts of questions: SQuAD, MRQA, Hugging Face, Label Studio, Haystack and flat rows."""

import ast
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain
from typing import Any

from askmill.io.columns import ColumnResolver
from askmill.io.sheets import normalize_column_name

# `text` is the passage in Label Studio. In Haystack, which has `context`, it is the answer.
COLUMN_ALIASES = {
    "context": ("context", "passage", "paragraph", "document", "text", "data"),
    "question": ("question", "query"),
    "answer": ("answers", "answer", "answer_text", "answers.text", "text"),
    "answer_start": ("answer_start", "answers.answer_start"),
    "id": ("id", "qid"),
    "title": ("title",),
}
REQUIRED_COLUMNS = ("context", "question", "answer")
CHILD_KEYS = ("data", "paragraphs", "qas")
RESERVED_NAMES = {"is_impossible", "version", "header", *chain(*COLUMN_ALIASES.values())}
NO_OFFSET = ("", "none", "null", "na", "n/a", "nan")
MAX_NESTING = 20
MAX_LITERAL_CHARACTERS = 100_000

NO_ANSWER_MARKER = re.compile(
    r"[\W_]*(?:can(?:not|'?t)[ _-]?answer|answer[ _-]?not[ _-]?found|no[ _-]?answer"
    r"|unanswerable|not[ _-]?answerable)[\W_]*",
    re.IGNORECASE,
)
PROSE_WORDS = re.compile(r"[A-Za-z][a-z' ]*\.?")
LONE_SURROGATE = re.compile("[\ud800-\udfff]")
THOUSANDS_SEPARATOR = re.compile(r"(?<=\d),(?=\d{3}\b)")

Fields = dict[str, Any]


@dataclass(frozen=True)
class Record:
    """A question as parsed from its file, before validation."""

    source_id: str | None
    title: str | None
    passage: str
    question: str
    answer: str
    answer_start: int | None
    impossible: bool
    metadata: dict[str, str]  # the other fields that hold a single value


class LayoutError(Exception):
    """A well-formed document that is not laid out as questions."""


def iter_records(
    node: Any, resolver: ColumnResolver, inherited: Fields | None = None, depth: int = 0
) -> Iterator[Record]:
    """Flatten articles and paragraphs, passing their title and passage down to each question."""
    if depth > MAX_NESTING:
        raise LayoutError("the JSON is nested too deeply")
    if isinstance(node, list):
        for item in node:
            yield from iter_records(item, resolver, inherited, depth + 1)
        return
    if not isinstance(node, dict):
        raise LayoutError(f"an object was expected, not {str(node)[:40]!r}")
    fields = (inherited or {}) | _normalize_keys(node)
    if isinstance(fields.get("data"), dict) and isinstance(fields.get("annotations"), list):
        fields = _flatten_label_studio_task(fields)
    names = resolver.resolve(fields)
    if _is_columnar(fields, names):
        raise LayoutError('the JSON is laid out by column. In pandas, use orient="records".')
    child_keys = [key for key in CHILD_KEYS if isinstance(fields.get(key), list | dict)]
    if child_keys and not ("question" in names and "answer" in names):
        shared_keys = {names.get("title"), names.get("context")} - {*CHILD_KEYS}
        shared = {key: fields[key] for key in shared_keys if key} | _collect_metadata(fields, names)
        yield from iter_records(fields[child_keys[0]], resolver, shared, depth + 1)
    elif set(fields) != {"header"}:  # MRQA's first line
        if missing := [column for column in REQUIRED_COLUMNS if column not in names]:
            raise LayoutError(
                f"the field {COLUMN_ALIASES[missing[0]][0]!r} is missing. The fields are: "
                f"{', '.join(fields)}. {resolver.param_name} maps other names."
            )
        resolved = {column: fields[name] for column, name in names.items()}
        yield _build_record(fields | resolved, _collect_metadata(fields, names))


def _collect_metadata(fields: Fields, names: dict[str, str]) -> dict[str, str]:
    return {
        name: _parse_text(value)
        for name, value in fields.items()
        if name not in RESERVED_NAMES and name not in names.values()
        if not isinstance(value, list | dict | bytes)
    }


def _is_columnar(fields: Fields, names: dict[str, str]) -> bool:
    """Detect the `columns` and `split` orientations of pandas' `to_json`."""
    if "question" in names:
        return isinstance(question := fields[names["question"]], dict) and "0" in question
    return fields.keys() == {"columns", "index", "data"}


def _normalize_keys(node: Fields) -> Fields:
    return {normalize_column_name(key): value for key, value in node.items()}


def _flatten_label_studio_task(task: Fields) -> Fields:
    """Merge the task's data with its first span, and with any text that the annotator typed."""
    data, spans = _normalize_keys(task["data"]), []
    try:
        for annotation in task["annotations"]:
            for result in [] if annotation.get("was_cancelled") else annotation["result"]:
                value = result.get("value", {})
                if "start" in value:
                    spans.append(value)
                elif "text" in value:
                    name = normalize_column_name(result["from_name"])
                    data.setdefault(name, _get_first_item(value["text"]))
    except (AttributeError, KeyError, TypeError) as error:
        raise LayoutError("`annotations` is not in Label Studio's layout") from error
    answers = spans or data.get("answers", data.get("answer"))
    return {"id": task.get("id"), **data, "answers": answers}


def _build_record(fields: Fields, metadata: dict[str, str]) -> Record:
    passage = _parse_text(fields["context"])
    answer, answer_start = _get_first_answer(fields, passage)
    is_flagged = str(fields.get("is_impossible")).strip().lower() in ("true", "1", "yes")
    return Record(
        source_id=_parse_text(fields.get("id")).strip() or None,
        title=_parse_text(fields.get("title")).strip() or None,
        passage=passage,
        question=_parse_text(fields["question"]),
        answer=answer,
        answer_start=_parse_offset(answer_start),
        impossible=is_flagged or _is_no_answer_marker(answer.strip(), passage),
        metadata=metadata,
    )


def _get_first_answer(fields: Fields, passage: str) -> tuple[str, Any]:
    answer = _get_first_item(fields.get("detected_answers")) or fields["answer"]  # MRQA has both
    if isinstance(answer, str) and answer.startswith(("[", "{")) and answer.strip() not in passage:
        answer = _parse_literal(answer)
    if not isinstance(answer := _get_first_item(answer), dict):
        return _parse_text(answer), fields.get("answer_start")
    if "text" not in answer:
        raise LayoutError(f"the answer has no field 'text': {str(answer)[:80]}")
    start = answer.get(
        "answer_start", answer.get("start", _get_first_item(answer.get("char_spans")))
    )
    return _parse_text(_get_first_item(answer["text"])), start


def _is_no_answer_marker(answer: str, passage: str) -> bool:
    """QuAC and SubjQA append a marker to the passage. `There was no answer.` is ordinary text."""
    if not NO_ANSWER_MARKER.fullmatch(answer):
        return False
    if not PROSE_WORDS.fullmatch(answer) or answer not in passage:
        return True
    is_own_sentence = passage.rstrip().removesuffix(answer).rstrip().endswith((".", "!", "?"))
    return passage.rstrip().endswith(answer) and is_own_sentence


def _parse_literal(cell: str) -> Any:
    """Parse a list or dict that was saved as JSON or as its repr. Other text is returned as is."""
    if len(cell) <= MAX_LITERAL_CHARACTERS:
        with suppress(ValueError, RecursionError):
            return json.loads(cell)
        with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            return ast.literal_eval(_CallUnwrapper().visit(ast.parse(cell, mode="eval")))
    return cell


class _CallUnwrapper(ast.NodeTransformer):
    """Replaces NumPy's `array([13], dtype=int32)` with its first argument."""

    def visit_Call(self, node: ast.Call) -> Any:
        return self.visit(node.args[0]) if node.args else node


def _get_first_item(value: Any) -> Any:
    return next(iter(value), None) if isinstance(value, list) else value


def _parse_text(value: Any) -> str:
    if isinstance(value, list | dict):
        raise LayoutError(f"text was expected, not {str(value)[:40]}")
    return "" if value is None else _replace_surrogates(str(value))


@lru_cache(maxsize=16)  # so the questions of one passage scan it once, and share one string
def _replace_surrogates(text: str) -> str:
    """JSON can encode a lone surrogate, which Parquet cannot store."""
    return LONE_SURROGATE.sub("\ufffd", text)


def _parse_offset(value: Any) -> int | None:
    if isinstance(value, str) and value.startswith("["):
        value = _parse_literal(value)
    text = str(_get_first_item(value)).strip()
    if text.lower() in NO_OFFSET:
        return None
    try:
        # pandas saves a column with gaps as 12.0, and a spreadsheet may display 1,200.
        offset = int(float(THOUSANDS_SEPARATOR.sub("", text)))
    except (ValueError, OverflowError) as error:
        raise LayoutError(f"answer_start must be an integer, not {value!r}") from error
    return offset if offset >= 0 else None
