"""Rational points that meet a claim's hypotheses, built one variable at a time."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from itertools import chain, islice
from typing import Any

from flint import fmpq

from pyverify.conditions import Assumptions
from pyverify.evaluate import OutOfReach, Undefined
from pyverify.evaluate.balls import glimpse
from pyverify.evaluate.critical import landmarks
from pyverify.evaluate.work import spend
from pyverify.language import And, Eq
from pyverify.language.claims import Claim
from pyverify.language.sorts import NUMBERS, TUPLES, Sort
from pyverify.language.terms import Op, Term, Variable, to_fraction
from pyverify.points.bounds import taken_apart
from pyverify.points.cases import DEFAULT_SIZE, cases
from pyverify.points.compare import Point, is_met
from pyverify.points.cuts import gaps, inside, roots, values_around

SIMPLE = tuple(map(Fraction, ("1", "0", "2", "1/2", "-1", "3", "-1/2", "-2", "1/3", "3/2", "2/3", "1/4", "3/4")))
# Shares of the way through an interval, for successive variables, at which coincidences are unlikely.
GENERIC = tuple(map(Fraction, ("3/10", "7/12", "5/8", "4/9", "13/20", "6/11", "9/22")))
NEAR_EDGE = (Fraction(9, 10),)
_A_TRY = 100  # units of work
_NUDGE = Fraction(1, 1000)
_MOST_TRIES, _SPARE_TRIES = 150, 12  # values, over all variables: to build a point, and to repair one


Suggest = Callable[[Variable, Point], Iterable[Any]]


def generic(turn: int) -> tuple[Fraction, ...]:
    """`GENERIC` in another order, so that each variable has another share at each turn."""
    return GENERIC[turn:] + GENERIC[:turn]


def first_cases(claim: Claim, most: int, size: int = DEFAULT_SIZE) -> list[Point]:
    """The smallest values of the discrete variables. A real sequence holds variables, which only give its length."""
    found: list[Point] = []
    try:
        found.extend(islice(cases(claim, size), most))
    except OutOfReach:
        return found
    return found


def holds_so_far(claim: Claim, point: Point, variable: Variable | None = None) -> bool:
    """Whether the hypotheses that the point settles are met. With a variable, only those that mention it count."""
    due = (part for part in _conditions(claim) if variable is None or variable in part.free)
    try:
        spend(_A_TRY)
        return all(is_met(part, point) for part in due if part.free <= point.keys())
    except OutOfReach:
        return False


@lru_cache(maxsize=256)
def _conditions(claim: Claim) -> tuple[Term, ...]:
    return tuple(taken_apart(claim.given))


def edges(claim: Claim, variable: Variable, point: Point) -> list[Fraction]:
    """The values at which a hypothesis may change, given the other variables."""
    return roots((mark for part in _conditions(claim) for mark in landmarks(part)), variable, point)


def completions(claim: Claim, start: Point, suggest: Suggest, most_tries: int = _MOST_TRIES) -> Iterator[Point]:
    """Admissible points that extend `start`, trying for each open variable the suggested values and then others."""
    lengths = {variable: len(value) for variable, value in start.items() if _is_blank(variable, value)}
    fixed = {variable: value for variable, value in start.items() if variable not in lengths}
    tries = iter(range(most_tries))

    def extend(point: Point, waiting: Sequence[Variable]) -> Iterator[Point]:
        if not waiting:
            yield point
            return
        variable, seen = waiting[0], set()
        for value in chain(suggest(variable, point), _fallbacks(claim, variable, point, lengths.get(variable))):
            if value not in seen:
                if next(tries, None) is None:
                    return
                seen.add(value)
                if holds_so_far(claim, longer := {**point, variable: value}, variable):
                    yield from extend(longer, waiting[1:])

    if holds_so_far(claim, fixed):
        waiting = [variable for variable in claim.variables if variable not in fixed]
        named = _named(claim)
        others = sorted((each for each in waiting if each not in named), key=lambda each: each.sort not in NUMBERS)
        yield from extend(fixed, [*others, *(each for each in named if each in waiting)])


@lru_cache(maxsize=256)
def _named(claim: Claim) -> dict[Variable, Term]:
    """The real variables that hypotheses define by sums, such as a mean of data. They are worked out last."""
    found: dict[Variable, Term] = {}
    for condition in _conditions(claim):
        match condition:
            case Op("eq", (Variable() as name, value)) if name.sort is Sort.REAL and name not in {*value.free, *found}:
                if value.height or not value.free.isdisjoint(found):
                    found[name] = value
    return found


def _is_blank(variable: Variable, value: Any) -> bool:
    return variable.sort is Sort.REAL_TUPLE and any(isinstance(entry, Variable) for entry in value)


def _fallbacks(claim: Claim, variable: Variable, point: Point, length: int | None) -> Iterator[Any]:
    if (formula := _named(claim).get(variable)) is not None and formula.free <= point.keys():
        with suppress(Undefined, OutOfReach):
            if isinstance(value := glimpse(formula, {each: point[each] for each in formula.free}), int | fmpq):
                yield to_fraction(value)
    if variable.sort in NUMBERS:
        yield from values_around(edges(claim, variable, point) or [Fraction(0)], variable.sort)
    elif length is not None:
        # Falling entries and level ones, of several sizes since hypotheses often compare them with the length.
        for first in map(Fraction, (length, length + 1, 0.5, -1, 10 * length)):
            yield tuple(first * Fraction(2 * length - index, 2 * length) for index in range(length))
            yield (first,) * length
        yield (Fraction(1, length or 1),) * length


def at_shares(claim: Claim, case: Point, shares: Sequence[Fraction]) -> Point | None:
    """The point at which the real variables lie these shares of the way through what the hypotheses leave them."""
    reals, rows = ([each for each in claim.variables if each.sort is sort] for sort in (Sort.REAL, Sort.REAL_TUPLE))

    def suggest(variable: Variable, point: Point) -> list[Any]:
        if variable.sort is Sort.REAL_TUPLE:
            return _entries(len(case[variable]), rows.index(variable), is_first_turn=shares[0] == GENERIC[0])
        if variable not in reals:
            return []
        share = shares[reals.index(variable) % len(shares)]
        values = [inside(gap, share) for gap in gaps(edges(claim, variable, point))]
        values = [value for value in values if holds_so_far(claim, {**point, variable: value}, variable)]
        middle = int(share * len(values))
        return values[middle:] + values[:middle]

    return next(completions(claim, case, suggest), None)


def _entries(length: int, rank: int, *, is_first_turn: bool) -> list[tuple[Fraction, ...]]:
    """Entries that differ from those of a sequence of another rank; then the same, scaled to add up to 1."""
    first = [length - Fraction(place, 2) if is_first_turn else length + 1 + place % 2 for place in range(length)]
    entries = tuple(Fraction(entry + rank * place**2) for place, entry in enumerate(first, 1))
    return [entries, tuple(entry / sum(entries) for entry in entries)]


def moved(claim: Claim, point: Point, variable: Variable, value: Any) -> Point | None:
    """An admissible point with one value changed, and with others changed only where the hypotheses force it."""
    if holds_so_far(claim, {**point, variable: value}, variable):
        return {**point, variable: value}
    start = {other: old for other, old in point.items() if other.sort not in NUMBERS} | {variable: value}
    return next(completions(claim, start, lambda other, _: [point[other]], len(point) + _SPARE_TRIES), None)


def from_model(claim: Claim, case: Point, model: Point | None) -> Point | None:
    """An admissible point as near as may be to z3's suggestion. The case supplies the sequences."""
    if model is None:
        return None
    known = {
        variable: int(value) if variable.sort is Sort.INTEGER else value
        for variable, value in model.items()
        if variable.sort is Sort.REAL or value.denominator == 1
    }
    start = {variable: value for variable, value in case.items() if variable.sort not in NUMBERS}
    return next(completions(claim, start, lambda variable, _: [known[variable]] if variable in known else []), None)


def unvaried(claim: Claim, points: Sequence[Point]) -> list[Variable]:
    """The variables that have one value at all these points, though the hypotheses may allow another."""
    alike = (variable for variable in claim.variables if len({point[variable] for point in points}) == 1)
    return [variable for variable in alike if not _is_pinned(claim, variable, points[0])]


def _next_to(variable: Variable, value: Fraction | int) -> Fraction | int:
    return value + (1 if variable.sort is Sort.INTEGER else _NUDGE)


def _is_pinned(claim: Claim, variable: Variable, point: Point) -> bool:
    value = point[variable]
    if variable.sort in NUMBERS:  # Each of these saves asking z3.
        if Eq(variable, value) in claim.given:
            return True
        if moved(claim, point, variable, _next_to(variable, value)) is not None:
            return False
    same = [Eq(variable, value)] if variable.sort in NUMBERS else [Eq(Op("length", variable), len(value))]
    same += [Eq(variable[place], entry) for place, entry in enumerate(value, 1)] if variable.sort in TUPLES else []
    return Assumptions.of((*claim.given, ~And(*same))).is_contradictory()
