"""What is counted in a sample of partitions, with the exact chance of each event."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, partial
from heapq import nlargest
from typing import Any

from pyverify.evaluate.domains import Row, partitions_of_shape, pattern, shapes
from pyverify.laws import PitmanYor
from pyverify.oracle.posterior import Posterior
from pyverify.testing.trials import Tally
from pyverify.theories.families import Partitions

_MOST_LISTED, _MOST_SHAPED = 4, 8  # items up to which every partition, and every shape, is an event
_MOST_LIKELY = 64  # partitions of a posterior that are events


@dataclass(frozen=True)
class Feature:
    """A function of a partition, and its law."""

    of: Callable[[Row], Hashable]
    chances: Mapping[Any, float]
    describe: Callable[[Any], str]
    is_count: bool = False

    def events(self) -> Iterator[tuple[str, frozenset[Any], float]]:
        """Each value; for a count, each set of the values from one upwards."""
        values = sorted(self.chances)
        for index in range(self.is_count, len(values)):
            members = values[index:] if self.is_count else values[index : index + 1]
            yield self.describe(values[index]), frozenset(members), min(1, sum(map(self.chances.__getitem__, members)))


def partition_chances(law: PitmanYor, n: int) -> dict[Row, float]:
    chance = cache(lambda sizes: float(law.partition_probability(sizes=sizes)))
    return {partition: chance(_shape(partition)) for partition in Partitions.members(n)}


def _shape(partition: Row) -> Row:
    return tuple(sorted(Counter(partition).values(), reverse=True))


def among(items: Row, chances: Mapping[Row, float]) -> Feature:
    """The partition of some of the items. The law is exchangeable, so it is that of as many first items."""

    return Feature(lambda partition: pattern(partition[item - 1] for item in items), chances, partial(_grouping, items))


def _grouping(items: Sequence[int], partition: Row) -> str:
    blocks = [[item for item, own in zip(items, partition, strict=True) if own == block] for block in set(partition)]
    return "the grouping " + " ".join("{" + ", ".join(map(str, block)) + "}" for block in blocks)


def features(law: PitmanYor, n: int) -> list[Feature]:
    blocks = {k: float(chance) for k, chance in law.number_of_blocks(n).items()}
    found = [Feature(max, blocks, "at least {} blocks".format, is_count=True)]
    listed = min(n, _MOST_LISTED)
    chances = partition_chances(law, listed)
    first, last = tuple(range(1, listed + 1)), tuple(range(n - listed + 1, n + 1))
    found += [among(items, chances) for items in dict.fromkeys([first, last, first[:2] + last[2:]])]
    if listed < n <= _MOST_SHAPED:
        by_shape = {
            shape: partitions_of_shape(shape) * float(law.partition_probability(sizes=shape)) for shape in shapes(n)
        }
        found.append(Feature(_shape, by_shape, lambda shape: f"blocks of sizes {list(shape)}"))
        found.append(_count(by_shape, max, "a block of at least {} items"))
        found.append(_count(by_shape, lambda shape: shape.count(1), "at least {} blocks of one item"))
    return found


def posterior_features(posterior: Posterior) -> list[Feature]:
    """The number of blocks, whether each pair sits together, and the likeliest partitions. Items count from 0."""
    likeliest = dict(nlargest(_MOST_LIKELY, posterior.items(), key=lambda entry: entry[1]))
    items = range(len(next(iter(posterior))))
    pairs = [
        Feature(
            partial(_are_together, i, j), {False: 1 - chance, True: chance}, f"items {i} and {j} together".format, True
        )
        for (i, j), chance in posterior.together.items()
    ]
    return [
        Feature(max, posterior.number_of_blocks, "at least {} blocks".format, is_count=True),
        *pairs,
        Feature(lambda partition: partition, likeliest, partial(_grouping, items)),
    ]


def _are_together(i: int, j: int, partition: Row) -> bool:
    return partition[i] == partition[j]


def _count(by_shape: Mapping[Row, float], count: Callable[[Row], int], words: str) -> Feature:
    chances: dict[int, float] = defaultdict(float)
    for shape, chance in by_shape.items():
        chances[count(shape)] += chance
    return Feature(lambda partition: count(_shape(partition)), chances, words.format, is_count=True)


def frequencies(feature: Feature, sample: Counter[Row]) -> Iterator[Tally]:
    seen: Counter[Hashable] = Counter()
    for partition, times in sample.items():
        seen[feature.of(partition)] += times
    for event, members, chance in feature.events():
        yield Tally(f"chance of {event}", sum(seen[value] for value in members), sample.total(), chance)


def flows(feature: Feature, moves: Counter[tuple[Row, Row]]) -> Iterator[Tally]:
    """A move that keeps the law enters each event as often as it leaves it, however seldom it changes anything."""
    seen: Counter[tuple[Hashable, Hashable]] = Counter()
    for (before, after), times in moves.items():
        seen[feature.of(before), feature.of(after)] += times
    for event, members, _ in feature.events():
        entered = sum(times for (before, after), times in seen.items() if after in members and before not in members)
        left = sum(times for (before, after), times in seen.items() if before in members and after not in members)
        yield Tally(f"of the moves into or out of {event}, the share into it", entered, entered + left, 1 / 2)
