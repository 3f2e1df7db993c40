"""Points that meet a scope's hypotheses, and the signs that a term takes at them."""

from __future__ import annotations

import operator
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from math import ceil, floor
from operator import attrgetter
from random import Random
from sys import float_info

from flint import arb, ctx, fmpq

from pyverify.algebra.ring import Ring
from pyverify.conditions import Assumptions
from pyverify.conditions.domains import spelled_out
from pyverify.conditions.enclosures import Enclosure, Unclear, ball
from pyverify.conditions.encoding import expanded
from pyverify.conditions.linking import linked
from pyverify.language.matching import head
from pyverify.language.sorts import NUMBERS, OPPOSITE, Sort
from pyverify.language.substitution import conjuncts, substitute
from pyverify.language.terms import Op, Term, Variable
from pyverify.search.forms import linear_root
from pyverify.search.scope import Scope

PRECISIONS = (64, 256)  # in bits; the second is for values that the first cannot tell from 0
_ACCURACY = 32  # bits of a value that are enough
_PARTS_A_UNIT = 3  # of a term, that are evaluated at all the points for one unit of work
POINTS, TRIES = 32, 160
MOST_TERMS = 500  # of the sums in a term, at one point

# Where a variable is put: so far along an interval, or so far from its one end.
_SHARES = [Fraction(share, 256) for share in (0, 1, 8, *range(16, 256, 16), 248, 255, 256)]
_DISTANCES = [Fraction(distance, 64) for distance in (0, 1, 6, 14, 27, 42, 56, 75, 99, 141, 203, 301, 500, 900)]
_WHOLE_DISTANCES = (*range(9), 11, 14, 19, 30, 61)

Point = dict[Variable, Fraction]


def conditions(scope: Scope) -> tuple[Term, ...]:
    """The hypotheses about numbers alone, one by one."""
    return tuple(dict.fromkeys(part for given in scope.given for part in _conditions(given)))


@lru_cache(maxsize=1 << 10)
def _conditions(formula: Term) -> tuple[Term, ...]:
    match formula:
        case Op("and"):
            return tuple(part for each in conjuncts(formula) for part in _conditions(each))
        case Op("not", (Op(name, sides),)) if name in OPPOSITE:
            return _conditions(Op(OPPOSITE[name], *sides))
        case Op("in", (member, Op("range" | "interval") as domain)):
            if (meaning := spelled_out(member, domain)) is not None:
                return _conditions(meaning.parts[0] if head(meaning) == "or" else meaning)
        case Op("eq", (left, right)) if left is right:
            return ()
    is_simple = formula.is_plain and not formula.height and all(free.sort in NUMBERS for free in formula.free)
    return (expanded(formula),) if is_simple and formula.free else ()


def value_at(term: Term, point: Point) -> Fraction | None:
    """A term's value, rounded."""
    value = _ball_at(term, point)
    return Fraction(float(value)) if value is not None and abs(value) < float_info.max else None


def sign_at(term: Term, point: Point) -> int | None:
    """1 or −1; 0 if the term is too small to tell; None if it may have no value."""
    return None if (value := _ball_at(term, point)) is None else int(value > 0) - int(value < 0)


def _ball_at(term: Term, point: Point) -> arb | None:
    return _ball(term, tuple((x, *point[x].as_integer_ratio()) for x in term.free if x in point))


@lru_cache(maxsize=1 << 13)
def _ball(term: Term, point: tuple[tuple[Variable, int, int], ...]) -> arb | None:
    value = None
    for bits in PRECISIONS:
        with ctx.workprec(bits), suppress(Unclear):
            value = Enclosure({x: arb(fmpq(*ratio)) for x, *ratio in point}, MOST_TERMS).of(term)
            if value.rel_accuracy_bits() >= _ACCURACY:
                break
    return value


def has_zero(term: Term, scope: Scope) -> bool:
    """Whether the term is exactly zero at one of the points."""
    values = (_ball_at(term, point) for point in points(scope, term))
    return any(value is not None and value.is_zero() for value in values)


def points(scope: Scope, *terms: Term) -> tuple[Point, ...]:
    """Values for the variables of the terms. With one variable, they are in rising order."""
    free, stated = frozenset[Variable]().union(*(term.free for term in terms)), conditions(scope)
    if any(variable.sort not in NUMBERS for variable in free):
        return ()
    scope.search.spend(1 + sum(len({*term.walk()}) for term in terms) // _PARTS_A_UNIT)
    near = linked(stated, free, attrgetter("free"))
    return _points(tuple(near), free.union(*(condition.free for condition in near)))


def each_sign(term: Term, scope: Scope) -> Iterator[int | None]:
    """Point by point, so that a false guess is dropped at the first that shows it."""
    if not (found := points(scope, term)):
        yield None
    for point in found:
        yield sign_at(term, point)


def signs(term: Term, scope: Scope) -> set[int | None]:
    return set(each_sign(term, scope))


def sign_of(term: Term, scope: Scope) -> int | None:
    """The one sign that a term seems to have where it is not zero."""
    others = (sign for sign in each_sign(term, scope) if sign != 0)
    first = next(others, 0)
    return first if first is not None and all(sign == first for sign in others) else None


@dataclass(frozen=True)
class Bound:
    """That slope·(x − end) is at least 0."""

    end: Term
    slope: Term


@lru_cache(maxsize=1 << 10)
def bounds(condition: Term, x: Variable) -> tuple[Bound, ...]:
    """What a comparison says of x, if it is linear in x."""
    match condition:
        case Op("lt" | "le" as name, (left, right)):
            return bounds(Op("gt" if name == "lt" else "ge", right, left), x)
        case Op("eq", (left, right)):
            return bounds(left >= right, x) + bounds(right >= left, x)
        case Op("gt" | "ge", (left, Op("abs", (inner,)))) if x in inner.free:
            return bounds(condition.rebuild(left, inner), x) + bounds(condition.rebuild(left, -inner), x)
        case Op("gt" | "ge" as name, (left, right)) if x in condition.free:
            ring = Ring()
            with suppress(ArithmeticError):
                (atom,), gap = ring.of(x).atoms, ring.of(left - right)
                gap -= int(name == "gt" and ring.is_whole(gap))
                if (root := linear_root(gap, atom)) is not None and x not in ring.term(root).free:
                    return (Bound(ring.term(root), ring.term(gap.coefficients(atom)[1])),)
    return ()


@lru_cache(maxsize=1 << 8)
def _points(stated: tuple[Term, ...], free: frozenset[Variable]) -> tuple[Point, ...]:
    variables, random = sorted(free, key=lambda variable: variable.name), Random(0)
    if len(variables) == 1:
        drawn = ({x: value} for x in variables for value in sorted(set(_choices(x, stated, {}))))
    else:
        drawn = (_draw(random.sample(variables, len(variables)), stated, random) for _ in range(TRIES if free else 1))
    found: list[Point] = []
    for point in drawn:
        if len(point) == len(free) and point not in found and all(_meets(each, point) for each in stated):
            found.append(point)
            if len(variables) > 1 and len(found) == POINTS:
                break
    if not found and (model := Assumptions.of(stated).model()):
        return tuple(point for point in [model] if all(_meets(each, point) for each in stated))
    return tuple(found)


def _draw(variables: list[Variable], stated: tuple[Term, ...], random: Random) -> Point:
    point: Point = {}
    for x in variables:
        if not (choices := _choices(x, stated, point)):
            break
        point[x] = random.choice(choices)
    return point


def _choices(x: Variable, stated: tuple[Term, ...], point: Point) -> Sequence[Fraction]:
    ends: dict[int | None, list[Fraction]] = {1: [], -1: []}
    for bound in (bound for condition in stated for bound in bounds(condition, x)):
        if (end := value_at(bound.end, point)) is not None:
            ends.get(sign_at(bound.slope, point), []).append(end)
    return _between(max(ends[1], default=None), min(ends[-1], default=None), x.sort)


@lru_cache(maxsize=1 << 10)
def _between(low: Fraction | None, high: Fraction | None, sort: Sort) -> Sequence[Fraction]:
    if sort is Sort.INTEGER:
        starts = [Fraction(rounded(end)) for rounded, end in ((ceil, low), (floor, high)) if end is not None]
        near = (start + way * far for start in starts or [Fraction(0)] for way in (1, -1) for far in _WHOLE_DISTANCES)
        return [value for value in near if (low is None or low <= value) and (high is None or value <= high)]
    if low is not None and high is not None:
        return [low + (high - low) * share for share in _SHARES]
    ways = [way for way, end in ((1, high), (-1, low)) if end is None]
    return [(low or high or 0) + way * far for way in ways for far in _DISTANCES]


def _meets(condition: Term, point: Point) -> bool:
    match condition:
        case Op("eq", (left, right)):  # the point was rounded
            return (gap := value_at(left - right, point)) is not None and abs(gap) < Fraction(1, 2**40)
        case Op("lt" | "le" | "gt" | "ge" as name, (left, right)):
            value = _ball_at(left - right, point)
            return value is not None and bool(getattr(operator, name)(value, 0))
    with ctx.workprec(PRECISIONS[-1]), suppress(Unclear):
        return Enclosure({x: ball(value) for x, value in point.items()}, MOST_TERMS).truth(condition)
    return False


def vanishes_at(term: Term, x: Variable, value: Term, scope: Scope) -> bool:
    there = substitute(term, {x: value})
    return bool(found := points(scope, term, value)) and all(sign_at(there, point) == 0 for point in found)
