"""Balls that hold the value of a term, by Arb. A ball says nothing about whether the term has a value."""

import math
import operator
from collections.abc import Callable, Mapping
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache

from flint import arb, ctx, fmpq

from pyverify.language.records import function_of, simpler_of
from pyverify.language.sorts import OPPOSITE, Sort
from pyverify.language.terms import Binder, Number, Op, Term, Variable

PRECISIONS = (64, 256, 2048)  # in bits, each tried in turn
MOST_TERMS = 20_000  # of the sums and products in one term
_GRID = 2**16  # bounds for z3 are multiples of 1/_GRID, and below _GRID² in size: long numbers slow it down

Balls = Mapping[Variable, arb]

_ARITHMETIC: dict[str, Callable[..., arb]] = {
    **{name: getattr(operator, name) for name in ("add", "sub", "mul", "neg", "abs", "pow")},
    "div": operator.truediv,
    "min": arb.min,
    "max": arb.max,
    "floor": arb.floor,
    "ceiling": arb.ceil,
    "sign": arb.sgn,
    "mod": lambda x, y: x - y * (x / y).floor(),
}


class Unclear(ArithmeticError):
    """The balls are too wide to tell, or there is none for a term."""


def ball(value: Fraction) -> arb:
    return arb(fmpq(value.numerator, value.denominator))


class Enclosure:
    """Terms, for all values of the variables in their balls at which the terms have values."""

    def __init__(self, balls: Balls, terms: int = MOST_TERMS) -> None:
        self._found: dict[Term, arb] = dict(balls.items())
        self._balls, self._terms = balls, terms

    def of(self, term: Term) -> arb:
        if (found := self._found.get(term)) is None:
            if not (found := self._computed(term)).is_finite():
                raise Unclear
            self._found[term] = found
        return found

    def truth(self, formula: Term) -> bool:
        match formula:
            case Op("true" | "false" as name):
                return name == "true"
            case Op("not", (negated,)):
                return not self.truth(negated)
            case Op("and" | "or" as name, parts):
                return (all if name == "and" else any)(map(self.truth, parts))
            case Op(name, (left, right)) if name in OPPOSITE:
                for relation in name, OPPOSITE[name]:  # Arb calls a comparison true only if it is so at every point
                    if getattr(operator, relation)(self.of(left), self.of(right)):
                        return relation == name
        raise Unclear

    def _computed(self, term: Term) -> arb:
        match term:
            case Number(value):
                return ball(value)
            case Op(name, parts) if name in _ARITHMETIC:
                return _ARITHMETIC[name](*map(self.of, parts))
            case Op("if", (condition, then, otherwise)):
                return self.of(then if self.truth(condition) else otherwise)
            case Op("indicator", (condition,)):
                return arb(int(self.truth(condition)))
            case Op(_, parts) if (function := function_of(term)) and function.arb:
                return arb(function.arb(*map(self.of, parts)))
            case Op() if simpler := simpler_of(term):
                return self.of(simpler)
            case Binder("sum" | "product" as kind, index, Op("range", (low, high)), body):
                first, last = self._whole(low), self._whole(high)
                if (each := self._terms // max(last - first + 1, 1)) > 0:
                    values = (Enclosure({**self._balls, index: arb(i)}, each).of(body) for i in range(first, last + 1))
                    return arb(sum(values) if kind == "sum" else math.prod(values))
        raise Unclear

    def _whole(self, term: Term) -> int:
        if term.sort is not Sort.INTEGER or not abs(self.of(term)) < _GRID**2:
            raise Unclear
        if (value := self.of(term).unique_fmpz()) is None:
            raise Unclear
        return int(value)


@lru_cache(maxsize=1 << 10)
def closed_truth(formula: Term) -> bool | None:
    """Whether a formula with no variable is true, if it has a value and the balls tell."""
    for bits in PRECISIONS[: 1 if formula.height else None]:
        with ctx.workprec(bits), suppress(Unclear):
            return Enclosure({}).truth(formula)
    return None


@lru_cache(maxsize=1 << 10)
def closed_bounds(constant: Term) -> tuple[Term, ...]:
    """Short fractions on both sides of a constant that has a value."""
    with ctx.workprec(PRECISIONS[0]), suppress(Unclear):
        if abs(value := Enclosure({}).of(constant)) < _GRID**2:
            low, high = (value * _GRID).lower().floor(), (value * _GRID).upper().ceil()
            below, above = (Fraction(int(end.fmpz()), _GRID) for end in (low, high))
            return constant >= below, constant <= above
    return ()
