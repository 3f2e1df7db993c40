"""The posterior over partitions of a mixture: the prior's chance times the likelihood of each block, normalised."""

import math
import numbers
import reprlib
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping
from fractions import Fraction
from functools import cache, cached_property
from itertools import combinations
from typing import Any

from pyverify.errors import InputError
from pyverify.evaluate.domains import Row

MOST_MIXED = 10  # which have 115,975 partitions

Block = tuple[int, ...]  # items, counted from 0
Likelihood = Callable[[Block], Any]
Prior = Callable[[Row], Fraction]  # of block sizes in rising order
Chance = Any  # a Fraction if the likelihood is exact, and otherwise a float


class Posterior(Mapping[Row, Chance]):
    """From each partition, as labels 1, 2, ... in order of appearance, to its chance."""

    def __init__(self, items: int, prior: Prior, likelihood: Likelihood, *, is_log: bool) -> None:
        self._items, self._blocks = items, dict(_partitions(tuple(range(items)), items))
        every = (block for size in range(1, items + 1) for block in combinations(range(items), size))
        values = {block: _checked(block, likelihood(block), is_log) for block in every}
        is_exact = not is_log and all(isinstance(value, Fraction) for value in values.values())
        weigh = _exact_weights if is_exact else _float_weights
        logs = values if is_exact or is_log else {block: _log(value) for block, value in values.items()}
        self._weights = dict(zip(self._blocks, weigh(list(self._blocks.values()), cache(prior), logs), strict=True))
        if not (total := sum(self._weights.values())):
            raise InputError("every partition has likelihood 0: if the numbers are tiny, give log_likelihood")
        self._share = (lambda weight: Fraction(weight, total)) if is_exact else (lambda weight: weight / total)

    def __getitem__(self, labels: Row) -> Chance:
        return self._share(self._weights[labels])

    def __iter__(self) -> Iterator[Row]:
        return iter(self._weights)

    def __len__(self) -> int:
        return len(self._weights)

    def __repr__(self) -> str:
        return f"<Posterior over the {len(self):,} partitions of {self._items} items>"

    @cached_property
    def together(self) -> dict[tuple[int, int], Chance]:
        """For items i < j, counted from 0, the chance that they share a block."""
        by_block: dict[Block, Any] = defaultdict(int)
        for labels, weight in self._weights.items():
            for block in self._blocks[labels]:
                by_block[block] += weight
        return {
            (i, j): self._share(sum(weight for block, weight in by_block.items() if i in block and j in block))
            for i, j in combinations(range(self._items), 2)
        }

    @cached_property
    def number_of_blocks(self) -> dict[int, Chance]:
        """The chance of each number of blocks."""
        by_count = dict.fromkeys(range(1, self._items + 1), 0)
        for labels, weight in self._weights.items():
            by_count[max(labels)] += weight
        return {count: self._share(weight) for count, weight in by_count.items()}


def _partitions(left: Block, items: int, label: int = 1) -> Iterator[tuple[Row, tuple[Block, ...]]]:
    """Each partition of the items that are left, as labels from `label` on and as blocks."""
    if not left:
        yield (0,) * items, ()
        return
    for size in reversed(range(len(left))):
        for others in combinations(left[1:], size):
            block = (left[0], *others)
            for labels, blocks in _partitions(tuple(item for item in left if item not in block), items, label + 1):
                yield tuple([label if item in block else own for item, own in enumerate(labels)]), (block, *blocks)


def _checked(block: Block, value: Any, is_log: bool) -> Fraction | float:
    if isinstance(value, numbers.Rational) and not is_log and int(value.numerator) >= 0:
        return Fraction(int(value.numerator), int(value.denominator))
    try:
        number = math.nan if isinstance(value, str) else float(value)
    except (TypeError, ValueError):
        number = math.nan
    if not (number < math.inf and (is_log or number >= 0)):
        wanted = (
            "a finite number, or -inf" if is_log else "a finite number from 0 up; a logarithm goes in log_likelihood"
        )
        raise InputError(f"the likelihood of the items {block} came back as {reprlib.repr(value)}: expected {wanted}")
    return number


def _log(value: Fraction | float) -> float:
    top, bottom = value.as_integer_ratio()
    return math.log(top) - math.log(bottom) if top else -math.inf


def _shape(blocks: tuple[Block, ...]) -> Row:
    return tuple(sorted(map(len, blocks)))


def _exact_weights(partitions: list[tuple[Block, ...]], prior: Prior, values: Mapping[Block, Any]) -> list[Any]:
    """Whole numbers in proportion to the chances, which add up without a gcd at every step."""
    tops, bottoms = [], []
    for blocks in partitions:
        factors = [prior(_shape(blocks)), *map(values.__getitem__, blocks)]
        tops.append(math.prod([factor.numerator for factor in factors]))
        bottoms.append(math.prod([factor.denominator for factor in factors]))
    common = math.lcm(*set(bottoms))
    return [top * (common // bottom) for top, bottom in zip(tops, bottoms, strict=True)]


def _float_weights(partitions: list[tuple[Block, ...]], prior: Prior, logs: Mapping[Block, Any]) -> list[Any]:
    log_prior = cache(lambda shape: _log(prior(shape)))
    sums = [log_prior(_shape(blocks)) + sum(map(logs.__getitem__, blocks)) for blocks in partitions]
    largest = max(sums)
    return [math.exp(each - largest) if each > -math.inf else 0.0 for each in sums]
