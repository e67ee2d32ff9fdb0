"""A question model as a directory that transformers loads with no code of Askmill's."""

import json
from pathlib import Path
from typing import Any

from safetensors import SafetensorError
from tokenizers import Tokenizer
from tokenizers.processors import TemplateProcessing

from askmill.asking import facts, passages
from askmill.config.params import Decoding
from askmill.errors import AskmillError
from askmill.export.formats import Source
from askmill.export.model_card import render_model_card
from askmill.io.files import read_text, write_json
from askmill.kb.systems import pretrained
from askmill.nn.model_files import find_model_directory, read_manifest
from askmill.nn.seq2seq.families import FAMILIES
from askmill.nn.seq2seq.vocabulary import UNKNOWN_TOKENS, Vocabulary
from askmill.runtime.text_systems import SYSTEM_MANIFEST

KB_ADVICE = "Add pretrained to kb.systems, run `dvc repro`, and export that system's model."


def write_stock_model(source: Source, directory: Path) -> str:
    model_directory = _find_exportable_model(Path(source.name))
    # Imported after the checks, so that a refusal does not wait for transformers.
    from askmill.nn.seq2seq.storage import load_question_model

    manifest, model = read_manifest(model_directory), load_question_model(model_directory)
    input_settings = {"max_tokens": pretrained.MAX_TOKENS, **manifest["reads"]}
    decoding = passages.DECODING if input_settings["track"] == "squad" else facts.DECODING
    backbone, vocabulary = model.extract_backbone(), model.vocabulary
    _save_tokenizer(vocabulary, backbone.config, input_settings["max_tokens"], directory)
    backbone.generation_config = _build_generation_config(backbone.config, vocabulary, decoding)
    backbone.config.tie_word_embeddings = manifest["ties_output"]
    backbone.config.task_specific_params = None  # the backbone's summarisation prompts
    _save_backbone(backbone, directory)
    card = render_model_card(backbone, vocabulary, input_settings, decoding)
    (directory / "README.md").write_text(card, "utf-8")
    return f"the model {model_directory}"


def _find_exportable_model(path: Path) -> Path:
    if (path / "memory.parquet").exists():
        raise AskmillError(
            f"{path} is a retrieval baseline: it holds training questions, and no weights. "
            + KB_ADVICE
        )
    if any((directory / SYSTEM_MANIFEST).exists() for directory in (path, *path.glob("seed-*"))):
        raise AskmillError(
            f"{path} belongs to `prompted` or to a system in systems/, which have no weights of "
            "Askmill's. Export a trained model, such as models/squad/base."
        )
    directory = find_model_directory(path)
    manifest = read_manifest(directory) if directory else {}
    if "system" in manifest:
        raise AskmillError(
            f"{path} is the second paper's network, which transformers has no class for. "
            + KB_ADVICE
        )
    if not directory or "track" not in manifest.get("reads", {}):
        raise AskmillError(
            f"{path} holds no question model. `dvc repro` trains one, such as models/squad/base or "
            "models/kb/predicate-0-pretrained."
        )
    model_type = json.loads(read_text(directory / "config.json"))["model_type"]
    if model_type in FAMILIES and FAMILIES[model_type].repair_backbone:
        key = (
            "squad.backbone" if manifest["reads"]["track"] == "squad" else "kb.pretrained.backbone"
        )
        raise AskmillError(
            f"{path} is a {model_type} model, which was trained with a repair to its attention "
            f"that transformers lacks. Set {key} to a T5, mT5 or BART, and run `dvc repro`."
        )
    if modules := [name for name in ("localness", "mask") if manifest["modules"][f"{name}_layers"]]:
        raise AskmillError(
            f"{path} has {' and '.join(modules)} layers in its encoder, which transformers cannot "
            "run. Add base to squad.variants, run `dvc repro`, and export models/squad/base."
        )
    return directory


def _save_tokenizer(vocabulary: Vocabulary, config: Any, max_tokens: int, directory: Path) -> None:
    """A pair of texts is framed as the model's input, and a single text as its target.

    The prompt cannot be a format string: BART's tokens would merge across its parts.
    """
    tokenizer = Tokenizer.from_str(vocabulary.tokenizer.to_str())
    parts = {
        "lead": vocabulary.lead_ids,
        "before_answer": vocabulary.before_answer,
        "before_context": vocabulary.before_context,
        "end": [vocabulary.end_id],
    }
    tokenizer.post_processor = TemplateProcessing(
        single="lead $A end",
        pair="before_answer $A before_context $B end",
        special_tokens=[
            {"id": name, "ids": ids, "tokens": [*map(tokenizer.id_to_token, ids)]}
            for name, ids in parts.items()
        ],
    )
    (directory / "tokenizer.json").write_text(tokenizer.to_str(), "utf-8")
    unknown_tokens = (token for token in UNKNOWN_TOKENS if tokenizer.token_to_id(token) is not None)
    tokenizer_config = {
        # A family's own class would rebuild the tokeniser, and drop the template.
        "tokenizer_class": "PreTrainedTokenizerFast",
        "model_input_names": ["input_ids", "attention_mask"],
        "model_max_length": max_tokens,
        "split_special_tokens": True,
        "clean_up_tokenization_spaces": False,
        "pad_token": tokenizer.id_to_token(config.pad_token_id),
        "eos_token": tokenizer.id_to_token(vocabulary.end_id),
        "unk_token": next(unknown_tokens, None),
    }
    write_json(directory / "tokenizer_config.json", tokenizer_config)


def _build_generation_config(config: Any, vocabulary: Vocabulary, decoding: Decoding) -> Any:
    from transformers import GenerationConfig

    return GenerationConfig(
        num_beams=decoding.beams,
        max_new_tokens=decoding.max_tokens,
        length_penalty=decoding.length_penalty,
        no_repeat_ngram_size=decoding.no_repeat_ngram,
        decoder_start_token_id=config.decoder_start_token_id,
        pad_token_id=config.pad_token_id,
        eos_token_id=vocabulary.end_id,
    )


def _save_backbone(backbone: Any, directory: Path) -> None:
    try:
        backbone.save_pretrained(directory)
    except SafetensorError as error:
        raise OSError(f"The weights could not be written to {directory}: {error}") from error
    for path in directory.glob("*.safetensors"):  # safetensors ignores the umask
        path.chmod((directory / "config.json").stat().st_mode)
