"""Domains with their ends evaluated: what they hold, and their members in order."""

from __future__ import annotations

import itertools
import math
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from pyverify.evaluate.errors import OutOfReach
from pyverify.language.records import Family
from pyverify.language.records import Row as Row

MOST_MEMBERS = 2_000_000
_LONGEST_PLAIN = 64
_SURELY_TOO_LONG = 64  # to count longer sequences would take long, and there are too many already
_WHOLE = frozenset({int})


class LongRow(tuple[Any, ...]):
    """A long sequence, which computes its hash and its counts only once."""

    @cached_property
    def counts(self) -> Counter[Any]:
        return Counter(self)

    @cached_property
    def ordered(self) -> list[Any]:
        return sorted(self)

    @cached_property
    def is_whole(self) -> bool:
        return are_whole(tuple(self))

    @cached_property
    def _hash(self) -> int:
        return tuple.__hash__(self)

    def __hash__(self) -> int:
        return self._hash

    def count(self, entry: Any) -> int:
        return self.counts[entry]


def row(entries: Iterable[Any]) -> tuple[Any, ...]:
    found = tuple(entries)
    return LongRow(found) if len(found) > _LONGEST_PLAIN else found


def are_whole(entries: Iterable[Any]) -> bool:
    return entries.is_whole if type(entries) is LongRow else _WHOLE.issuperset(map(type, entries))


def is_plain_row(entries: tuple[Any, ...]) -> bool:
    """Whether it is short and holds only `int`, so that every arithmetic takes it as it is."""
    return len(entries) <= _LONGEST_PLAIN and _WHOLE.issuperset(map(type, entries))


def how_many(entries: Row, relation: str, number: int) -> int:
    """How many entries stand in a relation, such as `ge`, to a number."""
    if relation == "eq":
        return entries.count(number)
    ordered = entries.ordered if isinstance(entries, LongRow) else sorted(entries)
    below, up_to, whole = bisect_left(ordered, number), bisect_right(ordered, number), len(entries)
    return {"lt": below, "le": up_to, "gt": whole - up_to, "ge": whole - below, "ne": whole - up_to + below}[relation]


def pattern(labels: Iterable[int]) -> Row:
    """The labels renumbered 1, 2, ... in order of appearance."""
    numbers: dict[int, int] = {}
    return row([numbers.setdefault(label, len(numbers) + 1) for label in labels])


def shapes(n: int, most: int | None = None) -> Iterator[Row]:
    """The multisets of block sizes that add up to n, each in falling order."""
    if n == 0 or (most == 1 and n > 0):
        yield (1,) * n
        return
    for first in range(min(n, most or n), 0, -1):
        for rest in shapes(n - first, first):
            yield (first, *rest)


def partitions_of_shape(shape: Row) -> int:
    """How many set partitions have these block sizes."""
    return math.factorial(sum(shape)) // math.prod(map(math.factorial, (*shape, *Counter(shape).values())))


def partition_with(sizes: Iterable[int]) -> Row:
    """The first set partition whose blocks have these sizes, in this order."""
    return row([block for block, size in enumerate(sizes, 1) for _ in range(size)])


def within_reach(count: float) -> None:
    if count > MOST_MEMBERS:
        raise OutOfReach(f"a sum, product or sequence has more than {MOST_MEMBERS:,} terms")


def whole_range(low: int, high: int) -> range:
    within_reach(high - low)
    return range(low, high + 1)


class Domain:
    is_finite = True

    def members(self) -> Iterable[Any]:
        raise OutOfReach("an infinite domain cannot be listed")

    def __contains__(self, value: Any) -> bool:
        raise NotImplementedError


@dataclass
class Between(Domain):
    """A range of whole numbers or an open interval. An infinite end is None; `before` orders an end and a member."""

    low: Any
    high: Any
    before: Callable[[Any, Any], bool]
    is_whole: bool

    def __post_init__(self) -> None:
        self.is_finite = self.is_whole and self.low is not None and self.high is not None

    def members(self) -> Iterable[Any]:
        if not self.is_finite:
            return super().members()
        if not type(self.low) is type(self.high) is int:
            raise OutOfReach("a range has a symbolic end")
        return whole_range(self.low, self.high)

    def __contains__(self, value: Any) -> bool:
        if (self.low is None or self.before(self.low, value)) and (self.high is None or self.before(value, self.high)):
            return True
        may_be_reversed = not self.is_whole and self.low is not None and self.high is not None
        return may_be_reversed and self.before(self.high, value) and self.before(value, self.low)


@dataclass
class Backwards(Domain):
    """An interval that starts at oo or ends at -oo. `forwards` has its ends exchanged, unless they are the same."""

    forwards: Domain | None

    def __contains__(self, value: Any) -> bool:
        return self.forwards is not None and value in self.forwards


@dataclass
class Rows(Domain):
    """The sequences of one length whose entries lie in a domain."""

    length: int
    entries: Domain

    def __post_init__(self) -> None:
        self.is_finite = self.length <= 0 or self.entries.is_finite

    def members(self) -> Iterable[Any]:
        if self.length <= 0:
            return [()] if self.length == 0 else []
        entries = list(self.entries.members())
        within_reach(max(self.length, len(entries) ** min(self.length, _SURELY_TOO_LONG)))
        return map(row, itertools.product(entries, repeat=self.length))

    def __contains__(self, value: Any) -> bool:
        return len(value) == self.length and all(entry in self.entries for entry in value)


@dataclass
class Members(Domain):
    """The members of a family that have one size."""

    family: Family
    size: int

    def members(self) -> Iterable[Any]:
        within_reach(self.family.count(min(self.size, _SURELY_TOO_LONG)))
        return self.family.members(self.size)

    def __contains__(self, value: Any) -> bool:
        if not are_whole(value):
            raise OutOfReach("a sequence has symbolic entries")
        return self.family.contains(self.size, value)


@dataclass
class Cut(Domain):
    """The members of a domain that pass a test."""

    whole: Domain
    passes: Callable[[Any], bool]

    def __post_init__(self) -> None:
        self.is_finite = self.whole.is_finite

    def members(self) -> Iterable[Any]:
        return filter(self.passes, self.whole.members())

    def __contains__(self, value: Any) -> bool:
        return value in self.whole and self.passes(value)
