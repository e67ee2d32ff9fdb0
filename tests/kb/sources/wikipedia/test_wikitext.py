import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from askmill.kb.sources.wikipedia import sentinels
from askmill.kb.sources.wikipedia.templates import RENDERERS
from askmill.kb.sources.wikipedia.wikitext import convert_to_prose

TOWN = "Tarvik is a town."


@pytest.mark.parametrize(
    ("wikitext", "prose"),
    [
        (
            "The canal runs {{convert|42|km|mi}} and serves {{formatnum:18500}} homes.",
            "The canal runs 42 km and serves 18500 homes.",
        ),
        (
            "It is {{convert|6|ft|2|in|m}} or {{cvt|1|to|2|m|abbr=on}}.",
            "It is 6 ft 2 in or 1 to 2 m.",
        ),
        ("Tarvik is a town. It has {{unheard of|3}} mills. It is old.", f"{TOWN} It is old."),
        (
            "[[File:Quay.png|thumb|240px|The quay at [[Velmora]]]] Velmora is a port. "
            "[[Category:Ports]] [[de:Velmora]]",
            "Velmora is a port.",
        ),
        (
            "[[File:Quay.png|By [http://x.org Brenn]]] '''Tarvik''' is a [[Town (Sweden)|town]].",
            TOWN,
        ),
        ('Tarvik<ref name="a"/> is a town.<ref>See {{cite|x}}.</ref>{{fact}}', TOWN),
        ("{{Infobox town\n|map={{map|[[a|b]]}}\n}}\nTarvik is a town.", TOWN),
        ("{| class=x\n|a\n{|\n|b\n|}\nmore of a cell\n|}\nTarvik is a town.", TOWN),
        ("{{table start}}\n|-\n| a\nmore of a cell\n|}\nTarvik is a town.", TOWN),
        (
            "Tarvik is a town. <!-- old {{box --> It has {{nowrap|two mills}}.",
            f"{TOWN} It has two mills.",
        ),
        ("Tarvik ({{IPA-sv|ˈtɑːrviːk}}) is a town.", TOWN),
        (
            "Brenn ({{IPA|b}}; born {{birth date|1903|4|02}}) sang.",
            "Brenn (born 2 April 1903) sang.",
        ),
        ("== Mills ==\n* a list\nTarvik&nbsp;is a\ntown.\n\nIt is old.", f"{TOWN}\n\nIt is old."),
        ("It is ''Eagle''{{'}}s side.", "It is Eagle's side."),
        ("Tarvik is a town.&#" + "1" * 5000 + ";", TOWN),
        ("* <small><span>[[Oss\n" * 40 + TOWN, TOWN),
        ("Tarvik is a town. Its area is <math>x^2</math> acres.", TOWN),
    ],
    ids=lambda text: text[:30],
)
def test_markup_becomes_prose(wikitext, prose):
    assert convert_to_prose(wikitext) == prose


@pytest.mark.parametrize(
    ("markup", "expected"),
    [
        ("{{convert|1.2|e6acre|km2}}", "1.2 million acres"),
        ("{{convert|12|st|4|lb|kg}}", "12 st 4 lb"),
        ("{{convert|2|Moilbbl/d}}", "2 million barrels/d"),
        ("{{convert|3|to(-)|5|m3|abbr=on}}", "3 to 5 m³"),
        ("{{convert|9|acre|adj=on}}", "9 acre"),
        ("{{Convert | 12\n| km }}", "12 km"),
        ("{{circa|1510|1570}}", "c. 1510 – c. 1570"),
        ("{{as of|2021|lc=y}}", "as of 2021"),
        ("{{as\u00a0_of|2021}}", "As of 2021"),
        ("{{As of|2020|5|4|df=US}}", "As of May 4, 2020"),
        ("{{as of|2019|alt=at the last count}}", "at the last count"),
        ("{{val|1.5|e=6|u=m}}", "1.5×10⁶ m"),
        ("1{{frac|1|2}}", "1 1/2"),
        ("{{coord|12|19|N|70|1|W|type:city}}", "12°19′N 70°1′W"),
        ("{{HMS|Petrel|1899|6}}", "HMS Petrel"),
        ("{{ship|SS|Oss|1902}}", "SS Oss (1902)"),
        ("{{langx|sv|Örlunda}}", "Örlunda"),
        ("{{lang-ru|Осс|Oss}}", "Осс"),
        ("{{lang|2=a=b|1=de|italic=no}}", "a=b"),
        ("{{nowrap|[[Energy|E=mc]]}}", "E=mc"),
        ("{{nihongo||温泉町|Onsenmachi}}", "Onsenmachi"),
        ("{{interlanguage link|Ida Holm\n|sv}}", "Ida Holm"),
        ("{{IPAc-en|ˈ|ɒ|s}}", "/ˈɒs/"),
        ("[[re:Union]]", "re:Union"),
        ("[[It: Chapter Two]]", "It: Chapter Two"),
        ("[[No: The Film|No]]", "No"),
        ("[[Velmora (port)|]]", "Velmora"),
        ("[[doi:10.1/x|a paper]]", "a paper"),
        ("[[Media:Oss.ogg|a song]]", "a song"),
        ("3×10<sup>6</sup> or 10<sup>&minus;2</sup>", "3×10⁶ or 10⁻²"),
        ("2<sup>''n''</sup> CO<sub>2</sub><sup>[1]</sup> 4<sup>th</sup>", "2^n CO₂ 4th"),
        ("''Oss''<nowiki/>'s", "Oss's"),
        ("''Oss''<ref>Holm</ref>'s", "Oss's"),
        ("''Oss''{{efn|Holm}}'s", "Oss's"),
        ("''[[Oss]]'''s", "Oss's"),
        ("'''Oss''''s", "Oss's"),
        ("<nowiki>''Oss''</nowiki>", "''Oss''"),
        ("x<y and z>w", "x<y and z>w"),
        ("a<b and c>d", "a<b and c>d"),
        ('<span class="a">Oss</span>', "Oss"),
    ],
)
def test_inline_markup_gives_the_text_that_a_reader_sees(markup, expected):
    assert convert_to_prose(f"It is {markup} now.") == f"It is {expected} now."


@pytest.mark.parametrize(
    "sentence",
    [
        "The mayor, {{unheard of|Ida Holm\n|sv}}, left.",
        "The mayor {{unheard of\n|name=Ida Holm\n}} left.",
        "The mayor,\n{{unheard of|Ida Holm}}\nwho was old, left.",
        "{{unheard of\n|name=Petrel}} was a gunboat.",
        "It is {{nihongo|}} now.",
        "It is {{convert|3|unheard-of}} long.",
        "It holds 10<sup><b>6</b></sup> m.",
        "It is <unheard>old</unheard> now.",
    ],
)
def test_a_sentence_that_lost_words_is_dropped(sentence):
    assert convert_to_prose(f"{TOWN}\n{sentence} It is old.") == f"{TOWN} It is old."


@pytest.mark.parametrize(
    "wikitext",
    [
        "'''Tarvik'''<ref>a</ref> {{IPAc-en|t|ɑː}} {{respell|TAR|vik}} is a town.",
        "{{About|the town}}{{Coord|1|N|2|E|display=title}}'''Tarvik''' is a town.",
        "{{Unheard-of box\n| name = Tarvik\n}}'''Tarvik''' is a town.",
        "{{Unheard-of sidebar}}\nTarvik is a town.",
        "{{s-start}}\n|-\n| Mayor || Ida Holm\n{{s-end}}\nTarvik is a town.",
        "{{s-start}}\n|-\n| Mayor\n{{unheard-of closer}}\n\nTarvik is a town.",
        "{| class=x\n|-\n| Mayor\n{{end}}\nTarvik is a town.",
        "{| class=x\n| a\n{{div col end}}\nmore of a cell\n|}\nTarvik is a town.",
    ],
)
def test_a_sentence_beside_a_template_or_table_is_kept(wikitext):
    assert convert_to_prose(wikitext) == TOWN


TEMPLATE_OPENERS = [f"{{{{{name}|" for name in RENDERERS]
FRAGMENTS = [
    *"{{ }} [[ ]] | <ref> </ref> <!-- <sup> </sup> <nowiki/> '' ''' ( ) {| |} = : 99 Oss".split(),
    *("\n", ". ", "{{s-end}}", "{{box\n|a=b}}"),
]
SENTINELS = [value for name, value in vars(sentinels).items() if name.isupper()]


@settings(max_examples=500)
@given(st.lists(st.sampled_from(FRAGMENTS) | st.sampled_from(TEMPLATE_OPENERS), max_size=40))
def test_no_markup_survives_however_broken(fragments):
    prose = convert_to_prose("".join(fragments))
    assert not [
        markup for markup in ("{{", "}}", "[[", "]]", "<ref", *SENTINELS) if markup in prose
    ]


@given(st.sampled_from(sorted(RENDERERS)), st.lists(st.text("1a=-{}<\n ", max_size=4), max_size=5))
def test_a_renderer_accepts_any_arguments(name, arguments):
    wikitext = "{{" + "|".join([name, *arguments]) + "}}"
    assert convert_to_prose(f"{TOWN}\n\n{wikitext}").startswith(TOWN)
