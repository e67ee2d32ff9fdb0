"""What a stage read, kept and rejected."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any


@dataclass
class Counts:
    """Count each reject where it happens: `read - kept` would pass the check by construction."""

    read: int = 0
    kept: int = 0
    rejected: Counter[str] = field(default_factory=Counter)
    notes: dict[str, Any] = field(default_factory=dict)

    def add(self, other: "Counts") -> None:
        self.read += other.read
        self.kept += other.kept
        self.rejected.update(other.rejected)

    def build_metrics(self) -> dict[str, Any]:
        rejected = self.rejected.total()
        if self.read != self.kept + rejected or min([self.kept, *self.rejected.values()]) < 0:
            raise ValueError(f"read must equal kept plus rejected, with no negative count: {self}")
        reasons = {"reasons": dict(sorted((+self.rejected).items()))} if rejected else {}
        return {"read": self.read, "kept": self.kept, "rejected": rejected, **reasons, **self.notes}
