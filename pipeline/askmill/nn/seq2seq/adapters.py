"""Low-rank adapters (Hu et al., 2022) on a backbone's linear layers. PEFT is slow to import."""

from typing import Any, NamedTuple

from torch import nn


class Adapter(NamedTuple):
    backbone: str
    rank: int


def add_adapter(backbone: Any, rank: int) -> None:
    """Freeze the backbone, and add a trainable update to each linear layer but the output's."""
    from peft import LoraConfig, inject_adapter_in_model

    config = LoraConfig(r=rank, lora_alpha=rank, target_modules="all-linear")
    inject_adapter_in_model(config, backbone)


def merge_adapter(model: nn.Module) -> None:
    """Add the updates to the backbone's weights, so that they cost nothing in decoding."""
    from peft.tuners.lora import LoraLayer

    for name, module in list(model.named_modules()):
        if isinstance(module, LoraLayer):
            module.merge()
            model.set_submodule(name, module.get_base_layer())
