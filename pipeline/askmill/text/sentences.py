"""Rule-based sentence splitting, so that only selected sentences need to be parsed."""

import re

Span = tuple[int, int]

# These always precede another word, so they do not end a sentence.
LEADING_ABBREVIATIONS = frozenset(
    "mr mrs ms dr prof mt lt sgt capt maj adm messrs mme vs cf ca viz approx incl "
    "e.g eg i.e ie aka bzw bspw evtl ggf inkl sog vgl".split()
)
# These are ordinary words too. They are abbreviations before a number.
NUMBER_PREFIXES = frozenset(
    "no nos nr vol vols pp fig figs est pl op art ch sec eq ref ext tel rs pop fl "
    "jan feb mar apr jun jul aug sep sept oct nov dec".split()
)
# These may or may not end a sentence, depending on the next word.
AMBIGUOUS_ABBREVIATIONS = frozenset(
    "inc ltd co corp bros jr sr etc al st ft gen col gov sen rep rev hon pres ph.d mio mrd".split()
)
# These end a sentence unless the next word is in lower case.
INLINE_ABBREVIATIONS = frozenset(
    "oz lb lbs sq cu mi yd km cm mm kg mg ml hr hrs min mins yr yrs pt qt tsp tbsp gal doz "
    "ave blvd rd dept govt univ assn ed eds sp spp var subsp esp resp misc avg max mfg ibid "
    "abbr trans pron tue thu fri".split()
)
# Words that are far more likely to start a sentence than to follow an abbreviation inside one.
OPENERS = frozenset(
    "the this these that those it its he she his her they their there we our i my you your a an "
    "in on at as after by however but when while during although some many most for with since "
    "if so what how why also then please now overall well".split()
)
# The openers that are still reliable without a capital.
LOWER_CASE_OPENERS = frozenset("the this these it he she they there we i my you however".split())

# German writes an ordinal number with a period: `im 19. Jahrhundert`, `3. Oktober`.
GERMAN_ARTICLES = tuple(f" {word} " for word in "im vom zum zur beim der das des dem den".split())
GERMAN_DATE_WORD = re.compile(
    r"Jahr\w+|Januar|Februar|März|April|Mai|Ju[nl]i|August|September|Oktober|November|Dezember"
)

# The pattern starts with one character class, which lets the search skip ahead. Every
# repetition that can contain that class is bounded, which keeps the search linear.
CANDIDATE = re.compile(
    r"""[.!?…\n](?:
        (?<=\n) (?P<paragraph>[ \t\r]*+\n\s*)
        | (?<=\n) (?P<line>[ \t]*+) (?=\S)
        | (?<!\n) (?<![.!?…].) (?P<more_punctuation>[.!?…]*+) (?P<closers>["'”’)\]]*+)
          (?P<citations>(?:\[[^\]\n]{1,30}\] | :[\u200a\u2009]?\d{1,4}(?:[–-]\d{1,4})?){0,20}+)
          (?P<gap>\s*+) (?=(?:["'“‘(\[¿¡$€£*_-]|(?<=[*-])[ ]){0,5}+(?P<next>\w{1,30}))
    )""",
    re.VERBOSE,
)
LIST_MARKER = re.compile(r"[ \t]*+(?:[-*+•◦▪‣·]|(?P<number>\d{1,2})[.)])[ \t]+(?=\S)")
REVERSED_WORD = re.compile(r"[\w.'’]*")
INITIALS = re.compile(r"(?:[^\W\d]\.)*[^\W\d]")
# A word that is followed by a call, a path or a suffix is part of an identifier or an address.
PROSE_WORD = re.compile(r"(?!(?i:com|net|org|js|pdf|txt|csv|jpg|png)\b)[A-Za-z]+\b(?![(/]|\.[a-z])")


def find_sentence_spans(text: str) -> list[Span]:
    """Return spans that cover all of the text but the whitespace between sentences."""
    spans, start = [], 0
    for candidate in CANDIDATE.finditer(text):
        if _is_boundary(text, start, candidate):
            spans.append(trim_span(text, start, candidate.end()))
            start = candidate.end()
    spans.append(trim_span(text, start, len(text)))
    return [(start, end) for start, end in spans if start < end]


def trim_span(text: str, start: int, end: int) -> Span:
    substring = text[start:end]
    start += len(substring) - len(substring.lstrip())
    return start, start + len(substring.strip())


def _is_boundary(text: str, sentence_start: int, candidate: re.Match[str]) -> bool:
    if candidate["paragraph"]:
        return True
    if candidate["line"] is not None:
        return _is_list_boundary(text, sentence_start, candidate)
    index, gap, next_word = candidate.start(), candidate["gap"], candidate["next"]
    if "\n" in gap and (gap.count("\n") > 1 or LIST_MARKER.match(text, candidate.end())):
        return True
    reversed_word = REVERSED_WORD.match(text[max(0, index - 20) : index][::-1])
    word = reversed_word[0][::-1] if reversed_word else ""
    if not gap:
        return _is_unspaced_boundary(text, word, candidate)
    is_period = text[index] == "." and not candidate["more_punctuation"]
    is_period = is_period and not text.endswith(". ", 0, index)  # a spaced ellipsis
    if not is_period and next_word[0].islower():
        # An ellipsis, `"Why?" he asked` and `Yahoo! is` continue their sentences.
        is_inside = text[index] in ".…" or candidate["closers"]
        return not is_inside and (not word.istitle() or next_word in LOWER_CASE_OPENERS)
    if not is_period:
        return True
    if word.isdigit() and index - sentence_start < 4 and LIST_MARKER.match(text, sentence_start):
        return False
    if candidate["closers"] and next_word[0].islower():
        return next_word in LOWER_CASE_OPENERS
    return not _is_abbreviation(text, word, candidate)


def _is_abbreviation(text: str, word: str, candidate: re.Match[str]) -> bool:
    """Whether the period after `word` is inside a sentence."""
    key, next_word = word.lower(), candidate["next"]
    is_lower_case = next_word[0].islower()
    if key in LEADING_ABBREVIATIONS and not (word.isupper() and next_word.lower() in OPENERS):
        return True
    if word.isdigit() and len(word) <= 2:
        follows_article = text.endswith(GERMAN_ARTICLES, 0, candidate.start() - len(word))
        return follows_article or GERMAN_DATE_WORD.fullmatch(next_word) is not None
    if key in NUMBER_PREFIXES:
        return next_word[0].isdigit() or (len(next_word) > 1 and next_word.isupper())
    if key == "lit":  # as in: Ossby, lit. "river town"
        is_quoted = text.startswith(tuple("\"'“‘"), candidate.end())
        return is_quoted or text.endswith(("(", ", ", "; "), 0, candidate.start() - len(word))
    if key in AMBIGUOUS_ABBREVIATIONS or INITIALS.fullmatch(key):
        if len(next_word) == 1 and text.startswith(".", candidate.end("next")):  # J. A. Brenn
            return True
        if is_lower_case:
            return not word.islower() or next_word not in LOWER_CASE_OPENERS
        return next_word.lower() not in OPENERS
    if not is_lower_case or next_word in LOWER_CASE_OPENERS:
        return False
    # A short capitalized word, as in `Mass. and`, is probably an abbreviation that is not listed.
    is_unlisted = word.istitle() and len(word) <= 5
    return is_unlisted or key.lstrip("0123456789") in INLINE_ABBREVIATIONS


def _is_unspaced_boundary(text: str, word: str, candidate: re.Match[str]) -> bool:
    """`quiet.It boils` has one, but `java.util.List`, `String.Format` and `St.Louis` do not."""
    next_word = candidate["next"]
    if not PROSE_WORD.match(text, candidate.end()):
        return False
    if next_word[0].islower():
        is_after_word = word.isalpha() and len(word) > 2 and not candidate["more_punctuation"]
        return is_after_word and next_word in LOWER_CASE_OPENERS
    if len(word) == 1 or (len(next_word) == 1 and next_word not in "AI"):
        return False
    if candidate[0] != ".":
        return True
    if _is_abbreviation(text, word, candidate):
        return False
    is_identifier = "." in word or word.istitle() or (next_word.isupper() and not word.islower())
    return next_word.lower() in OPENERS or not is_identifier


def _is_list_boundary(text: str, sentence_start: int, candidate: re.Match[str]) -> bool:
    """Whether a line break with no punctuation before it starts a list item, or ends the list."""
    item = LIST_MARKER.match(text, sentence_start)
    if not (marker := LIST_MARKER.match(text, candidate.end())):
        next_word = PROSE_WORD.match(text, candidate.end())
        is_opener = next_word and next_word[0].istitle() and next_word[0].lower() in OPENERS
        return bool(item and is_opener and not candidate["line"])
    # A wrapped sentence can end in a number at the start of a line.
    follows_colon = text.endswith((":", ":\r"), 0, candidate.start())
    return bool(item or follows_colon or marker["number"] in (None, "1"))
