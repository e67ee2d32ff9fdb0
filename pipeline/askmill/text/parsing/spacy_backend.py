"""Parsing with spaCy."""

from spacy.tokens import Doc
from thinc.api import use_ops
from threadpoolctl import threadpool_limits

from askmill.errors import AskmillError
from askmill.text.parsing.parse import ROOT, Parse, Word
from askmill.text.parsing.tiger import convert_tiger_tree
from askmill.text.parsing.trees import Node
from askmill.text.parsing.universal import convert_to_universal
from askmill.text.spacy_models import load_spacy

UNUSED_COMPONENTS = ["ner", "lemmatizer", "attribute_ruler", "senter"]
# Each label scheme is recognised by two of its labels.
CONVERTERS = {("dobj", "pobj"): convert_to_universal, ("sb", "oa"): convert_tiger_tree}


class SpacyParser:
    def __init__(self, model: str) -> None:
        # NumPy's matrix product is up to three times as fast as the one that spaCy ships.
        with use_ops("numpy", use_blis=False):
            self._nlp = load_spacy(model, exclude=UNUSED_COMPONENTS)
        self.language = str(self._nlp.lang)
        labels = set(self._nlp.pipe_labels.get("parser", []))
        self._converters = [CONVERTERS[scheme] for scheme in CONVERTERS if {*scheme} <= labels]
        if not self._converters and not {"nsubj", "obj"} <= labels:
            raise AskmillError(
                f"The spaCy model {model} gives no Universal Dependencies labels, nor any that "
                "convert to them. Choose another parser.model, or set parser.backend to stanza."
            )

    def parse(self, sentences: list[str]) -> list[Parse]:
        tokenized = [self._tokenize_sentence(sentence) for sentence in sentences]
        with threadpool_limits(1, "blas"):  # there is one worker process for each core
            docs = list(self._nlp.pipe((doc for doc, _ in tokenized), batch_size=64))
        return [
            self._build_parse(doc, starts) for doc, (_, starts) in zip(docs, tokenized, strict=True)
        ]

    def _tokenize_sentence(self, sentence: str) -> tuple[Doc, list[int]]:
        """Return a one-sentence Doc without whitespace tokens, and its tokens' offsets."""
        tokens = [token for token in self._nlp.tokenizer(sentence) if not token.is_space]
        doc = Doc(
            self._nlp.vocab,
            words=[token.text for token in tokens],
            spaces=[bool(token.whitespace_) for token in tokens],
            sent_starts=[index == 0 for index in range(len(tokens))],
        )
        # Tokeniser exceptions set the norms that the models were trained on.
        for word, token in zip(doc, tokens, strict=True):
            word.norm_ = token.norm_
        return doc, [token.idx for token in tokens]

    def _build_parse(self, doc: Doc, starts: list[int]) -> Parse:
        nodes = [
            Node(t.lower_, t.tag_, t.pos_, ROOT if t.head.i == t.i else t.head.i, t.dep_.lower())
            for t in doc
        ]
        for convert_tree in self._converters:
            convert_tree(nodes)
        return [
            Word(start, start + len(token), node.pos, node.head, node.relation)
            for start, token, node in zip(starts, doc, nodes, strict=True)
        ]
