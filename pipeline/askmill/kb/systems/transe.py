"""TransE (Bordes et al., 2013). A step touches only its own rows, so millions of entities fit."""

import math
from functools import partial
from pathlib import Path

import torch
from torch import Tensor, nn
from torch.nn import functional
from tqdm import tqdm

from askmill.config.params import TransE as TransEParams
from askmill.errors import AskmillError
from askmill.nn.devices import explain_out_of_memory, select_device
from askmill.nn.training.checkpoints import Checkpoint
from askmill.nn.training.cuda_graphs import GraphedStep
from askmill.runtime.heap import trim_heap_between

MIN_HELD_OUT_DEGREE = 3
QUERIES_PER_BATCH = 32


class Vectors(nn.Module):
    """Embeddings with one Adagrad accumulator a row."""

    weight: Tensor
    squared_gradients: Tensor

    def __init__(self, count: int, dimension: int) -> None:
        super().__init__()
        self.register_buffer("weight", torch.randn(count, dimension).mul_(dimension**-0.5))
        self.register_buffer("squared_gradients", torch.full((count,), 1e-8))

    def apply_adagrad_step(self, rows: Tensor, gradients: Tensor, rate: float) -> None:
        self.squared_gradients.index_add_(0, rows, gradients.square().sum(1))
        scale = self.squared_gradients[rows].rsqrt().mul_(-rate)
        self.weight.index_add_(0, rows, gradients * scale[:, None])


class TransE(nn.Module):
    def __init__(self, entity_count: int, predicate_count: int, dimension: int) -> None:
        super().__init__()
        self.entities = Vectors(entity_count, dimension)
        self.predicates = Vectors(predicate_count, dimension)

    def run_step(self, facts: Tensor, params: TransEParams) -> Tensor:
        """Minimise the margin loss against facts with a random subject or object."""
        count, device = len(facts), facts.device
        negative_rows = torch.randint(len(self.entities.weight), (count,), device=device)
        rows = torch.cat([facts[:, 0], facts[:, 2], negative_rows])
        entities = functional.normalize(self.entities.weight[rows])
        self.entities.weight[rows] = entities
        predicates = self.predicates.weight[facts[:, 1]].requires_grad_()
        subjects, objects, negatives = entities.requires_grad_().split(count)
        swaps_subject = torch.rand(count, 1, device=device) < 0.5
        negative = (
            torch.where(swaps_subject, negatives - objects, subjects - negatives) + predicates
        )
        positive = subjects + predicates - objects
        loss: Tensor = (params.margin + positive.norm(dim=1) - negative.norm(dim=1)).relu().sum()
        entity_gradients, predicate_gradients = torch.autograd.grad(loss, [entities, predicates])
        self.entities.apply_adagrad_step(rows, entity_gradients, params.rate)
        self.predicates.apply_adagrad_step(facts[:, 1], predicate_gradients, params.rate)
        return loss.detach()


def hold_out_facts(facts: Tensor, count: int) -> tuple[Tensor, Tensor]:
    """Return training and held-out facts. The latter's entities have `MIN_HELD_OUT_DEGREE`."""
    degrees = facts[:, [0, 2]].flatten().bincount()
    eligible = (degrees[facts[:, [0, 2]]].min(1).values >= MIN_HELD_OUT_DEGREE).nonzero()[:, 0]
    is_held_out = torch.zeros(len(facts), dtype=torch.bool)
    is_held_out[eligible[torch.randperm(len(eligible))[: min(count, len(eligible) // 10)]]] = True
    return facts[~is_held_out], facts[is_held_out]


@explain_out_of_memory("Lower kb.transe.dimension, or set CUDA_VISIBLE_DEVICES to an empty string.")
def train_transe(
    model: TransE, facts: Tensor, params: TransEParams, checkpoint_path: Path
) -> list[float]:
    """Return each epoch's mean loss. The model stays on the device that trained it."""
    checkpoint, device = Checkpoint(checkpoint_path), select_device()
    model, facts = model.to(device), facts.to(device)
    run_step = GraphedStep(partial(model.run_step, params=params), device)
    losses: list[float] = []
    if saved := checkpoint.load():
        model.load_state_dict(saved["model"])
        losses = saved["losses"]
    for epoch in tqdm(
        range(len(losses), params.epochs if len(facts) else 0), "TransE", disable=None
    ):
        torch.manual_seed(hash((params.seed, epoch)))
        batches = facts[torch.randperm(len(facts), device=device)].split(params.batch_size)
        total_loss = sum(run_step(batch) for batch in trim_heap_between(batches))
        losses.append(float(total_loss) / len(facts))
        if not math.isfinite(losses[-1]):
            raise AskmillError(f"The loss is not finite in epoch {epoch + 1}. Lower transe.rate.")
        if checkpoint.is_due():
            checkpoint.save(model=model.state_dict(), losses=losses)
    functional.normalize(model.entities.weight, out=model.entities.weight)
    return losses


def compute_filtered_hits_at_10(model: TransE, held_out: Tensor, facts: Tensor) -> float:
    """Return the share of held-out entities that rank in the top ten, ignoring other true ones."""
    entities, predicates, hit_count = model.entities.weight, model.predicates.weight, 0
    held_out, facts = held_out.to(entities.device), facts.to(entities.device)
    for source_column, target_column, sign in ((0, 2, 1), (2, 0, -1)):
        known_queries, queries = (
            rows[:, source_column] * len(predicates) + rows[:, 1] for rows in (facts, held_out)
        )
        is_related = torch.isin(known_queries, queries)
        known_queries, true_entities = known_queries[is_related], facts[is_related, target_column]
        targets = entities[held_out[:, source_column]] + sign * predicates[held_out[:, 1]]
        # The entities have unit length, so the nearest has the largest dot product.
        similarity_rows = (
            row for batch in targets.split(QUERIES_PER_BATCH) for row in batch @ entities.T
        )
        for query, entity, similarities in zip(
            queries, held_out[:, target_column], similarity_rows, strict=True
        ):
            true_similarity = similarities[entity].clone()
            similarities[true_entities[known_queries == query]] = -torch.inf
            hit_count += int((similarities >= true_similarity).count_nonzero()) < 10
    return hit_count / (2 * len(held_out))
