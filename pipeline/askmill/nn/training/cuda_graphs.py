"""A training step replayed as a CUDA graph: launching small kernels costs more than they do."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import torch
from torch import Tensor


class Capture(NamedTuple):
    graph: torch.cuda.CUDAGraph
    inputs: list[Tensor]
    output: Tensor


class GraphedStep:
    """Calls `step` on `device`, with one graph for each combination of input shapes.

    `step` must not read a value back from the device, and must update its state in place.
    """

    def __init__(self, step: Callable[..., Tensor], device: torch.device) -> None:
        self._step, self._device = step, device
        self._captures: dict[tuple[torch.Size, ...], Capture | None] = {}
        if device.type == "cuda":
            self._stream = torch.cuda.Stream(device)
            self._pool = torch.cuda.graph_pool_handle()  # graphs never overlap, so they share it

    def __call__(self, *inputs: Tensor, capture: bool = True) -> Tensor:
        if self._device.type != "cuda":
            return self._step(*(tensor.to(self._device) for tensor in inputs))
        # A graph cannot be captured on the default stream.
        self._stream.wait_stream(torch.cuda.current_stream())
        with torch.cuda.stream(self._stream):
            inputs = tuple(map(self._upload, inputs))
            output = self._replay(inputs) if capture else self._step(*inputs)
        torch.cuda.current_stream().wait_stream(self._stream)
        return output

    def _upload(self, tensor: Tensor) -> Tensor:
        return tensor.pin_memory().to(self._device, non_blocking=True) if tensor.is_cpu else tensor

    def _replay(self, inputs: Sequence[Tensor]) -> Tensor:
        shapes = tuple(tensor.shape for tensor in inputs)
        if shapes not in self._captures:
            # The first call compiles kernels and allocates state, which a capture cannot do.
            self._captures[shapes] = None
            return self._step(*inputs)
        capture = self._captures[shapes] = self._captures[shapes] or self._capture(inputs)
        for static_input, tensor in zip(capture.inputs, inputs, strict=True):
            static_input.copy_(tensor)
        capture.graph.replay()
        return capture.output.clone()

    def _capture(self, inputs: Sequence[Tensor]) -> Capture:
        graph, static_inputs = torch.cuda.CUDAGraph(), [tensor.clone() for tensor in inputs]
        # Not `torch.cuda.graph`, which waits for the device and empties the allocator's cache.
        graph.capture_begin(self._pool, capture_error_mode="thread_local")
        try:
            return Capture(graph, static_inputs, self._step(*static_inputs))
        finally:
            graph.capture_end()
