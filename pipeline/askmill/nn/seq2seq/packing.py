"""A batch's tokens as one row with no padding, which is all that layers outside attention need."""

from torch import Tensor


class Packing:
    """With no `is_token`, the padding stays, so that shapes do not depend on values."""

    def __init__(self, is_token: Tensor | None) -> None:
        self._keeps_padding = is_token is None
        if is_token is not None:
            self._shape = is_token.shape
            self._padded_indices = is_token.flatten().nonzero()[:, 0]
            self._packed_indices = is_token.flatten().cumsum(0) - 1

    def pack(self, states: Tensor) -> Tensor:
        if self._keeps_padding:
            return states
        return states.flatten(0, 1).index_select(0, self._padded_indices)[None]

    def unpack(self, states: Tensor) -> Tensor:
        """Padding repeats its row's last token."""
        if self._keeps_padding:
            return states
        return states[0].index_select(0, self._packed_indices).view(*self._shape, -1)
