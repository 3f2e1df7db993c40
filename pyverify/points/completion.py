"""Filling in a partly given point with simple admissible values, to serve as an example."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from itertools import chain, islice

from pyverify.evaluate import OutOfReach
from pyverify.language.claims import Claim
from pyverify.language.sorts import Sort
from pyverify.language.terms import Variable
from pyverify.points.admissible import completions
from pyverify.points.choices import Case, Choice, choices
from pyverify.points.compare import Point

# The very smallest sizes, and the numbers 0 and 1, make examples that show little.
_MOST_CASES = 60
_SIZES = (3, 2, 1, 0, *range(4, _MOST_CASES))
_REALS = tuple(map(Fraction, ("1/2", "2", "1/3", "3", "3/2", "-1/2")))


def filled_in(claim: Claim, point: Case) -> Iterator[Point]:
    """Some admissible points that give values to the variables which this one leaves out."""

    def suggest(variable: Variable, earlier: Point) -> list[Fraction]:
        unused_first = sorted(_REALS, key=lambda value: value in earlier.values())
        return unused_first if variable.sort is Sort.REAL else []

    with suppress(OutOfReach):
        for case in islice(_cases(point, [each for each in choices(claim) if each.variable not in point]), _MOST_CASES):
            yield from completions(claim, case, suggest)


def _cases(case: Case, plan: Sequence[Choice]) -> Iterator[Case]:
    if not plan:
        yield case
    elif candidates := plan[0].candidates(case):
        for value in islice(chain.from_iterable(map(candidates.of_size, _SIZES)), _MOST_CASES):
            if plan[0].admits(longer := {**case, plan[0].variable: value}):
                yield from _cases(longer, plan[1:])
