"""A linear layer with int8 weights and activations, for inference on an x86 processor."""

import torch
from torch import Tensor, nn

# Without VNNI, two products are summed in 16 bits: 2 × 255 × 63 is the most that cannot saturate.
MAX_WEIGHT = 63
MIN_MAGNITUDE = 1e-12


def supports_int8() -> bool:
    return bool(torch.backends.mkldnn.is_available() and torch.cpu.get_capabilities().get("avx2"))


class Int8Linear(nn.Module):
    """Each input row has its own scale and the sums are exact, so no row affects another."""

    def __init__(self, weight: Tensor, has_signed_input: bool = True) -> None:
        super().__init__()
        self._weight_scales = _compute_magnitudes(weight)[:, 0] / MAX_WEIGHT
        integers = (weight / self._weight_scales[:, None]).round_().to(torch.int8)
        self._weight = torch.ops.onednn.qlinear_prepack(integers, None)
        self._weight_zero_points = torch.zeros(len(weight), dtype=torch.long)
        self._zero_point = 128 if has_signed_input else 0

    def forward(self, inputs: Tensor) -> Tensor:
        rows = inputs.flatten(0, -2)
        scales = _compute_magnitudes(rows) / (255 - self._zero_point)
        integers = (rows / scales).add_(self._zero_point + 0.5).to(torch.uint8)
        outputs: Tensor = torch.ops.onednn.qlinear_pointwise(
            *(integers, 1.0, self._zero_point),
            *(self._weight, self._weight_scales, self._weight_zero_points),
            *(None, 1.0, 0, torch.float32, "none", [], ""),  # no bias, requantisation or activation
        )
        return outputs.mul_(scales).view(*inputs.shape[:-1], -1)


def _compute_magnitudes(rows: Tensor) -> Tensor:
    largest, smallest = rows.amax(1, keepdim=True), rows.amin(1, keepdim=True)
    return torch.maximum(largest, smallest.neg_()).clamp_(min=MIN_MAGNITUDE)
