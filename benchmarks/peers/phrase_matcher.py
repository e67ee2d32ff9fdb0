"""Sentences that hold both ends of a fact, with spaCy's tokeniser, sentencizer and matcher."""

import json
import sys
from collections import Counter, defaultdict
from itertools import permutations

import pyarrow.parquet as pq
import spacy
from spacy.matcher import PhraseMatcher

facts, entities, articles = (pq.read_table(path).to_pylist() for path in sys.argv[1:])
nlp = spacy.blank("en")
nlp.add_pipe("sentencizer")
stated = Counter(
    tuple(nlp.vocab.strings.add(f[end]) for end in ("subject", "object")) for f in facts
)
matcher = PhraseMatcher(nlp.vocab, attr="LOWER")
for entity in entities:
    if names := [name for name in [entity["name"], *entity["aliases"]] if name]:
        matcher.add(entity["entity"], [nlp.make_doc(name) for name in names])
alignments = 0
for document in nlp.pipe(article["text"] for article in articles):
    homes = [number for number, sentence in enumerate(document.sents) for _ in sentence]
    mentioned = defaultdict(set)
    for entity, start, _ in matcher(document):
        mentioned[homes[start]].add(entity)
    for found in mentioned.values():
        alignments += sum(stated.get(pair, 0) for pair in permutations(found, 2))
print(json.dumps({"alignments": alignments}))
