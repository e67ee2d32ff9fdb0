"""Which of the first paper's modules a variant has."""

from dataclasses import dataclass

from askmill.config.params import Structure, Variant
from askmill.errors import AskmillError


@dataclass(frozen=True)
class Modules:
    """Which encoder layers get which module."""

    localness_layers: list[int]
    mask_layers: list[int]
    predicts_centre: bool
    gated: bool
    rate_factor: float

    @classmethod
    def from_variant(cls, variant: Variant, params: Structure, depth: int) -> "Modules":
        def select_layers(name: str, *variants: Variant) -> list[int]:
            indices = range(depth) if getattr(params, name) == "all" else getattr(params, name)
            if any(layer >= depth for layer in indices):
                raise AskmillError(
                    f"squad.structure.{name} is {indices}, but the backbone's encoder has "
                    f"layers 0 to {depth - 1}."
                )
            return list(indices) if variant in variants else []

        return cls(
            localness_layers=select_layers(
                "localness_layers", "localness", "both", "predicted_centre"
            ),
            mask_layers=select_layers("mask_layers", "mask", "both"),
            predicts_centre=variant == "predicted_centre",
            gated=params.mask_sum == "gated",
            rate_factor=params.rate_factor,
        )


NO_MODULES = Modules([], [], predicts_centre=False, gated=True, rate_factor=1.0)
