"""IR: the training question that is nearest to the contexts by TF-IDF and LSA."""

import numpy as np
from sklearn.decomposition import TruncatedSVD
from sklearn.feature_extraction.text import TfidfVectorizer

from askmill.kb.systems.interface import Run
from askmill.kb.systems.memory import build_query, find_nearest_indices, read_memory, save_memory
from askmill.kb.tables import FoldExample

DIMENSION = 200

train_model = save_memory


def generate_outputs(run: Run, examples: list[FoldExample]) -> list[list[str]]:
    questions = [row["template"].split() for row in read_memory(run)]
    tf_idf = TfidfVectorizer(analyzer=list, dtype=np.float32)
    weights = tf_idf.fit_transform(questions)
    lsa = TruncatedSVD(min(DIMENSION, *weights.shape), random_state=run.params.seed).fit(weights)
    queries = [build_query(run, example) for example in examples]
    distinct_queries = sorted(set(queries))
    query_vectors = lsa.transform(tf_idf.transform(distinct_queries))
    indices = find_nearest_indices(query_vectors, lsa.transform(weights))
    matches = dict(zip(distinct_queries, indices, strict=True))
    return [questions[matches[query]] for query in queries]
