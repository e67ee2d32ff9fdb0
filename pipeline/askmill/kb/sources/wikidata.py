"""Which of Wikidata's triples state facts, and the names of its properties."""

import re

from askmill.kb.ids import WIKIDATA_ID

INSTANCE_OF, FREEBASE_LINK = "P31", "P646"
# Statement nodes, references and qualifiers, and the description of the export itself.
INTERNAL_PREDICATE = re.compile(r"https?://(?:www\.wikidata\.org/prop/|wikiba\.se/)")
INTERNAL_SUBJECT = re.compile(
    r"https?://(?:wikiba\.se/|www\.wikidata\.org/|[\w.-]+\.wik[a-z]+\.org/)"
)
ITEM_METADATA = re.compile(r"https?://schema\.org/(?:description|version|dateModified)$")
PREPOSITIONS = ("after", "as", "at", "by", "for", "from", "in", "on", "to", "with")

# For a file that does not label its properties, as an export of single items does not.
COMMON_PROPERTIES = dict(
    pair.strip().split(" ", 1)
    for pair in """P6 head of government, P17 country, P19 place of birth, P20 place of death,
    P21 sex or gender, P22 father, P25 mother, P26 spouse, P27 country of citizenship,
    P30 continent, P31 instance of, P35 head of state, P36 capital, P37 official language,
    P38 currency, P39 position held, P40 child, P47 shares border with, P50 author,
    P54 member of sports team, P57 director, P58 screenwriter, P69 educated at, P84 architect,
    P86 composer, P101 field of work, P102 member of political party, P103 native language,
    P106 occupation, P108 employer, P112 founded by, P119 place of burial, P123 publisher,
    P127 owned by, P131 located in the administrative territorial entity, P135 movement,
    P136 genre, P138 named after, P140 religion, P155 follows, P156 followed by,
    P159 headquarters location, P161 cast member, P162 producer, P166 award received,
    P169 chief executive officer, P170 creator, P175 performer, P176 manufacturer, P178 developer,
    P264 record label, P272 production company, P276 location, P279 subclass of, P361 part of,
    P364 original language, P407 language of work or name, P413 position played on team,
    P452 industry, P463 member of, P495 country of origin, P509 cause of death, P527 has part,
    P551 residence, P569 date of birth, P570 date of death, P571 inception,
    P576 date of dissolution, P577 publication date, P580 start time, P582 end time,
    P585 point in time, P641 sport, P734 family name, P735 given name, P737 influenced by,
    P749 parent organization, P800 notable work, P802 student, P937 work location,
    P1066 student of, P1082 population, P1128 number of employees, P1196 manner of death,
    P1303 instrument, P1412 languages spoken, P1477 birth name, P1971 number of children,
    P2044 elevation above sea level, P2046 area, P2048 height, P3373 sibling""".split(",")
)


def is_internal(subject: str, predicate: str) -> bool:
    """Both are normalized ids, so items and direct claims no longer have an IRI."""
    if WIKIDATA_ID.fullmatch(subject):
        return bool(INTERNAL_PREDICATE.match(predicate) or ITEM_METADATA.match(predicate))
    is_export_vocabulary = any(host in predicate for host in ("schema.org", "creativecommons.org"))
    return bool(
        INTERNAL_PREDICATE.match(predicate)
        or (INTERNAL_SUBJECT.match(subject) and (is_export_vocabulary or "w3.org" in predicate))
    )


def name_property(identifier: str, label: str | None) -> str | None:
    """`label` is that of the `P` id. SimpleQuestions writes the inverse of P19 as R19."""
    label = label or COMMON_PROPERTIES.get(f"P{identifier[1:]}")
    if not label or identifier.startswith("P"):
        return label
    if label.endswith(" of"):
        return f"has {label.removesuffix(' of')}"
    if label.split()[-1] in PREPOSITIONS or label.split()[0].endswith("ed"):
        return f"inverse of {label}"
    return f"{label.removeprefix('has ')} of"
