"""Typed RDF literals as values, so that each number or date has one spelling."""

import re
from collections.abc import Callable
from datetime import datetime, time
from decimal import Decimal
from functools import lru_cache

from askmill.kb.values import MONTHS

# A number with a larger decimal exponent stays in scientific notation.
MAX_EXPONENT = 20
TIME_ZONE = re.compile(r"(?:Z|[+-]\d\d:\d\d)$")
YEAR_AND_MONTH = re.compile(r"(\d{4})-(0[1-9]|1[0-2])")


def format_literal(text: str, datatype: str) -> str:
    """Return a number in plain digits, a timestamp at midnight as its date, and a month by name.

    Any other literal, and one that is invalid for its `datatype`, is returned as written.
    """
    if datatype.endswith(("#date", "#gYear", "#gYearMonth")):
        month = YEAR_AND_MONTH.fullmatch(text := TIME_ZONE.sub("", text))
        return f"{MONTHS[int(month[2]) - 1]} {month[1]}" if month else text
    if not (parse_value := _get_value_parser(datatype)):
        return text
    try:
        value = parse_value(text)
    except (ArithmeticError, ValueError):
        return text
    if isinstance(value, float):
        value = Decimal(repr(value)).normalize()
    if isinstance(value, int):
        return str(value)
    if isinstance(value, Decimal) and value.is_finite() and abs(value.adjusted()) <= MAX_EXPONENT:
        return f"{value:f}"
    if isinstance(value, datetime) and value.time() == time.min:
        return value.date().isoformat()
    return text


@lru_cache(maxsize=256)
def _get_value_parser(datatype: str) -> Callable[[str], object] | None:
    """Return rdflib's parser for a number or timestamp type, and None for any other type.

    `rdflib.Literal` calls the same parsers, but logs a traceback for each invalid literal.
    """
    from rdflib import XSD, URIRef
    from rdflib.term import XSDToPython

    parser = XSDToPython.get(iri := URIRef(datatype))
    return parser if parser in (int, float, Decimal) or iri == XSD.dateTime else None
