"""The training question that best matches the contexts by BM25."""

import math
from collections import defaultdict
from collections.abc import Iterable
from functools import cache

import numpy as np
from numpy.typing import NDArray
from rank_bm25 import BM25Okapi

from askmill.kb.systems.interface import Run
from askmill.kb.systems.memory import build_query, read_memory, save_memory
from askmill.kb.tables import FoldExample

K1, B = 1.2, 0.75

train_model = save_memory


class Bm25Index:
    """BM25 is a sum over terms, so each term is scored once, on the documents that contain it."""

    def __init__(self, documents: list[list[str]]) -> None:
        self._bm25 = BM25Okapi(documents, k1=K1, b=B)
        self._postings: dict[str, list[int]] = defaultdict(list)
        for index, document in enumerate(documents):
            for term in set(document):
                self._postings[term].append(index)
        # Lucene's IDF. rank-bm25's is negative for common terms, and then replaced by a constant.
        self._bm25.idf = {
            term: math.log1p((len(documents) - len(indices) + 0.5) / (len(indices) + 0.5))
            for term, indices in self._postings.items()
        }
        self._score_term = cache(self._compute_term_scores)

    def score_documents(self, query: Iterable[str]) -> NDArray[np.float64]:
        scores = np.zeros(self._bm25.corpus_size)
        for term in filter(self._postings.__contains__, query):
            indices, term_scores = self._score_term(term)
            scores[indices] += term_scores
        return scores

    def _compute_term_scores(self, term: str) -> tuple[NDArray[np.intp], NDArray[np.float64]]:
        indices = self._postings[term]
        return np.array(indices), np.array(self._bm25.get_batch_scores([term], indices))


def generate_outputs(run: Run, examples: list[FoldExample]) -> list[list[str]]:
    questions = [row["template"].split() for row in read_memory(run)]
    index = Bm25Index(questions)
    queries = [build_query(run, example) for example in examples]
    matches = {query: int(index.score_documents(query).argmax()) for query in set(queries)}
    return [questions[matches[query]] for query in queries]
