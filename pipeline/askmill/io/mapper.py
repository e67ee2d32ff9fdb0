"""The interface through which the library runs a function over shards."""

from collections.abc import Callable, Iterable, Iterator
from typing import Protocol, TypeVar

Shard = TypeVar("Shard")
Result = TypeVar("Result")


class Mapper(Protocol):
    """The built-in `map` implements this protocol, and is the library's default."""

    def __call__(
        self, function: Callable[[Shard], Result], shards: Iterable[Shard], /
    ) -> Iterator[Result]: ...
