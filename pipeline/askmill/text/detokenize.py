"""Reattaching punctuation that a tokeniser split from its words."""

import re

# Each pattern matches text whose spaces are removed. They apply in order.
JOINED_PATTERNS = [
    r"(?<=\w) [-–/] (?=\w|\[S\])|(?<=\]) [-–/] (?=\w)",  # hip-hop, and/or
    r"(?<=\S) ?' ?(?=(?:s|t|d|m|re|ve|ll)\b)",  # didn't
    r"(?<=\b[odlc]) ' (?=\w\w)",  # o'brien
    r"(?<![\d.])\d{1,3}(?: ?, \d{3}\b)+",  # 1,000, but not "in 1990, 100 came"
    r"(?<=\d) ?\. (?=\d)|(?<=\d) ?: (?=\d\d\b)",  # 3.5, 9:30
    r"(?<!['\w])[^\W\d] ?\.(?: ?[^\W\d] ?\.)+",  # u.s.
    r"(?<=\w) ?\. (?=(?:com|org|net)\b)",
    r"(?<=\b\w) & (?=\w\b)|(?<=\bat) & (?=t\b)",  # r&b, at&t
    r"(?<=\bc) \+ \+|(?<=\b[cf]) #|(?<=\s)# (?=\d)",  # c++, c#, #1
    r"[(\[$£€¿¡] | [)\]%:;°]|(?<=°) (?=[cf]\b)",
    r" (?=[?!.,](?!\w))",
]
JOINED = [re.compile(pattern, re.IGNORECASE) for pattern in JOINED_PATTERNS]
QUOTATIONS = [
    re.compile(r'(") ([^"]*?) ?(")'),
    re.compile(r"(“) ?([^“”]*?) ?(”)"),
    re.compile(r"(?<!\S)(') ((?:[^']|\b'\b)*?) (')(?!\w)"),
]
TRAILING_APOSTROPHE = re.compile(r"(?:(?<=s)|(?<=\w\win)) (?='(?!\w))")


def detokenize(text: str) -> str:
    """Remove the spaces that English typography would not have. No other character changes."""
    for pattern in JOINED:
        text = pattern.sub(lambda match: match[0].replace(" ", ""), text)
    for pattern in QUOTATIONS:
        text = pattern.sub(r"\1\2\3", text)
    return TRAILING_APOSTROPHE.sub("", text)
