"""Dates and numbers as people write them."""

import re
from datetime import date
from decimal import Decimal

MONTHS = """January February March April May June July August September October November
December""".split()
NUMBER_WORDS = "three four five six seven eight nine ten eleven twelve".split()
SCALES = {"billion": 10**9, "million": 10**6}
ISO_DATE = re.compile(r"\d{4}-\d\d-\d\d")
NUMBER = re.compile(r"[+-]?(?:0|[1-9]\d{0,17})(?:\.\d{1,12})?")


def describe_value(text: str) -> str:
    """`1952-03-11` gives `11 March 1952`. Other text is returned unchanged."""
    return spellings[0] if (spellings := _spell_date(text)) else text


def list_spellings(text: str) -> list[str]:
    """Return the ways that prose writes an ISO date or a number, and nothing for other text."""
    return _spell_number(Decimal(text)) if NUMBER.fullmatch(text) else _spell_date(text)


def _spell_date(text: str) -> list[str]:
    try:
        value = date.fromisoformat(text) if ISO_DATE.fullmatch(text) else None
    except ValueError:
        return []
    if not value:
        return []
    month, day, year = MONTHS[value.month - 1], value.day, value.year
    ordinal = f"{day}{'th' if day // 10 == 1 else {1: 'st', 2: 'nd', 3: 'rd'}.get(day % 10, 'th')}"
    return [
        f"{day} {month} {year}",
        f"{ordinal} of {month} {year}",
        text,
        *(
            spelling
            for name in (month, month[:3], f"{month[:3]}.")
            for number in (day, ordinal, f"{day:02}")
            for comma in ("", ",")
            for spelling in (f"{number} {name}{comma} {year}", f"{name} {number}{comma} {year}")
        ),
    ]


def _spell_number(value: Decimal) -> list[str]:
    shortest = abs(value).normalize()
    spellings = [f"{number:{style}f}" for number in (abs(value), shortest) for style in ("", ",")]
    if value == value.to_integral() and 0 <= value - 3 < len(NUMBER_WORDS):
        spellings.append(NUMBER_WORDS[int(value) - 3])
    for word, scale in SCALES.items():
        if value >= scale and value % (scale // 100) == 0:
            spellings.append(f"{(value / scale).normalize():f} {word}")
    return spellings
