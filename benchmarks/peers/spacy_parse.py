"""The stock pipeline on each passage of some SQuAD files."""

import gzip
import json
import sys
from pathlib import Path

import spacy

passages = {
    paragraph["context"]
    for name in sys.argv[1:]
    for article in json.loads(gzip.decompress(Path(name).read_bytes()))["data"]
    for paragraph in article["paragraphs"]
}
documents = spacy.load("en_core_web_sm").pipe(sorted(passages))
print(json.dumps({"passages": sum(document.has_annotation("DEP") for document in documents)}))
