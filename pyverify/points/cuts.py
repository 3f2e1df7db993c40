"""The line along which one variable moves: where a claim's landmarks cut it, and values between the cuts."""

import math
from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import partial
from itertools import pairwise

from flint import fmpq

from pyverify.evaluate import OutOfReach, Undefined
from pyverify.evaluate.balls import enclose, glimpse
from pyverify.evaluate.critical import Landmark, Special
from pyverify.evaluate.polynomials import as_ratio, real_roots
from pyverify.language.matching import head
from pyverify.language.records import function_of, meaning_of
from pyverify.language.sorts import Sort
from pyverify.language.substitution import parts_within
from pyverify.language.terms import Call, Number, Term, Variable, to_fraction
from pyverify.points.compare import Point

Gap = tuple[Fraction | None, Fraction | None]  # an open interval; None is an infinite end

_POLES = 4  # how many of 0, -1, -2, ... are tried
_BISECTED = Fraction(1, 2**40)
_GRID = (-1000, -30, -3, 0, 1, 3, 30, 1000, 100_000)  # between which a change of sign is sought


def rational_value(term: Term, point: Point) -> fmpq | None:
    """Its value, if the point gives it a rational one cheaply."""
    if isinstance(term, Number | Variable):
        value = term.value if isinstance(term, Number) else point.get(term)
        return None if value is None else fmpq(value.numerator, value.denominator)
    if term.height or not term.free <= point.keys():
        return None
    try:
        value = glimpse(term, {variable: point[variable] for variable in term.free})
    except (Undefined, OutOfReach):
        return None
    return fmpq(value) if isinstance(value, int | fmpq) else None


def roots(marks: Iterable[Landmark], variable: Variable, point: Point) -> list[Fraction]:
    """Where the landmarks take their special values as one variable moves. An irrational root is closed in on."""
    found: list[fmpq] = []
    for term, special in marks:
        if term is variable and special is Special.ZERO:
            found.append(fmpq(0))
        elif variable in term.free and (ratio := as_ratio(term, variable, partial(rational_value, point=point))):
            for level in levels(special, rational_value(term, point) if special is not Special.ZERO else None):
                found += ratio.roots(level)
            if ratio.top.degree() > 1:
                balls = real_roots(ratio.top)
                found += [ball.mid().fmpq() for ball in balls if not any(ball.contains(x) for x in found)]
    return list(dict.fromkeys(map(to_fraction, found)))


def crossings(marks: Iterable[Landmark], variable: Variable, point: Point) -> Iterator[Fraction]:
    """Where landmarks that are not rational functions change sign, by bisection."""
    is_whole = variable.sort is Sort.INTEGER
    for term, special in marks:
        if special is not Special.ZERO or variable not in term.free or not _is_worth_bisecting(term):
            continue
        if as_ratio(term, variable, partial(rational_value, point=point)):
            continue
        sign = partial(_sign_at, term, variable, point)
        for (low, before), (high, after) in pairwise((x, sign(x)) for x in map(Fraction, _GRID)):
            if before * after < 0:
                while high - low > (1 if is_whole else _BISECTED):
                    middle = Fraction((low + high) // 2) if is_whole else (low + high) / 2
                    low, high = (middle, high) if sign(middle) == before else (low, middle)
                yield high if is_whole else simplest((low - (high - low), high + (high - low)))


def _is_worth_bisecting(term: Term) -> bool:
    parts = (inner for part in parts_within(term) for inner in parts_within(meaning_of(part) or part))
    if any(isinstance(part, Call) and part.definition.is_recursive for part in parts):
        return False  # it would take minutes at the far end of the grid
    return not term.height and (head(term) in ("add", "sub") or function_of(term) is not None)


def _sign_at(term: Term, variable: Variable, point: Point, x: Fraction) -> int:
    """0 stands for unknown as well."""
    try:
        value = enclose(term, {**point, variable: x})
    except (Undefined, OutOfReach):
        return 0
    return int(value > 0) - int(value < 0)


def levels(special: Special, here: fmpq | None = None) -> list[int]:
    """The special values to try, among them those next to the present one."""
    if special is Special.ZERO:
        return [0]
    near = [] if here is None else [int(here.floor()), int(here.floor()) + 1]
    return [0, 1, *near] if special is Special.WHOLE else [*range(0, -_POLES, -1), *(x for x in near if x < 0)]


def gaps(cuts: Iterable[Fraction]) -> list[Gap]:
    return list(pairwise([None, *sorted(set(cuts)), None]))


def simplest(gap: Gap) -> Fraction:
    """The fraction with the smallest denominator, and then numerator, in an open interval."""
    low, high = gap
    if (low is None or low < 0) and (high is None or high > 0):
        return Fraction(0)
    if low is None or low < 0:
        return -simplest((None if high is None else -high, None if low is None else -low))
    whole = math.floor(low)
    if high is None or whole + 1 < high:
        return Fraction(whole + 1)
    return whole + 1 / simplest((1 / (high - whole), 1 / (low - whole) if low > whole else None))


def inside(gap: Gap, share: Fraction) -> Fraction:
    """The point that lies a share of the way through a gap, where infinity is reached at the shares 0 and 1."""
    low, high = gap
    if low is None:
        return (share / (1 - share) if high is None else high) - (1 - share) / share
    return low + (share / (1 - share) if high is None else share * (high - low))


def values_around(cuts: list[Fraction], sort: Sort) -> list[Fraction] | list[int]:
    """The cuts themselves, and a value in each gap between them."""
    if sort is Sort.INTEGER:
        return list(dict.fromkeys(math.floor(cut) + step for step in (0, 1, -1, 2) for cut in cuts))
    return [*cuts, *map(simplest, gaps(cuts))]
