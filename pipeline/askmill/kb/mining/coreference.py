"""Rule-based coreference: the pronouns and short names that refer to an article's subject."""

import re
from collections.abc import Iterator

# At the start of a sentence, or after an opening phrase such as `As of the 2010 census, `.
CLAUSE_START = re.compile(
    r"(?:(?:As of|At|In|According to) [^,]{1,40}, )?"
    r"(?P<mention>[Ii]ts?(?= )|[Tt]he (?P<noun>[a-z]{3,})\b)"
)
BIRTH_DATE = re.compile(r"[(;] ?born\b")
PERSONAL_NAME = re.compile(r"(?:[^\W\da-z][\w.'’-]* (?:[a-z]{2,3} ){0,2}){0,3}([^\W\da-z][\w'’-]+)")
NAME_SUFFIX = re.compile(r",? (?:[JS]r\.?|I{2,3}|IV)$")
# The subject is a person if "He" and "She" start this many times more sentences than "It".
MIN_PERSONAL_PRONOUN_RATIO = 3


def find_subject_coreferences(name: str, sentences: list[str]) -> Iterator[tuple[int, int, int]]:
    """Yield (sentence index, start, end) for each reference to the subject, `name`.

    A person is "he", "she" or the surname. A thing is an opening "It", or "The film"
    if the first sentence calls it a film.
    """
    if surname := _find_surname(name, sentences):
        pattern = re.compile(rf"\b(?:[Hh]e|[Ss]he|^His|^Her|{re.escape(surname)})\b")
        for index, text in enumerate(sentences):
            for match in pattern.finditer(text):
                if index == 0 or not _follows_given_name(text, match):
                    yield index, *match.span()
    else:
        type_nouns = {None, "population", *re.findall(r"\w+", sentences[0])}
        for index, text in enumerate(sentences):
            if (start_match := CLAUSE_START.match(text)) and start_match["noun"] in type_nouns:
                yield index, *start_match.span("mention")


def _find_surname(name: str, sentences: list[str]) -> str | None:
    """Return None unless the article treats its subject as a person."""
    if not (match := PERSONAL_NAME.fullmatch(NAME_SUFFIX.sub("", name))):
        return None
    if BIRTH_DATE.search(sentences[0]):
        return match[1]
    openers = ("He ", "She ", "His ", "Her ", *[f"{match[1]} "] * (" " in name))
    personal_count = sum(text.startswith(openers) for text in sentences)
    neuter_count = sum(text.startswith("It ") for text in sentences)
    return match[1] if personal_count > MIN_PERSONAL_PRONOUN_RATIO * neuter_count else None


def _follows_given_name(text: str, match: re.Match[str]) -> bool:
    """After the first sentence, "Tom Brenn" in Ada Brenn's article is another person."""
    previous = text[: match.start()].split()[-1:]
    return match[0].istitle() and any(word.istitle() and word.isalpha() for word in previous)
