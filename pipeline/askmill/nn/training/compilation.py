"""`torch.compile` for a model's repeated layers, which share one compiled graph."""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from unittest.mock import patch

import torch
from torch import nn


class CompiledModules:
    def __init__(self, modules: list[nn.Module]) -> None:
        self._forwards = {module: torch.compile(module.forward, dynamic=True) for module in modules}

    @contextmanager
    def enable(self) -> Iterator[None]:
        """Outside this block the modules run eagerly, so validation compiles nothing."""
        with ExitStack() as patches:
            for module, forward in self._forwards.items():
                patches.enter_context(patch.object(module, "forward", forward))
            if self._forwards:
                patches.enter_context(_configure_compiler())
            yield


@contextmanager
def _configure_compiler() -> Iterator[None]:
    from torch._dynamo import config as dynamo_config
    from torch.fx.experimental import _config as shape_config

    with (
        dynamo_config.patch(
            force_nn_module_property_static_shapes=False,  # the batch's structure is an attribute
            specialize_float=True,  # or dropout rates become CPU tensors, which no graph captures
            suppress_errors=True,  # without Triton or a C compiler, run eagerly
        ),
        # Sizes that are equal in the first batch may differ later.
        shape_config.patch(use_duck_shape=False),  # type: ignore[attr-defined]
    ):
        yield
