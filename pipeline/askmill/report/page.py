"""The report as one HTML file that loads nothing."""

from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from askmill.io.files import write_atomically
from askmill.report.descriptions import PROTOCOLS
from askmill.scoring.significance import RESAMPLE_COUNT


def format_counted_noun(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def format_score(value: float | None) -> str:
    return "–" if value is None else f"{value:.2f}"


def format_gain(value: float) -> str:
    return f"{value:+.2f}".replace("-", "−")


def format_p_value(p_value: float) -> str:
    """The test reports no value below 1 / RESAMPLE_COUNT, so that value is an upper bound."""
    return f"p\xa0{'≤' if p_value <= 1 / RESAMPLE_COUNT else '='}\xa0{p_value:.3f}"


def write_report(path: Path, **content: Any) -> None:
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).with_name("templates")),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters |= {
        "count": "{:,}".format,
        "counted": format_counted_noun,
        "score": format_score,
        "gain": format_gain,
        "p_value": format_p_value,
    }
    environment.globals["protocols"] = PROTOCOLS
    with write_atomically(path) as temp_path:
        temp_path.write_text(environment.get_template("report.html").render(content), "utf-8")
