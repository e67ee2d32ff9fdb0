"""R-TransE: the question of the training fact with the nearest TransE vectors."""

from askmill.kb.systems.fact_vectors import load_fact_vectors
from askmill.kb.systems.interface import Run
from askmill.kb.systems.memory import find_nearest_indices, read_memory, save_memory
from askmill.kb.tables import FoldExample

train_model = save_memory


def generate_outputs(run: Run, examples: list[FoldExample]) -> list[list[str]]:
    memory = read_memory(run)
    queries = load_fact_vectors(run.transe_directory, examples).flatten(1).numpy()
    candidates = load_fact_vectors(run.transe_directory, memory).flatten(1).numpy()
    return [
        memory[index]["template"].split() for index in find_nearest_indices(queries, candidates)
    ]
