"""A score's signature: two scores are comparable if theirs are equal."""

import hashlib
import json
from collections.abc import Iterable
from importlib.metadata import version

from askmill.scoring.metrics import Item


def build_signature(protocol: str, tokenizer: str, runs: Iterable[list[Item]]) -> str:
    """The hash ignores the order of the items, and how many seeds were scored on them."""
    references = {json.dumps(sorted(sorted(item.references) for item in items)) for items in runs}
    fields = {
        "protocol": protocol,
        "tokenizer": tokenizer,
        "metrics": f"pycocoevalcap-{version('pycocoevalcap')}",
        "references": hashlib.sha256("\n".join(sorted(references)).encode()).hexdigest()[:12],
    }
    return "|".join(f"{name}:{value}" for name, value in fields.items())
