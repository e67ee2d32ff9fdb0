"""Seconds for one TransE epoch, after one epoch of warm-up."""

from pathlib import Path
from tempfile import TemporaryDirectory

import pyarrow.parquet as pq

from askmill.kb.systems.fact_vectors import index_facts
from askmill.kb.systems.transe import TransE, train_transe

from .timing import Timing, time_call
from .training import FACT_SIZE, PARAMS

BATCH_SIZE, EPOCHS = 2048, 5


def time_askmill(tables: Path) -> Timing:
    facts, names = index_facts(pq.read_table(tables / "kb/facts.parquet"))
    model = TransE(len(names["entities"]), len(names["predicates"]), FACT_SIZE)

    def train_epochs(epochs: int) -> None:
        params = PARAMS.kb.transe.model_copy(update={"epochs": epochs, "batch_size": BATCH_SIZE})
        with TemporaryDirectory() as directory:
            train_transe(model, facts, params, Path(directory, "checkpoint"))

    train_epochs(1)
    return Timing(time_call(train_epochs, EPOCHS)[0].seconds / EPOCHS)


def time_pykeen(tables: Path) -> Timing:
    from pykeen import models, training, triples

    facts = pq.read_table(tables / "kb/facts.parquet").to_pandas().to_numpy(str)
    factory = triples.TriplesFactory.from_labeled_triples(facts)
    model = models.TransE(triples_factory=factory, embedding_dim=FACT_SIZE, random_seed=0).cuda()

    def train_epochs(epochs: int) -> None:
        loop = training.SLCWATrainingLoop(
            model=model, triples_factory=factory, automatic_memory_optimization=False
        )
        loop.train(factory, num_epochs=epochs, batch_size=BATCH_SIZE, use_tqdm=False)

    train_epochs(1)
    return Timing(time_call(train_epochs, EPOCHS)[0].seconds / EPOCHS)
