"""Which hypotheses bear on a question."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import TypeVar

_Item = TypeVar("_Item")


def linked(
    items: Sequence[_Item], names: Iterable[Hashable], names_of: Callable[[_Item], Iterable[Hashable]]
) -> list[_Item]:
    """The items that share a name with these, directly or through each other, in their own order."""
    names = set(names)
    near = [item for item in items if not names.isdisjoint(names_of(item))]
    wider = names.union(*map(names_of, near))
    return near if wider == names or len(near) == len(items) else linked(items, wider, names_of)
