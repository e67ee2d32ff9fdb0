"""Comments, extension elements such as <ref>, and the HTML tags that MediaWiki allows."""

import html
import re

from askmill.kb.sources.wikipedia.sentinels import QUOTE_SEPARATOR, UNRENDERED

LITERAL_ELEMENTS = ("nowiki", "code")
FORMULA_ELEMENTS = ("math", "chem", "ce", "hiero")
HIDDEN_ELEMENTS = """ref references gallery table timeline imagemap pre source syntaxhighlight score
graph mapframe includeonly indicator inputbox categorytree templatedata""".split()
CLOSING_TAGS = {
    name: re.compile(rf"</{name}\s*>", re.IGNORECASE)
    for name in (*LITERAL_ELEMENTS, *FORMULA_ELEMENTS, *HIDDEN_ELEMENTS)
}
OPAQUE_NAMES = "|".join(CLOSING_TAGS)
BLOCK_TAGS = frozenset("br hr p div li dd dt blockquote center td th h1 h2 h3 h4 h5 h6".split())
INLINE_TAGS = """abbr b bdi bdo big caption cite data del dfn dl em font i ins kbd mark noinclude ol
onlyinclude poem q rb rp rt ruby s samp section small span strike strong sub sup templatestyles time
tr tt u ul var wbr""".split()
TAG_NAMES = "|".join(sorted([*BLOCK_TAGS, *INLINE_TAGS]))

COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
OPAQUE_ELEMENT = re.compile(rf"<({OPAQUE_NAMES})(?:\s[^<>]*)?/?>", re.IGNORECASE | re.ASCII)
# An attribute must have a value, so the comparisons in `a<b and c>d` are not a tag.
TAG_END = r"(?:[\s/\\]*+>|\s++[\w:-]++\s*+=[^<>]*+>)"
TAG = re.compile(rf"</?({TAG_NAMES}){TAG_END}", re.IGNORECASE)
UNPARSED_TAG = rf"<(?:/[a-z]|(?:{OPAQUE_NAMES})\b|[a-z]++(?:\s*+/>|\s++[\w:-]++=))"
SCRIPT_ELEMENT = re.compile(r"<(sup|sub)\b[^<>]*+>([^<\n]*+)</\1\s*>", re.IGNORECASE)
FOOTNOTE_LABEL = re.compile(r"\[.*\]|[*†‡]+")
MARKUP_ESCAPES = {ord(character): f"&#{ord(character)};" for character in "'[]{}|<>=*:_"}

SCRIPT_CHARACTERS = "0123456789+-−–=()"
SUPERSCRIPTS = str.maketrans(SCRIPT_CHARACTERS, "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾")
SUBSCRIPTS = str.maketrans(SCRIPT_CHARACTERS, "₀₁₂₃₄₅₆₇₈₉₊₋₋₋₌₍₎")
ORDINAL_SUFFIXES = ("st", "nd", "rd", "th", "e", "er")


def remove_opaque_elements(text: str) -> str:
    """Remove comments and the elements whose content is not wikitext prose."""
    text = COMMENT.sub("", text)
    parts, position = [], 0
    unclosed_names: set[str] = set()  # each is searched for once, which keeps the time linear
    while tag := OPAQUE_ELEMENT.search(text, position):
        parts.append(text[position : tag.start()])
        name, position = tag[1].lower(), tag.end()
        if not tag[0].endswith("/>"):
            if name in unclosed_names or not (closing := CLOSING_TAGS[name].search(text, position)):
                unclosed_names.add(name)
                parts.append(UNRENDERED)
                continue
            if name in LITERAL_ELEMENTS:
                parts.append(_escape_content(name, text[position : closing.start()]))
            elif name in FORMULA_ELEMENTS:
                parts.append(UNRENDERED)
            position = closing.end()
        if text.startswith("'", position):
            parts.append(QUOTE_SEPARATOR)
    return "".join([*parts, text[position:]])


def _escape_content(name: str, content: str) -> str:
    """MediaWiki still parses the markup inside <code>, but not inside <nowiki>."""
    return content.translate(MARKUP_ESCAPES) if name == "nowiki" else content


def render_tags(text: str) -> str:
    text = SCRIPT_ELEMENT.sub(_render_script_element, text)
    return TAG.sub(_render_tag, text)


def _render_tag(tag: re.Match[str]) -> str:
    name = tag[1].lower()
    if name in ("sup", "sub"):  # unclosed, or around other tags
        return UNRENDERED
    return " " if name in BLOCK_TAGS else ""


def _render_script_element(element: re.Match[str]) -> str:
    """Removing the tags alone would turn `10<sup>6</sup>` into `106`."""
    is_superscript = element[1].lower() == "sup"
    content = html.unescape(element[2]).replace("''", "").strip()
    if not content.strip(SCRIPT_CHARACTERS):
        return content.translate(SUPERSCRIPTS if is_superscript else SUBSCRIPTS)
    if is_superscript and FOOTNOTE_LABEL.fullmatch(content):
        return ""
    if is_superscript and content in ORDINAL_SUFFIXES:
        return content
    operator = "^" if is_superscript else "_"
    return operator + (content if content.isalnum() else f"({content})")
