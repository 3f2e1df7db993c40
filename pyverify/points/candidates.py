"""The values open to one variable once the earlier ones are fixed, graded by size.

The grades are set so that size 7 holds the partitions of up to 7 items, the orders of up to 5, the compositions of up
to 7, and the sequences of up to 4 entries among the first 4 values.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

from pyverify.language.records import Family, Row
from pyverify.language.terms import Variable

_LATEST_START = 3


def longest_order(size: int) -> int:
    """The longest permutation, or sequence of real numbers, within a size."""
    return min(size, (size + 3) // 2)  # 5 at size 7, and one more for every two sizes


def widest_box(size: int) -> int:
    """The largest w such that all of {1..w}^w lies within a size."""
    return min(size, (size + 5) // 3)  # 4 at size 7, and one more for every three sizes


def _is_order_size(length: int, size: int) -> bool:
    return longest_order(size - 1) < length <= longest_order(size)


@dataclass(frozen=True)
class Wholes:
    """Whole numbers between bounds, from 0 outwards. Bounds that are `relative` come from other variables."""

    low: int | None = None
    high: int | None = None
    relative: bool = False

    def __contains__(self, value: int) -> bool:
        return (self.low is None or self.low <= value) and (self.high is None or value <= self.high)

    @property
    def first(self) -> int:
        return min(max(0, self.low or 0), self.high) if self.high is not None else max(0, self.low or 0)

    @property
    def first_size(self) -> int:
        """The size at which the first value comes: its own if it is small, so that n >= 1 ends at n = 7 too."""
        return 0 if self.relative else min(abs(self.first), _LATEST_START)

    def within(self, distance: int) -> tuple[int, int]:
        """The ends of the values near the first. An index into something already chosen keeps its own."""
        if self.relative and self.low is not None and self.high is not None:
            return self.low, self.high
        low, high = self.first - distance + self.first_size, self.first + distance - self.first_size
        return low if self.low is None else max(low, self.low), high if self.high is None else min(high, self.high)

    def at_distance(self, distance: int) -> list[int]:
        values = dict.fromkeys((self.first + distance, self.first - distance))
        return [value for value in values if distance >= 0 and value in self]

    def of_size(self, size: int) -> Iterator[int]:
        if self.low is None or self.high is None or not (self.relative or self.low == self.high):
            yield from self.at_distance(size - self.first_size)
        elif size == 0:  # An index into something already chosen takes all its values at once.
            yield from range(self.low, self.high + 1)


@dataclass(frozen=True)
class InFamily:
    family: Family
    extent: int

    def of_size(self, size: int) -> Iterator[Row]:
        if _is_order_size(self.extent, size) if self.family.are_orders else size == self.extent:
            yield from self.family.members(self.extent)


def _compositions(total: int, length: int) -> Iterator[Row]:
    if length == 1 and total > 0:
        yield (total,)
    elif length == 0 == total:
        yield ()
    elif length > 1:
        for head in range(1, total - length + 2):
            yield from ((head, *rest) for rest in _compositions(total - head, length - 1))


@dataclass(frozen=True)
class Sequences:
    """Sequences of whole numbers. An entry weighs one more than its distance from the first value.

    A sequence's size is its total weight. If `boxed`, one that is short and has light entries may come sooner.
    """

    length: int | None
    entries: Wholes
    boxed: bool

    def of_size(self, size: int) -> Iterator[Row]:
        for length in range(size + 1) if self.length is None else [self.length]:
            for weights in self._weights(length, size):
                yield from product(*(self.entries.at_distance(weight - 1) for weight in weights))

    def _weights(self, length: int, size: int) -> Iterator[Row]:
        before, now = (widest_box(size - 1), widest_box(size)) if self.boxed else (-1, -1)
        yield from (weights for weights in _compositions(size, length) if max((length, *weights)) > before)
        if before < now and length <= now:
            box = product(range(1, now + 1), repeat=length)
            yield from (weights for weights in box if sum(weights) > size and max((length, *weights)) == now)


@dataclass(frozen=True)
class RealSequences:
    """Sequences of real numbers. Only the length is chosen: the entries are variables, named like `a[1]`."""

    name: str
    length: int | None

    def of_size(self, size: int) -> Iterator[tuple[Variable, ...]]:
        length = longest_order(size) if self.length is None else self.length
        if _is_order_size(length, size):
            yield self.symbols(length)

    def symbols(self, length: int) -> tuple[Variable, ...]:
        return tuple(Variable(f"{self.name}[{index}]") for index in range(1, length + 1))


Candidates = Wholes | InFamily | Sequences | RealSequences
