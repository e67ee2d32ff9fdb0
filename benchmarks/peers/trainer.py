"""Seq2SeqTrainer on Askmill's token ids: at its `best`, or `padded` as lmqg trains."""

import json
import sys

import pyarrow.parquet as pq
import torch
import transformers

tensors, steps, batch_size, way = sys.argv[1:]
is_best, backbone = way == "best", "google-t5/t5-small"
train, dev = (
    pq.read_table(tensors, columns=["input_ids", "labels"], filters=[("split", "=", split)])
    for split in ("train", "dev")
)
model = transformers.AutoModelForSeq2SeqLM.from_pretrained(backbone, dropout_rate=0.0)
model.get_input_embeddings().requires_grad_(not is_best)
collate = transformers.DataCollatorForSeq2Seq(transformers.AutoTokenizer.from_pretrained(backbone))


def pad_inputs(rows):
    batch = collate(rows)
    width = 512 - batch["input_ids"].shape[1]
    for name in ("input_ids", "attention_mask"):
        batch[name] = torch.nn.functional.pad(batch[name], (0, width))
    return batch


# Emulated, bf16 would slow the peer down.
has_native_bf16 = torch.cuda.is_available() or any(
    map(torch.cpu.get_capabilities().get, ("avx512_bf16", "amx_bf16"))
)
settings = transformers.Seq2SeqTrainingArguments(
    "stock",
    max_steps=int(steps),
    per_device_train_batch_size=int(batch_size),
    per_device_eval_batch_size=int(batch_size),
    learning_rate=0.0007,
    warmup_steps=20,
    bf16=is_best and has_native_bf16,
    use_cpu=not torch.cuda.is_available(),
    train_sampling_strategy="group_by_length" if is_best else "random",
    save_strategy="no",
    report_to="none",
    disable_tqdm=True,
)
trainer = transformers.Seq2SeqTrainer(
    model,
    settings,
    data_collator=collate if is_best else pad_inputs,
    train_dataset=train.to_pylist(),
    eval_dataset=dev.to_pylist(),
)
summary = {"seconds": trainer.train().metrics["train_runtime"]}
if is_best:
    summary["dev_loss"] = trainer.evaluate()["eval_loss"]
    trainer.save_model()
print(json.dumps(summary))
