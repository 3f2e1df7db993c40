"""Random admissible points, drawn once for all the claims that have the same hypotheses and variables.

So the steps of a chain meet the same points, and a line that two of them share is evaluated once. Which points a claim
gets depends on the claim and the seed alone, never on what was drawn before it.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from io import BytesIO
from itertools import count
from random import Random
from typing import Any

import hypothesis
from hypothesis import strategies as st
from hypothesis.database import InMemoryExampleDatabase

from pyverify.evaluate import OutOfReach
from pyverify.language import And, Eq
from pyverify.language.claims import Claim
from pyverify.language.records import Pick
from pyverify.points.choices import Case
from pyverify.points.compare import Point, is_admissible
from pyverify.points.draws import DeadEnd, Reach, drawn
from pyverify.points.strategies import picker

_BYTES = 4096  # of randomness for one point
_MOSTLY_ZERO = bytes(byte if byte < 64 else 0 for byte in range(256))  # three bytes in four become 0
_PATIENCE, _MOST_MISSES = 5, 60  # draws in a row that give no new point: before other ways are tried, and in all
_MOST_OUT_OF_REACH = 3
_MOST_POOLS = 16


@dataclass(frozen=True)
class Draw:
    """A point, and the bytes that it was made from. From those, hypothesis makes it again to shrink it."""

    point: Point
    reach: Reach
    randomness: bytes


def property_test(claim: Claim, reach: Reach, check: Callable[[Case], None], seed: int = 0) -> Any:
    """A hypothesis test of the claim's points, which generates nothing itself.

    Draws come from our own bytes: hypothesis's generator favours tiny values at first, and varies with the modules that
    happen to be loaded. A failure waits in memory, and calling the test shrinks it.
    """

    @hypothesis.settings(
        hypothesis.settings.get_profile("default"),
        database=InMemoryExampleDatabase(),
        phases=[hypothesis.Phase.reuse, hypothesis.Phase.shrink],
        deadline=None,
        derandomize=False,
        report_multiple_bugs=False,
        suppress_health_check=list(hypothesis.HealthCheck),
        verbosity=hypothesis.Verbosity.quiet,
    )
    @hypothesis.seed(seed)
    @hypothesis.given(st.composite(lambda draw: drawn(picker(draw), claim, reach))())
    def holds(point: Case | None) -> None:
        if point is None:
            hypothesis.reject()
        check(point)

    return holds


def _reading(randomness: bytes) -> Pick:
    """The whole numbers that hypothesis would read from these bytes, without the millisecond that it takes to start."""
    stream = BytesIO(randomness)

    def pick(low: int, high: int) -> int:
        bits = (high - low).bit_length()
        while len(chunk := stream.read(size := (bits + 7) // 8)) == size:
            if (value := low + int.from_bytes(chunk) % (1 << bits)) <= high:
                return value
        raise DeadEnd

    return pick


class Pool:
    """Distinct admissible points, drawn as they are asked for."""

    def __init__(self, claim: Claim, reach: Reach, seed: int) -> None:
        self._claim, self._reach, self._random = claim, reach, Random(seed)
        self._draws: list[Draw] = []
        self._seen: set[frozenset[Any]] = set()
        self._is_dry, self._out_of_reach = False, 0
        self.doubt = ""

    def __iter__(self) -> Iterator[Draw]:
        for place in count():
            if place == len(self._draws) and not self._grow():
                return
            yield self._draws[place]

    def _grow(self) -> bool:
        repeats = rejections = 0
        while not self._is_dry:
            # Hypotheses that large values keep failing are often met by small ones.
            is_small = rejections >= _PATIENCE and rejections % 2
            randomness = self._random.randbytes(_BYTES).translate(_MOSTLY_ZERO if is_small else None)
            point = drawn(_reading(randomness), self._claim, self._reach)
            if point is not None and (key := frozenset(point.items())) in self._seen:
                repeats += 1
                if repeats == _PATIENCE:
                    self._reach = self._reach.widened(len(self._draws))
            elif point is not None and self._admits(point):
                self._seen.add(key)
                self._draws.append(Draw(point, self._reach, randomness))
                self._is_dry = not point
                return True
            else:
                rejections += 1
            self._is_dry = repeats + rejections >= _MOST_MISSES or self._out_of_reach >= _MOST_OUT_OF_REACH
        return False

    def _admits(self, point: Point) -> bool:
        try:
            return is_admissible(self._claim, point)
        except OutOfReach as doubt:
            self.doubt = str(doubt)
            self._out_of_reach += not self._draws
            return False


def bare(claim: Claim) -> Claim:
    """A claim that keeps only the hypotheses and the variables of this one."""
    variables = sorted(claim.variables, key=lambda variable: variable.name)
    return Claim(And(*(Eq(variable, variable) for variable in variables)), claim.given)


pool_for = lru_cache(maxsize=_MOST_POOLS)(Pool)
