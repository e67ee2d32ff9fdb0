"""Questions tokenised as Du et al.'s references are: Penn Treebank style, in lower case."""

from askmill.runtime.imports import import_nltk

TOKENIZER_NAME = "treebank-lower"
_TREEBANK = import_nltk().tokenize.TreebankWordTokenizer()


def tokenize_question(text: str) -> str:
    return " ".join(_TREEBANK.tokenize(text.strip(), convert_parentheses=True)).lower()
