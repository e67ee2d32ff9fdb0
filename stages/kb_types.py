"""One type context for each entity of the questions."""

from collections import Counter

from tqdm import tqdm

from askmill.config.params import Params
from askmill.kb.mining.entity_types import choose_types, read_entities_with_openings
from askmill.kb.tables import ARTICLES, ENTITIES, ENTITY_TYPES, FACTS, QUESTIONS, REDIRECTS
from askmill.project.stage import run_stage
from askmill.project.tables import get_table_path, write_table
from askmill.runtime.counts import Counts


def main(_: Params) -> Counts:
    entities = read_entities_with_openings(
        entities=get_table_path(ENTITIES),
        facts=get_table_path(FACTS),
        questions=get_table_path(QUESTIONS),
        articles=get_table_path(ARTICLES),
        redirects=get_table_path(REDIRECTS),
    )
    rejected: Counter[str] = Counter()
    types = list(tqdm(choose_types(entities, rejected), "Choosing", unit=" types", disable=None))
    notes = {
        "with_article": sum(entity["title"] is not None for entity in entities),
        "source": Counter(row["source"] for row in types),
    }
    return Counts(len(entities), write_table(ENTITY_TYPES, types), rejected, notes)


if __name__ == "__main__":
    run_stage(main)
