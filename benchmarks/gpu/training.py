"""Training t5-base and the kb network, from random weights: a step's time ignores their values."""

import math
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import pyarrow.parquet as pq
import torch
import transformers

from askmill.config.params import Network, Training, load_params
from askmill.io.tables import Row
from askmill.kb.systems.network_system import NetworkSystem, build_vocabulary
from askmill.nn.seq2seq.model import QuestionModel
from askmill.nn.seq2seq.modules import Modules
from askmill.nn.seq2seq.vocabulary import load_vocabulary
from askmill.nn.training.loop import Trainer
from askmill.runtime.heap import retain_freed_memory

from .timing import StepClock, Timing

PARAMS = load_params(Path(__file__).parents[2] / "profiles" / "sample.yaml")
BACKBONE = "google-t5/t5-base"
NETWORK = Network(vocabulary_size=30_000, word_size=300, context_size=200, decoder_size=500)
FACT_SIZE, NETWORK_BATCH_SIZE = 200, 200


def read_split(tables: Path, split: str) -> list[Row]:
    table = pq.read_table(tables / "squad/tensors.parquet", filters=[("split", "=", split)])
    return table.to_pylist()


def build_backbone(attention: str) -> Any:
    config = transformers.AutoConfig.from_pretrained(BACKBONE)
    with torch.device("cuda"):
        backbone = transformers.AutoModelForSeq2SeqLM.from_config(
            config, attn_implementation=attention
        )
    backbone.get_input_embeddings().requires_grad_(False)
    return backbone


class TimedTrainer(Trainer):
    clock: StepClock

    def _run_step(self, *arguments: Any) -> None:
        super()._run_step(*arguments)
        self.clock.record_step(self.progress.step)


def time_fit(
    model: Any, rows: list[Row], params: Training, step_count: int, compiles: bool = False
) -> Timing:
    epochs = (step_count - 0.5) / math.ceil(len(rows) / params.batch_size)
    with TemporaryDirectory() as directory:
        params = params.model_copy(update={"epochs": epochs})
        trainer = TimedTrainer(model, params, 0, Path(directory, "checkpoint"))
        if compiles:  # as a whole epoch would
            trainer.step.compile_model()
        trainer.clock = StepClock(step_count)
        trainer.fit(rows, rows[:1])
    return trainer.clock.get_times()


def time_askmill(tables: Path, batch_size: int, step_count: int) -> Timing:
    modules = Modules.from_variant("both", PARAMS.squad.structure, depth=12)
    model = QuestionModel(build_backbone("eager"), load_vocabulary(BACKBONE, "cloze"), modules)
    params = PARAMS.squad.training.model_copy(update={"batch_size": batch_size})
    return time_fit(model, read_split(tables, "train"), params, step_count, compiles=True)


def time_stock_trainer(tables: Path, batch_size: int, step_count: int, compiles: bool) -> Timing:
    class ClockCallback(transformers.TrainerCallback):
        def on_step_end(self, args: Any, state: Any, control: Any, **_: Any) -> None:
            clock.record_step(state.global_step)

    rows = [
        {key: row[key] for key in ("input_ids", "labels")} for row in read_split(tables, "train")
    ]
    tokenizer = transformers.AutoTokenizer.from_pretrained(BACKBONE)
    with TemporaryDirectory() as directory:
        arguments = transformers.Seq2SeqTrainingArguments(
            directory,
            max_steps=step_count,
            per_device_train_batch_size=batch_size,
            bf16=True,
            optim="adamw_torch_fused",
            train_sampling_strategy="group_by_length",
            torch_compile=compiles,
            dataloader_num_workers=2,
            logging_nan_inf_filter=False,  # it waits for the device in every step
            save_strategy="no",
            report_to="none",
            disable_tqdm=True,
        )
        trainer = transformers.Seq2SeqTrainer(
            build_backbone("sdpa"),
            arguments,
            data_collator=transformers.DataCollatorForSeq2Seq(tokenizer, pad_to_multiple_of=8),
            train_dataset=rows,
            callbacks=[ClockCallback()],
        )
        clock = StepClock(step_count)
        trainer.train()
    return clock.get_times()


def time_network(tables: Path, step_count: int) -> Timing:
    """On the device that the process sees."""
    retain_freed_memory()
    examples = pq.read_table(tables / "kb/examples.parquet").to_pylist()
    tokens = build_vocabulary(examples, "context_copy", NETWORK.vocabulary_size)
    system = NetworkSystem("context_copy", tokens, NETWORK, FACT_SIZE, dropout=0.1)
    rows = system.build_training_rows(examples, torch.randn(len(examples), 3, FACT_SIZE))
    params = PARAMS.kb.training.model_copy(update={"batch_size": NETWORK_BATCH_SIZE})
    return time_fit(system.network, rows, params, step_count)
