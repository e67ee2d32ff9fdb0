"""Matching the columns that a reader needs to the names that a user's file has."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any

from askmill.errors import AskmillError
from askmill.io.sheets import normalize_column_name


class ColumnResolver:
    """`aliases` lists each column's accepted names by priority. `overrides` precede them."""

    def __init__(
        self, aliases: Mapping[str, Sequence[str]], overrides: Mapping[Any, str], param_name: str
    ) -> None:
        self.param_name = param_name
        self._aliases = aliases
        self._overrides = {key: normalize_column_name(name) for key, name in overrides.items()}
        self._unmatched = dict(overrides)

    def resolve(self, names: Collection[str]) -> dict[str, str]:
        """Map each column that is present to its normalized name. No name is used twice."""
        resolved = {column: name for column, name in self._overrides.items() if name in names}
        for column in resolved:
            self._unmatched.pop(column, None)
        for column, aliases in self._aliases.items():
            available = (name for name in aliases if name in names)
            for name in available:
                if name not in resolved.values():
                    resolved.setdefault(column, name)
        return resolved

    def check_overrides_matched(self) -> None:
        """Call after the last file: a misspelled override would otherwise fall back to an alias."""
        for column, name in self._unmatched.items():
            raise AskmillError(
                f"{self.param_name}.{column} is {name!r}, but no input file has that column."
            )
