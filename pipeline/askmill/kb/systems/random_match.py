"""SELECT: a random training question with the same answer type or, for unseen types, predicate."""

import random
from collections import defaultdict
from operator import itemgetter

from askmill.kb.systems.interface import Run
from askmill.kb.systems.memory import read_memory, save_memory
from askmill.kb.tables import FoldExample

train_model = save_memory


def generate_outputs(run: Run, examples: list[FoldExample]) -> list[list[str]]:
    get_group = itemgetter("object_type" if run.setup == "predicate" else "predicate")
    memory, groups = read_memory(run), defaultdict(list)
    for row in memory:
        groups[get_group(row)].append(row)
    matches = (
        random.Random(f"{run.params.seed}/{row['id']}").choice(groups[get_group(row)] or memory)
        for row in examples
    )
    return [match["template"].split() for match in matches]
