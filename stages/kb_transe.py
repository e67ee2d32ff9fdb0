"""TransE vectors for every entity and predicate."""

from collections import Counter

import torch

from askmill.config.params import Params
from askmill.kb.systems.fact_vectors import index_facts, save_transe
from askmill.kb.systems.transe import (
    TransE,
    compute_filtered_hits_at_10,
    hold_out_facts,
    train_transe,
)
from askmill.kb.tables import FACTS
from askmill.project.paths import TRANSE_MODEL
from askmill.project.stage import create_state_directory, run_stage
from askmill.project.tables import load_arrow_table
from askmill.project.training import write_curve
from askmill.runtime.counts import Counts
from askmill.runtime.heap import retain_freed_memory


def main(params: Params) -> Counts:
    settings = params.kb.transe
    torch.manual_seed(settings.seed)
    facts, names = index_facts(load_arrow_table(FACTS))
    train, held_out = hold_out_facts(facts, settings.held_out_facts)
    model = TransE(len(names["entities"]), len(names["predicates"]), settings.dimension)
    losses = train_transe(model, train, settings, create_state_directory() / "checkpoint.pt")
    save_transe(model, names, TRANSE_MODEL)
    curve = [{"epoch": epoch, "train_loss": loss} for epoch, loss in enumerate(losses, 1)]
    write_curve("kb/transe", curve)
    hits = round(compute_filtered_hits_at_10(model, held_out, facts), 4) if len(held_out) else None
    return Counts(len(facts), len(train), Counter(held_out=len(held_out)), {"hits_at_10": hits})


if __name__ == "__main__":
    retain_freed_memory()
    run_stage(main)
