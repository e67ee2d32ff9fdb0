"""Saving a question model with all that is needed to load it offline."""

from dataclasses import asdict
from pathlib import Path
from typing import Any

from torch import Tensor, nn
from transformers import AutoModelForSeq2SeqLM
from transformers.initialization import no_init_weights

from askmill.nn.model_files import (
    WEIGHTS,
    load_tensors,
    load_weights,
    read_manifest,
    save_tensors,
    write_model_directory,
)
from askmill.nn.seq2seq.adapters import Adapter, add_adapter, merge_adapter
from askmill.nn.seq2seq.model import QuestionModel, load_backbone
from askmill.nn.seq2seq.modules import Modules
from askmill.nn.seq2seq.vocabulary import PROMPT_FIELDS, load_backbone_config, read_vocabulary

ADAPTER_WEIGHTS = "adapter.safetensors"


def save_question_model(
    model: QuestionModel, directory: Path, reads: dict[str, Any], adapter: Adapter | None = None
) -> None:
    """`reads` says how the model's input is made, so that it can be used outside its project.

    An `adapter` is merged into `model`. It is also saved alone, and can stand in for the weights.
    """
    vocabulary = model.vocabulary
    manifest = {
        "modules": asdict(model.added),
        "reads": reads,
        **{name: getattr(vocabulary, name) for name in PROMPT_FIELDS},
        "ties_output": model.backbone.lm_head.weight
        is model.backbone.get_input_embeddings().weight,
    }
    if adapter:
        manifest["adapter"] = adapter._asdict()
        trained = {name: weight.bfloat16() for name, weight in _get_trainable(model).items()}
        _merge_trained(model, trained)  # as rounded, so that both files give the same model
    with write_model_directory(directory, model, manifest) as temp_directory:
        model.backbone.config.save_pretrained(temp_directory)
        (temp_directory / "tokenizer.json").write_text(vocabulary.tokenizer.to_str(), "utf-8")
        if adapter:
            save_tensors(trained, temp_directory / ADAPTER_WEIGHTS)


def load_question_model(directory: Path) -> QuestionModel:
    manifest = read_manifest(directory)
    vocabulary, modules = read_vocabulary(directory, manifest), Modules(**manifest["modules"])
    if "adapter" in manifest and not (directory / WEIGHTS).exists():
        adapter = Adapter(**manifest["adapter"])
        backbone = load_backbone(adapter.backbone, dropout=0.0, freeze_embeddings=True)
        add_adapter(backbone, adapter.rank)
        model = QuestionModel(backbone, vocabulary, modules)
        _merge_trained(model, load_tensors(directory / ADAPTER_WEIGHTS))
        return model.eval()
    with no_init_weights():  # random initialisation takes longer than the rest of loading
        config = load_backbone_config(str(directory))
        backbone = AutoModelForSeq2SeqLM.from_config(config, attn_implementation="eager")
    backbone.tie_weights()
    model = QuestionModel(backbone, vocabulary, modules)
    if not manifest["ties_output"]:  # T5 1.1's config claims a tie that its weights do not have
        model.backbone.lm_head.weight = nn.Parameter(model.backbone.lm_head.weight.clone())
    load_weights(model, directory)
    return model


def _get_trainable(model: QuestionModel) -> dict[str, Tensor]:
    return {name: weight.data for name, weight in model.named_parameters() if weight.requires_grad}


def _merge_trained(model: QuestionModel, trained: dict[str, Tensor]) -> None:
    for name, weight in _get_trainable(model).items():
        weight.copy_(trained[name])
    merge_adapter(model)
