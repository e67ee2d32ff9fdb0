"""The words that common inline templates display."""

import itertools
import re
from collections.abc import Callable
from functools import partial

from mwparserfromhell.nodes import Template
from mwparserfromhell.parser import CTokenizer, ParserError, tokens  # type: ignore[attr-defined]
from mwparserfromhell.parser.builder import Builder

from askmill.kb.sources.wikipedia import quantities
from askmill.kb.sources.wikipedia.links import LANGUAGE_CODES
from askmill.kb.sources.wikipedia.quantities import Arguments, Options
from askmill.kb.sources.wikipedia.sentinels import BOX, PRONUNCIATION, TABLE_END, UNRENDERED

Renderer = Callable[[Arguments, Options], str]

# mwparserfromhell takes quadratic time on unclosed tags and tables, so its input is bounded.
MAX_RENDERED_CHARACTERS, MAX_RENDERED_OPENERS = 1000, 16

PLAIN_TOKENS = {tokens.Text, tokens.TemplateParamSeparator, tokens.TemplateParamEquals}

# Citations, maintenance tags, hatnotes and boxes: none displays a word of the sentence.
INVISIBLE_TEMPLATE_NAME = re.compile(
    r"clarif|verif|sfn|(?:cite|citation|efn|refn?|rp|fact|cn|when|whom?|which|where|why|how|"
    r"by whom|according|dubious|vague|failed|better|page|dead link|update|anchor|infobox|use|pp|"
    r"harv|short description|defaultsort|displaytitle|#tag:ref|note|specify|attribution|unreliable|"
    r"original research|self-published|request|clear|other uses|redirect|full citation)\b|"
    r"(?:r|-|full|about|for|main|see also|further|distinguish|italic title|nowrap (?:begin|end))$"
)
TABLE_END_NAME = re.compile(
    r"(?!.*(?:col|ref|list|hidden))(?:.*[ -])?(?:end(?: box)?|footer|bottom)$|!\)$"
)
BOX_PARAMETER = re.compile(r"\n[ \t]*+\|[^|=\n]++=|\|[ \t]*+\n[^|=\n]++=")
SYMBOLS = {
    **dict.fromkeys(["nbsp", "space", "spaces", "thinsp"], " "),
    **dict.fromkeys(["snd", "spnd", "spaced ndash", "snds"], " – "),
    **{"ndash": "–", "mdash": "—", "mdashb": "—", "=": "="},
    # As entities, or the apostrophe would be parsed as part of the italics beside it.
    **{"'": "&#39;", "'s": "&#39;s", "' \"": '&#39;"', "\"'": '"&#39;'},
}
SHIP_PREFIXES = """HMS HMAS HMCS HMNZS HMT USS USNS USCGC SS MV MS RMS SMS RFA INS""".split()
# By the ship templates' display code.
SHIP_FORMATS = {
    "": "{prefix} {name} {suffix}",
    "1": "{id}",
    "2": "{name}",
    "3": "{name} {suffix}",
    "5": "{prefix} {id}",
    "6": "{prefix} {name}",
}
PRONUNCIATION_LABELS = frozenset(["US", "UK", "lang", "pron", "local", "also"])


def _render_ship(prefix: str, arguments: Arguments, _: Options) -> str:
    name, ship_id, display_code = [arguments[0], *arguments[1:], "", ""][:3]
    suffix = f"({ship_id})" if ship_id else ""
    return SHIP_FORMATS[display_code].format(prefix=prefix, name=name, id=ship_id, suffix=suffix)


def _render_nihongo(arguments: Arguments, _: Options) -> str:
    """The arguments are English, kanji and rōmaji. Without English, rōmaji comes first."""
    english, kanji, romaji = [*arguments, "", ""][:3]
    return english or romaji or kanji or UNRENDERED


def _render_interlanguage_link(arguments: Arguments, options: Options) -> str:
    """Before 2017 the language code came first, and the English title second."""
    has_old_order = arguments[0] in LANGUAGE_CODES
    return options.get("lt") or arguments[1 if has_old_order else 0] or UNRENDERED


def _render_transcription(arguments: Arguments, _: Options) -> str:
    has_language = len(arguments) > 1 and arguments[0].partition("-")[0] in LANGUAGE_CODES
    return _mark_pronunciation(arguments[1 if has_language else 0])


def _render_phonemes(arguments: Arguments, _: Options) -> str:
    phonemes = "".join(text for text in arguments if text not in PRONUNCIATION_LABELS)
    return _mark_pronunciation(f"/{phonemes.replace('_', ' ')}/")


def _mark_pronunciation(text: str) -> str:
    """Remove parentheses and semicolons, which would split the enclosing parenthetical."""
    return f"{PRONUNCIATION}{re.sub('[();]', '', text)}{PRONUNCIATION}"


def _format_arguments(pattern: str) -> Renderer:
    return lambda arguments, _: pattern.format(*arguments) if arguments[0] else UNRENDERED


def _render_last_argument(arguments: Arguments, options: Options) -> str:
    return options.get("text") or arguments[-1] or UNRENDERED


WRAPPERS = """nowrap nobr formatnum small smaller big large sc smallcaps em strong abbr flag
flagcountry vanchor nq noitalic mvar var tooltip""".split()
DATES = [
    f"{event} date{suffix}"
    for event in ("birth", "death", "start", "end")
    for suffix in ("", " and age")
]
# A name that ends in `-` matches every name that continues with a language code.
RENDERERS: dict[str, Renderer] = {
    **dict.fromkeys(["convert", "cvt"], quantities.render_convert),
    **dict.fromkeys(["frac", "sfrac", "fraction"], quantities.render_fraction),
    **dict.fromkeys(["circa", "c."], quantities.render_circa),
    **dict.fromkeys(DATES, quantities.render_date),
    "as of": quantities.render_as_of,
    "coord": quantities.render_coordinates,
    "e": quantities.render_exponent,
    "val": quantities.render_value,
    **dict.fromkeys([*WRAPPERS, "lang-", "script/arabic"], _format_arguments("{}")),
    **dict.fromkeys(["lang", "langx", "rtl-lang", "wikt-lang"], _format_arguments("{1}")),
    **dict.fromkeys(["transl", "translit", "transliteration"], _render_last_argument),
    **dict.fromkeys(["ill", "interlanguage link"], _render_interlanguage_link),
    "nihongo": _render_nihongo,
    "linktext": lambda arguments, _: "".join(arguments) or UNRENDERED,
    "chem": lambda arguments, _: "".join(arguments) or UNRENDERED,
    "us$": _format_arguments("US${}"),
    "angbr": _format_arguments("⟨{}⟩"),
    "sup": _format_arguments("<sup>{}</sup>"),
    "sub": _format_arguments("<sub>{}</sub>"),
    **{prefix.lower(): partial(_render_ship, prefix) for prefix in SHIP_PREFIXES},
    "ship": lambda arguments, options: _render_ship(arguments[0], arguments[1:], options),
    "ipa": _render_transcription,
    **dict.fromkeys(["ipa-", "pron-"], lambda arguments, _: _mark_pronunciation(arguments[0])),
    "ipac-": _render_phonemes,
    "respell": lambda arguments, _: _mark_pronunciation("-".join(arguments)),
    "audio": lambda arguments, _: _mark_pronunciation(arguments[1]),
    "pronunciation": lambda *_: _mark_pronunciation("pronunciation"),
}


def render_template(source: str) -> str:
    """`source` is the text between `{{` and `}}`, with its inner markup already rendered."""
    if source[:10].lower() == "formatnum:":  # a parser function, whose first argument follows `:`
        source = source.replace(":", "|", 1)
    name = " ".join(source.partition("|")[0].lower().replace("_", " ").split())
    if renderer := RENDERERS.get(name) or RENDERERS.get(name[: name.find("-") + 1]):
        try:
            return renderer(*parse_arguments(source))
        except (LookupError, ValueError, ParserError):
            return UNRENDERED
    if name in SYMBOLS:
        return SYMBOLS[name]
    if INVISIBLE_TEMPLATE_NAME.match(name):
        return ""
    if TABLE_END_NAME.match(name):
        return TABLE_END
    return BOX if BOX_PARAMETER.search(source) else UNRENDERED


def parse_arguments(source: str) -> tuple[Arguments, Options]:
    """Return the positional arguments in order, also those written as `2=`, and the named ones."""
    opener_count = source.count("<") + source.count("{")
    if len(source) > MAX_RENDERED_CHARACTERS or opener_count > MAX_RENDERED_OPENERS:
        raise ValueError("the template is too long")
    options = {name.strip(): value.strip() for name, value in _parse_parameters(source)}
    indices = range(1, len(options) + 3)
    count = max((index for index in indices if str(index) in options), default=0)
    return [options.pop(str(index), "") for index in range(1, count + 1)], options


def _parse_parameters(source: str) -> list[tuple[str, str]]:
    """Building nodes takes a quarter of extraction's time, and plain text needs only the tokens."""
    stream = CTokenizer().tokenize(f"{{{{{source}}}}}", 0, True)  # no context, and no style tags
    if len(stream) < 3 or not PLAIN_TOKENS.issuperset(map(type, stream[1:-1])):
        [template] = Builder().build(stream).nodes  # type: ignore[no-untyped-call]
        if not isinstance(template, Template):
            raise ValueError("the template is malformed")
        return [(str(param.name), str(param.value)) for param in template.params]
    parts = [[""]]  # the name, and then each parameter's value, or its name and value
    for token in stream[1:-1]:
        if type(token) is tokens.Text:
            parts[-1][-1] += token["text"]
        elif type(token) is tokens.TemplateParamEquals:
            parts[-1].append("")
        else:
            parts.append([""])
    positions = map(str, itertools.count(1))
    return [(part[0] if len(part) > 1 else next(positions), part[-1]) for part in parts[1:]]
