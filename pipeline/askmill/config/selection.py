"""Restricting params to the keys that a stage declares."""

from collections import defaultdict
from collections.abc import Iterable
from typing import TypeVar

from askmill.config.params import Section

SectionType = TypeVar("SectionType", bound=Section)


def select_params(section: SectionType, dotted_keys: Iterable[str]) -> SectionType:
    """Return a copy in which reading any value outside `dotted_keys` raises AttributeError."""
    subkeys = defaultdict(list)
    for key in dotted_keys:
        name, _, subkey = key.partition(".")
        subkeys[name].append(subkey)
    selection = section.model_copy()
    for name, value in section:
        if isinstance(value, Section) and "" not in subkeys[name]:
            vars(selection)[name] = select_params(value, subkeys[name])
        elif not subkeys[name]:
            del vars(selection)[name]
    return selection
