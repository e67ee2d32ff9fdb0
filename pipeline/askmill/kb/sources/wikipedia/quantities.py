"""The templates that display measurements, fractions, coordinates and dates."""

import calendar
import re

# Positional arguments, and named ones. A renderer raises LookupError or ValueError on bad ones.
Arguments = list[str]
Options = dict[str, str]

RANGE_WORDS = {
    **{word: word for word in ("to", "and", "or", "by", "×", "±", "+")},
    **{"-": "–", "–": "–", "x": "×", "+/-": "±", "to(-)": "to", "and(-)": "and"},
}
NUMBER = re.compile(r"[-−+]?[\d.,][\d.,/+e-]*")
UNIT_SYMBOL = re.compile(
    r"[GMkcdmµμn]?(?:m|g|[lL]|Wh?|J|N|Pa|Hz|t|s|bar|cal)|in|ft|yd|mi|nmi|ha|oz|lb|lbf|st|mph|kn|K|"
    r"h|d|min|[bs]?hp|PS|psi|atm|cc|AU|ly|pc|°[CF]"
)
UNIT_NAMES = {
    **{"C": "°C", "F": "°F", "C-change": "°C", "F-change": "°F", "kph": "km/h", "um": "µm"},
    **{"MT": "t", "USgal": "US gal", "usgal": "US gal", "impgal": "imp gal", "PD": "inhabitants"},
}
COUNTED_UNITS = {
    **{name: name for name in "acre carat chain fathom furlong knot mile tonne".split()},
    **{"oilbbl": "barrel", "LT": "long ton", "ST": "short ton"},
}
UNIT_CODE = re.compile(
    r"(?P<multiplier>e\d+|[kMGT](?=oilbbl|cuft|USgal))?(?P<area>sq|cu)?(?P<base>.*?)(?P<power>[23])?"
)
MULTIPLIERS = {
    **dict.fromkeys(["e3", "k"], "thousand"),
    **dict.fromkeys(["e6", "M"], "million"),
    **dict.fromkeys(["e9", "G"], "billion"),
    **dict.fromkeys(["e12", "T"], "trillion"),
}
SUBUNITS = {"mi": ("yd", "ft", "chain"), "yd": ("ft",), "ft": ("in",), "st": ("lb",), "lb": ("oz",)}
TRUE_VALUES = ("y", "yes", "on", "true", "1")


def render_convert(arguments: Arguments, options: Options) -> str:
    """Render the source quantity, without its conversion."""
    words, index = [_validate_number(arguments[0])], 1
    while arguments[index] in RANGE_WORDS:
        words += [RANGE_WORDS[arguments[index]], _validate_number(arguments[index + 1])]
        index += 2
    unit, *rest = arguments[index:]
    is_singular = words == ["1"] or options.get("adj") in ("on", "mid")
    words.append(_render_unit(unit, is_singular))
    while len(rest) > 1 and rest[1] in SUBUNITS.get(unit, ()):  # 6 ft 2 in
        value, unit, *rest = rest
        words += [_validate_number(value), _render_unit(unit, value == "1")]
    return " ".join(words)


def _validate_number(text: str) -> str:
    if not NUMBER.fullmatch(text):
        raise ValueError(f"not a number: {text}")
    return text


def _render_unit(code: str, is_singular: bool) -> str:
    """An unknown code raises KeyError, since a code such as `e6acre` is not what a reader sees."""
    numerator, slash, denominator = code.partition("/")
    if slash:
        per_unit = _render_unit(denominator, True)
        return (
            f"{_render_unit(numerator, is_singular)}/{per_unit}" if numerator else f"per {per_unit}"
        )
    if not (parts := UNIT_CODE.fullmatch(code)):
        raise KeyError(code)
    multiplier, area, base, power = parts.groups()
    if base in COUNTED_UNITS:
        name = COUNTED_UNITS[base] + ("" if is_singular and not multiplier else "s")
    else:
        name = base if UNIT_SYMBOL.fullmatch(base) else UNIT_NAMES[base]
    name += f"<sup>{power}</sup>" if power else ""
    return " ".join(filter(None, [multiplier and MULTIPLIERS[multiplier], area, name]))


def render_value(arguments: Arguments, options: Options) -> str:
    """`{{val|1.5|0.1|e=6|u=m}}` displays 1.5±0.1×10⁶ m."""
    if len(arguments) > 2 or options.keys() - {"e", "u", "ul", "fmt"}:
        raise ValueError("unsupported arguments")
    text = "±".join(map(_validate_number, [arguments[0], *arguments[1:]]))
    text += render_exponent([options["e"]], {}) if "e" in options else ""
    return f"{text} {options.get('u') or options.get('ul', '')}".strip()


def render_exponent(arguments: Arguments, _: Options) -> str:
    return f"×10<sup>{arguments[0]}</sup>"


def render_fraction(arguments: Arguments, _: Options) -> str:
    *whole, numerator, denominator = ["1", *arguments] if len(arguments) == 1 else arguments
    fraction = " ".join([*whole, f"{numerator}/{denominator}"])
    # After a digit, as in `1{{frac|1|2}}`, the two numbers must not merge.
    return fraction if whole else f" {fraction}"


def render_coordinates(arguments: Arguments, options: Options) -> str:
    if options.get("display") in ("title", "t"):  # displayed above the article only
        return ""
    values = [argument for argument in arguments if argument and ":" not in argument]
    if len(values) == 2:
        return f"{values[0]}°, {values[1]}°"
    latitude, longitude = values[: len(values) // 2], values[len(values) // 2 :]
    return " ".join(
        "".join(value + symbol for value, symbol in zip(axis[:-1], "°′″", strict=False)) + axis[-1]
        for axis in (latitude, longitude)
    )


def render_date(arguments: Arguments, options: Options) -> str:
    year, month, day = [*arguments, "", ""][:3]
    month = calendar.month_name[int(month)] if month.isdecimal() else month
    day = day.lstrip("0")
    if day and (options.get("df", "").lower() == "us" or _is_enabled(options, "mf")):
        return f"{month} {day}, {year}"
    return " ".join(filter(None, [day, month, year]))


def render_as_of(arguments: Arguments, options: Options) -> str:
    if options.get("alt"):
        return options["alt"]
    prefix = "Since" if _is_enabled(options, "since") else "As of"
    prefix = prefix.lower() if _is_enabled(options, "lc") else prefix
    date = render_date([arguments[0], *arguments[1:]], options)
    words = [None if _is_enabled(options, "bare") else prefix, options.get("pre"), date]
    return " ".join(filter(None, words)) + options.get("post", "")


def render_circa(arguments: Arguments, _: Options) -> str:
    return " – ".join(f"c. {date}" for date in arguments[:2] if date) or "c."


def _is_enabled(options: Options, name: str) -> bool:
    return options.get(name, "").lower() in TRUE_VALUES
