"""Small well-formed files for each fuzz target to start from, each with its suffix."""

import bz2

SQUAD = """{"data": [{"title": "T", "paragraphs": [{"context": "A b. B a.", "qas": [{"id": 1,
"question": "Q?", "is_impossible": false, "answers": [{"text": "b", "answer_start": 2}]}]}]}]}"""
MRQA = """{"header": {}}
{"context": "A b. C b", "qas": [{"qid": "a", "question": "Q", "answers": ["b"],
"detected_answers": [{"text": "b. C", "char_spans": [[2, 2]]}]}]}"""
DUMP_TRIPLES = r"""<fb:m.a> <fb:type.object.name> "Caf\u00e9 \"a\""@en .
<http://rdf.freebase.com/ns/m.a> <fb:type.object.type> <fb:a.b> .
<http://www.wikidata.org/entity/Q1> <http://www.wikidata.org/prop/direct/P646> "/m/a" .
<https://en.wikipedia.org/wiki/%C3%A9> <http://schema.org/about> <http://x/Q1> .
"""
OWN_TRIPLES = r"""<http://x/a> <http://schema.org/name> "A\U0001F30B"^^<http://x/t> . # c
_:b <p> _:c .
"""
TURTLE = """@prefix : <http://schema.org/> .
:a :b :c, "d"@en, 5, [ :e ( 1 ) ] ; a :T ; :name '''A\nb'''@en-GB .
"""
XML = b"""<mediawiki>
<page><title>Oss</title><ns>0</ns><revision><text>The [[Oss]] is a river.</text></revision></page>
<page><title>O</title><redirect title="a"/><revision><text>#redirect[[a]]</text></revision></page>
</mediawiki>"""
MARKUP = """{{Infobox|a=[[b|c]]
}}
''Oss'' ({{IPA|o}}; {{birth date|1903|4|2}}) is {{convert|1|to|2|m}}.<ref name=a>x</ref><!-- c -->
== H ==
{|
|-
|a
|}
[http://x.org y] &amp; &#233; <nowiki>z</nowiki> {{frac|1|2}} [[File:a|b]] {{as of|2001|5}}."""

SEEDS = {
    "questions": [
        (".json", SQUAD),
        (".jsonl", MRQA),
        (".csv", 'Title\nid,context,question,answer,answer_start\n1,"A, b. B a.",Q?,b,3\n'),
        (".tsv", "context\tquestion\tanswer\nA b. B b.\tQ?\tb\n"),
    ],
    "kb_lines": [
        (".txt", "www.freebase.com/m/0a\t/p/q\tm.b fb:m.c\tWho?\n"),
        (".csv", 'Title\nSubject;Predicate;Object;Question\nm.a;p;m.b;"Who; then?"\n'),
        (".ttl", TURTLE),
    ],
    "rdf": [(".nt", DUMP_TRIPLES), (".txt", OWN_TRIPLES), (".ttl", TURTLE)],
    "wiki_dump": [(".xml", XML), (".bz2", bz2.compress(XML[:90]) + bz2.compress(XML[90:]))],
    "cleaner": [(".txt", MARKUP)],
}
