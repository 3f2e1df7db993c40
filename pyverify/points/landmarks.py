"""The values of a variable that a claim singles out: edges of hypotheses, poles, kinks and edges of convergence."""

import math
from collections.abc import Iterable, Iterator
from fractions import Fraction
from functools import lru_cache, partial
from itertools import islice, pairwise

from flint import fmpq

from pyverify.evaluate import OutOfReach, Undefined
from pyverify.evaluate.balls import enclose
from pyverify.evaluate.critical import Special, as_ratio, critical_parts, real_roots
from pyverify.language.sorts import NUMBERS, TUPLES, Sort
from pyverify.language.substitution import body_at, unfolded
from pyverify.language.terms import ONE, Binder, Call, Number, Op, Term, Variable
from pyverify.points.compare import Point

Landmark = tuple[Term, Special]
Gap = tuple[Fraction | None, Fraction | None]  # an open interval; None is an infinite end

_MOST_LANDMARKS = 300
_POLES = 4
_GRID = (-1000, -30, -3, 0, 1, 3, 30, 1000, 100_000)


@lru_cache(maxsize=1024)
def landmarks(term: Term) -> tuple[Landmark, ...]:
    """Terms in its free variables whose special values matter. A bound variable is put at the ends of its domain."""
    return tuple(dict.fromkeys(item for item in islice(_landmarks(term, set()), _MOST_LANDMARKS) if item[0].free))


def _landmarks(term: Term, seen: set[Term]) -> Iterator[Landmark]:
    if term in seen or not term.free:
        return
    seen.add(term)
    yield from critical_parts(term)
    match term:
        case Op("pow", (base, exponent)) if not isinstance(exponent, Number):
            yield from ((part, Special.ZERO) for part in (base - 1, base + 1, exponent, exponent - 1, exponent + 1))
        case Op("exp", (x,)):
            yield x, Special.ZERO
        case Op("range" | "interval", (low, high)) if low.sort in NUMBERS and high.sort in NUMBERS:
            yield high - low, Special.ZERO
        case Op("in", (member, Op("range" | "interval", ends))):
            yield from ((member - end, Special.ZERO) for end in ends if end.sort in NUMBERS)
        case Call(definition, parts) if not definition.is_recursive and all(p.sort not in TUPLES for p in parts):
            yield from _landmarks(unfolded(term), seen)
    if not isinstance(term, Binder):
        for part in term.parts:
            yield from _landmarks(part, seen)
        return
    yield from _landmarks(term.domain, seen)
    yield from (item for item in _landmarks(term.body, set()) if term.variable not in item[0].free)
    for end in _samples(term.domain):
        yield from _landmarks(body_at(term, end), seen)


def _samples(domain: Term) -> list[Term]:
    match domain:
        case Op("range" | "interval", ends):
            finite = [end for end in ends if end.sort in NUMBERS] or [Number(0)]
            return [*finite, finite[0] + 1]
        case Op("beta_law"):
            return [Number(0), ONE]
    return []


def rational_value(term: Term, point: Point) -> fmpq | None:
    """Its value, if the point gives it a rational one cheaply."""
    if isinstance(term, Number | Variable):
        value = term.value if isinstance(term, Number) else point.get(term)
        return None if value is None else fmpq(value.numerator, value.denominator)
    if term.height or not term.free <= point.keys():
        return None
    try:
        value = enclose(term, {variable: point[variable] for variable in term.free})
    except (Undefined, OutOfReach):
        return None
    return fmpq(value) if isinstance(value, int | fmpq) else None


def roots(marks: Iterable[Landmark], variable: Variable, point: Point) -> list[Fraction]:
    """Where the landmarks take their special values as one variable moves. An irrational root is closed in on."""
    found: list[fmpq] = []
    for term, special in marks:
        if variable in term.free and (ratio := as_ratio(term, variable, partial(rational_value, point=point))):
            for level in _levels(special, rational_value(term, point) if special is not Special.ZERO else None):
                found += ratio.roots(level)
            if ratio.top.degree() > 1:
                balls = real_roots(ratio.top)
                found += [ball.mid().fmpq() for ball in balls if not any(ball.contains(x) for x in found)]
    return list(dict.fromkeys(Fraction(int(root.p), int(root.q)) for root in found))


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
                while high - low > (1 if is_whole else Fraction(1, 1 << 40)):
                    middle = Fraction((low + high) // 2) if is_whole else (low + high) / 2
                    low, high = (middle, high) if sign(middle) == before else (low, middle)
                yield high if is_whole else simplest((low - (high - low), high + (high - low)))


@lru_cache(maxsize=4096)
def _is_worth_bisecting(term: Term) -> bool:
    """A lone special function is left to its own landmarks."""
    return not term.height and isinstance(term, Op) and term.name in ("add", "sub", "sin", "cos", "digamma")


def _sign_at(term: Term, variable: Variable, point: Point, x: Fraction) -> int:
    """0 stands for unknown as well."""
    try:
        value = enclose(term, {**point, variable: x})
    except (Undefined, OutOfReach):
        return 0
    return int(value > 0) - int(value < 0)


def _levels(special: Special, here: fmpq | None) -> list[int]:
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
