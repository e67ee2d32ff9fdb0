"""One epoch of PyKEEN's TransE, with its default optimiser and sampler."""

import json
import sys

import pandas as pd
import torch
from pykeen.models import TransE
from pykeen.training import SLCWATrainingLoop
from pykeen.triples import TriplesFactory

facts, dimension, batch_size = sys.argv[1:]
triples = TriplesFactory.from_labeled_triples(pd.read_parquet(facts).to_numpy(str))
model = TransE(triples_factory=triples, embedding_dim=int(dimension), random_seed=0)
model.to("cuda" if torch.cuda.is_available() else "cpu")
loop = SLCWATrainingLoop(model=model, triples_factory=triples)
loop.train(triples, num_epochs=1, batch_size=int(batch_size), use_tqdm=False)
torch.save(model.state_dict(), "pykeen.pt")
print(json.dumps({"facts": triples.num_triples}))
