"""Linear conditions, settled by Fourier and Motzkin's elimination, which is far quicker than asking z3.

Each part of a term that is not linear is an unknown of its own, whatever its value. A formula is read as *cases*, in
one of which it lies, and a case as bounds. What cannot be read gives no bound. So a formula with no case left is false.
"""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import product
from math import gcd, lcm, prod
from typing import Any, NamedTuple

from flint import fmpq

from pyverify.language.sorts import NUMBERS, OPPOSITE, Sort
from pyverify.language.terms import FALSE, ONE, TRUE, Number, Op, Term, Variable

MOST_CASES, MOST_BOUNDS = 12, 60  # beyond these, z3 is the quicker


@lru_cache(maxsize=1 << 14)
def multiples(term: Term) -> Mapping[Term, fmpq]:
    """A term as a sum of multiples of its parts, and of 1. No multiple is 0."""
    if isinstance(term, Number):
        return {ONE: fmpq(term.value.numerator, term.value.denominator)} if term.value else {}
    match term:
        case Op("add" | "sub" as name, (first, second)):
            return _combined(multiples(first), 1, multiples(second), 1 if name == "add" else -1)
        case Op("neg", (part,)):
            return _combined({}, 1, multiples(part), -1)
        case Op("mul", (first, second)):
            for scale, rest in (first, second), (second, first):
                if multiples(scale).keys() <= {ONE}:
                    return _combined({}, 1, multiples(rest), multiples(scale).get(ONE, fmpq(0)))
        case Op("div", (part, divisor)) if multiples(divisor).keys() == {ONE}:
            return _combined({}, 1, multiples(part), 1 / multiples(divisor)[ONE])
    return {term: fmpq(1)}


def _combined(first: Mapping[Term, Any], a: Any, second: Mapping[Term, Any], b: Any) -> dict[Term, Any]:
    """a · first + b · second, with whole or rational multiples."""
    total = dict(first) if a == 1 else {part: a * times for part, times in first.items()}
    for part, times in second.items():
        if times := total.get(part, 0) + b * times:
            total[part] = times
        else:
            total.pop(part, None)
    return total


class Bound(NamedTuple):
    """That the constant plus these multiples of unknowns is at least 0, or above 0 if it is strict."""

    times: Mapping[Term, int]
    constant: int
    is_strict: bool

    @property
    def is_false(self) -> bool:
        return not self.times and (self.constant < 0 or (self.is_strict and self.constant == 0))


def _tightened(times: Mapping[Term, int], constant: int, is_strict: bool) -> Bound:
    """Among whole numbers, 2n − 1 > 0 is n − 1 ≥ 0."""
    if not times or any(unknown.sort is not Sort.INTEGER for unknown in times):
        return Bound(times, constant, is_strict)
    common = gcd(*times.values())
    return Bound({unknown: each // common for unknown, each in times.items()}, (constant - is_strict) // common, False)


def _above(larger: Term, smaller: Term, *, is_strict: bool) -> Bound:
    gap = _combined(multiples(larger), 1, multiples(smaller), -1)
    scale = lcm(*(int(times.q) for times in gap.values()))
    times = {part: int(each * scale) for part, each in gap.items()}
    constant = times.pop(ONE, 0)
    return _tightened(times, constant, is_strict)


class Reading(NamedTuple):
    """The cases of a formula. Where it `is_full`, they say all that z3 could see in it."""

    cases: Sequence[Sequence[Bound]]
    unknowns: frozenset[Term] = frozenset()
    is_full: bool = True


_UNREAD = Reading([()], is_full=False)


@lru_cache(maxsize=1 << 14)
def read(formula: Term, is_true: bool = True) -> Reading:
    """What follows from a formula's being true, or from its being false."""
    match formula:
        case Op("true" | "false"):
            return Reading([()] if formula is (TRUE if is_true else FALSE) else [])
        case Op("not", (negated,)):
            return read(negated, not is_true)
        case Op("and" | "or" as name, (first, second)):
            a, b = read(first, is_true), read(second, is_true)
            are_both = (name == "and") == is_true
            cases = [(*x, *y) for x in a.cases for y in b.cases] if are_both else [*a.cases, *b.cases]
            if len(cases) <= MOST_CASES:
                return Reading(cases, a.unknowns | b.unknowns, a.is_full and b.is_full)
        case Op(name, (left, right)) if name in OPPOSITE and left.sort in NUMBERS:
            cases = _comparison(name if is_true else OPPOSITE[name], left, right)
            times = cases[0][0].times
            possible = [case for case in cases if not any(bound.is_false for bound in case)]
            return Reading(possible, frozenset(times), _is_simple(times))
    return _UNREAD


def _comparison(name: str, left: Term, right: Term) -> list[Sequence[Bound]]:
    if name == "eq":
        return [(_above(left, right, is_strict=False), _above(right, left, is_strict=False))]
    pairs = {"ne": [(left, right), (right, left)], "gt": [(left, right)], "ge": [(left, right)]}
    return [(_above(*pair, is_strict=name not in ("ge", "le")),) for pair in pairs.get(name, [(right, left)])]


def _is_simple(times: Mapping[Term, int]) -> bool:
    """Whether the unknowns are variables, and no question of divisibility can arise."""
    return all(isinstance(unknown, Variable) for unknown in times) and (
        all(unknown.sort is Sort.REAL for unknown in times)
        or all(unknown.sort is Sort.INTEGER and abs(each) == 1 for unknown, each in times.items())
    )


def are_impossible(readings: Sequence[Reading]) -> bool | None:
    """True only if these cannot all be true. False if they seem possible, and None if that was too much work."""
    if prod(len(each.cases) for each in readings) > MOST_CASES:
        return None
    for cases in product(*(each.cases for each in readings)):
        if not (answer := _is_empty([bound for case in cases for bound in case if bound.times])):
            return answer
    return True


def _is_empty(bounds: list[Bound]) -> bool | None:
    """Eliminate the unknowns. Each new bound follows from two old ones, as a sum of positive multiples."""
    while bounds:
        if len(bounds) > MOST_BOUNDS:
            return None
        sides: dict[Term, tuple[list[Bound], list[Bound]]] = {}
        for bound in bounds:
            for unknown, times in bound.times.items():
                sides.setdefault(unknown, ([], []))[times < 0].append(bound)
        if loose := {unknown for unknown, (lower, upper) in sides.items() if not (lower and upper)}:
            bounds = [bound for bound in bounds if loose.isdisjoint(bound.times)]
            continue
        unknown = min(sides, key=lambda each: len(sides[each][0]) * len(sides[each][1]))
        new = [_without(unknown, lower, upper) for lower, upper in product(*sides[unknown])]
        if any(bound.is_false for bound in new):
            return True
        bounds = [bound for bound in (*bounds, *new) if bound.times and unknown not in bound.times]
    return False


def _without(unknown: Term, lower: Bound, upper: Bound) -> Bound:
    a, b = -upper.times[unknown], lower.times[unknown]
    times = _combined(lower.times, a, upper.times, b)
    return _tightened(times, a * lower.constant + b * upper.constant, lower.is_strict or upper.is_strict)
