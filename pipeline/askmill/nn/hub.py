"""How pretrained models are loaded: with no code of theirs, and with no request once cached."""

from pathlib import Path
from pickle import UnpicklingError
from typing import Any

from safetensors import SafetensorError

from askmill.errors import AskmillError

CONFIG, TOKENIZER = ["config.json"], ["tokenizer.json", "spiece.model", "prophetnet.tokenizer"]
WEIGHTS = ["model.safetensors", "pytorch_model.bin"]


def load_from_hub(loader: Any, name: str, files: list[str], **options: Any) -> Any:
    """`name` is a hub name or a directory. Any one of `files` is enough for the loader."""
    from huggingface_hub import try_to_load_from_cache

    try:
        is_local = Path(name).is_dir() or any(
            isinstance(try_to_load_from_cache(name, file), str) for file in files
        )
        if files == WEIGHTS:  # with PEFT installed, transformers also looks for an adapter's config
            options["adapter_kwargs"] = {"local_files_only": is_local}
        return loader.from_pretrained(
            name, local_files_only=is_local, trust_remote_code=False, **options
        )
    except (OSError, ValueError, UnpicklingError, SafetensorError) as error:
        raise AskmillError(f"The model {name} could not be loaded: {error}") from error
