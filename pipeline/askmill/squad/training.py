"""Training one variant with one seed."""

from collections.abc import Sequence
from pathlib import Path
from typing import TypedDict

import torch

from askmill.config.params import ParserParams, Squad, Variant
from askmill.io.tables import Row
from askmill.nn.seq2seq.adapters import Adapter, add_adapter
from askmill.nn.seq2seq.model import QuestionModel, get_encoder_depth, load_backbone
from askmill.nn.seq2seq.modules import NO_MODULES, Modules
from askmill.nn.seq2seq.storage import save_question_model
from askmill.nn.seq2seq.vocabulary import load_vocabulary
from askmill.nn.training.loop import Trainer
from askmill.squad.variants import MASKED_VARIANTS


class History(TypedDict):
    row_count: int
    curve: list[Row]


def train_variant(
    variant: Variant,
    seed: int,
    params: Squad,
    parser: ParserParams,
    rows: Sequence[Row],
    checkpoint: Path,
    model_directory: Path,
) -> History:
    train, dev = ([row for row in rows if row["split"] == split] for split in ("train", "dev"))
    torch.manual_seed(seed)
    backbone = load_backbone(params.backbone, params.training.dropout, params.freeze_embeddings)
    adapter = Adapter(params.backbone, params.adapter_rank) if params.adapter_rank else None
    if adapter:
        add_adapter(backbone, adapter.rank)
    modules = (
        NO_MODULES
        if variant == "base"
        else Modules.from_variant(variant, params.structure, get_encoder_depth(backbone))
    )
    model = QuestionModel(backbone, load_vocabulary(params.backbone, params.prompt), modules)
    trainer = Trainer(model, params.training, seed, checkpoint)
    curve = trainer.fit(train, dev)
    if trainer.accelerator.is_main_process:
        input_settings = {
            "track": "squad",
            "parser": parser.model_dump(),
            # The manifest needs a value, which a model without a mask ignores.
            "relations": params.relations if variant in MASKED_VARIANTS else "core",
            "max_tokens": params.max_tokens,
            "context_tokens": params.context_tokens,
        }
        save_question_model(model, model_directory, input_settings, adapter)
    return {"row_count": len(train), "curve": [{"seed": seed, **point} for point in curve]}
