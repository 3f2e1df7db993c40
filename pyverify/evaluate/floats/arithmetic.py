"""mpmath's numbers for the walk, under a budget of work."""

import operator
from collections.abc import Callable, Hashable
from fractions import Fraction
from functools import cache, partial
from typing import Any, cast

from mpmath import mp, mpf

from pyverify.evaluate.errors import OutOfReach, Undefined
from pyverify.evaluate.exact.labels import Labellings
from pyverify.evaluate.floats import local
from pyverify.evaluate.floats.acceleration import series
from pyverify.evaluate.floats.quadrature import integral
from pyverify.evaluate.walk import Arithmetic, Bindings, Code, Evaluator, Value
from pyverify.language.records import RECORDS, Function, family_of
from pyverify.language.sorts import Sort
from pyverify.language.terms import Binder, Op, Term, oo

DIGITS, BITS = 30, 256

_MOST_DIMENSIONS = 2
_LARGEST_FAMILY = 4
_LARGEST_BITS = 1024
_TAME = frozenset({"pi", "div", "log", "sqrt", "atan"})  # these cost no more at a huge argument

Curve = Callable[[Value], Value]


def _power(x: Value, y: Value) -> Value:
    if type(x) is type(y) is int and 0 <= y * x.bit_length() <= 1 << 16 and y >= 0:
        return x**y
    return mp.power(x, y)


def _floor(x: Value) -> int:
    return int(mp.nint(x) if mp.almosteq(x, mp.nint(x), mp.ldexp(1, 16 - mp.prec), 0) else mp.floor(x))


def _mod(x: Value, y: Value) -> Value:
    return x % y if type(x) is type(y) is int else x - y * _floor(mpf(x) / y)


_OPERATIONS: dict[str, Callable[..., Value]] = {
    "div": mp.fdiv,
    "pow": _power,
    "floor": _floor,
    "ceiling": lambda x: -_floor(-x),
    "mod": _mod,
}


def _along(body: Curve, path: Curve, index: int) -> Value:
    return body(path(index))


class OverBudget(OutOfReach):
    """The work that was allowed has been done."""


class Floats(Arithmetic):
    """`budget` is how many terms and values of integrands it may still compute."""

    writes_out = False

    def __init__(self, budget: int = 20_000) -> None:
        self.budget = budget
        self._depth = 0

    def number(self, value: Fraction) -> Value:
        return mpf(value.numerator) / value.denominator

    def key(self, value: Value) -> Hashable:
        """The integrals of a series have the same nodes, and so share what does not depend on its index."""
        return (value._mpf_, mp.prec) if type(value) is mpf else super().key(value)

    def operation(self, name: str) -> Callable[..., Value]:
        function = _OPERATIONS.get(name) or partial(cast(Function, RECORDS[name]).mpmath, mp)

        def apply(*arguments: Value) -> Value:
            if name not in _TAME and mp.mag(arguments[-1]) > _LARGEST_BITS:
                raise OutOfReach(f"an argument of {name} is too large")
            value = function(*arguments)
            if type(value) is not int and (type(value) is not mpf or (not value._mpf_[1] and value)):
                raise Undefined(f"{name} has no real value here")
            return value

        return apply

    def compare(self, relation: str, left: Value, right: Value) -> bool:
        gap = 0 if mp.almosteq(left, right, mpf(10) ** -(DIGITS if not self._depth else mp.dps), 0) else left - right
        return bool(getattr(operator, relation)(gap, 0))

    def shortcut(self, binder: Binder, evaluator: Evaluator) -> Code | None:
        """Refuse the long enumerations that the later terms of a series or a limit would ask for."""
        domain = binder.domain.domain if isinstance(binder.domain, Binder) else binder.domain
        if binder.kind == "where" or not family_of(domain):
            return None
        size, literal = evaluator.compile(domain.parts[0]), evaluator.literal(binder)

        def run(scope: Bindings) -> Value:
            if self._depth and size(scope) > _LARGEST_FAMILY:
                raise OutOfReach("its terms take too much work")
            return literal(scope)

        return run

    def infinite(self, binder: Binder, evaluator: Evaluator, scope: Bindings) -> Value:
        body = evaluator.function(binder, scope)

        def counted(x: Value) -> Value:
            self.budget -= 1
            if self.budget < 0:
                raise OverBudget("it takes too much work")
            return body(x)

        self._depth += 1
        try:
            return self._gather(binder, counted, evaluator, scope)
        finally:
            self._depth -= 1

    @property
    def _tolerance(self) -> mpf:
        """An inner value needs more digits, since the transform around it loses some."""
        return mpf(10) ** -(DIGITS - 2 + 4 * max(self._depth, 1))

    def _gather(self, binder: Binder, body: Curve, evaluator: Evaluator, scope: Bindings) -> Value:
        def value(term: Term) -> Value:
            return evaluator.value(term, scope) if term.sort is not Sort.INFINITY else mp.inf if term is oo else -mp.inf

        if (labellings := Labellings.of(binder)) and {*(blocks := value(labellings.partition))} == {1}:
            size = value(labellings.length)  # All the items of a lone block have the same label.
            return self._sum(lambda k: body((k,) * size), 1, mp.inf) if size == len(blocks) else 0
        match binder.kind, binder.domain:
            case "integral", Op("interval", (low, high)):
                return integral(body, mpf(value(low)), mpf(value(high)), self._tolerance)
            case "integral", Op("tuples", (size, Op("interval", (low, high)))):
                if self._depth > 1 and any(each.sort is Sort.INTEGER_TUPLE for each in size.free):
                    raise OutOfReach("an integral has too many dimensions")  # as the series around it goes on
                ends = mpf(value(low)), mpf(value(high))
                return self._separately(body, value(size), ends)
            case "sum", Op("range", (low, high)):
                return self._sum(body, value(low), value(high))
            case "sum", Op("tuples", (size, Op("range", (low, high)))) if value(size) <= _MOST_DIMENSIONS:
                return self._nested(body, (), value(size), value(low), value(high))
            case "sum", Binder("where", _, Op("tuples", (size, Op("range", (low, high))))) as cut if value(size) == 1:
                passes = evaluator.function(cut, scope)
                return self._sum(lambda k: body((k,)) if passes((k,)) else 0, value(low), value(high))
            case "limit", Op("range", (low, _)):
                return self.limit(body, value(low))
            case "approach", Op(side, (point,)):
                paths = local.paths(value(point), side)
                return local.agreed([self.limit(partial(_along, body, path), 1) for path in paths], self._tolerance)
            case "derivative", Op(_, (point, order)):
                return local.derivative(binder, body, value(point), value(order), self._tolerance)
            case "product", Op("range", (low, Op("infinity"))) if low.sort is Sort.INTEGER:
                start, factor = value(low), cache(body)
                return self.limit(lambda last: mp.fprod(map(factor, range(start, last + 1))), start)
        raise OutOfReach(f"this {binder.kind} has too many dimensions, or no numerical method")

    def _sum(self, term: Curve, low: Value, high: Value) -> Value:
        if low != -mp.inf:
            return series(lambda k: term(low + k), self._tolerance)
        if high != mp.inf:
            return series(lambda k: term(high - k), self._tolerance)
        return self._sum(term, low, -1) + self._sum(term, 0, high)

    def _nested(self, term: Curve, start: tuple[int, ...], size: int, low: Value, high: Value) -> Value:
        if len(start) == size:
            return term(start)
        self._depth += bool(start)
        try:
            return self._sum(lambda k: self._nested(term, (*start, k), size, low, high), low, high)
        finally:
            self._depth -= bool(start)

    def limit(self, sequence: Curve, start: int) -> Value:
        at = cache(sequence)
        limit = at(start) + series(lambda k: at(start + k + 1) - at(start + k), self._tolerance)
        return limit if abs(limit) > self._tolerance * abs(at(start)) else 0

    def _separately(self, body: Curve, size: int, ends: tuple[mpf, mpf]) -> Any:
        """A multiple integral whose integrand is a product of functions of one variable, as a trial point confirms."""
        if size > _MOST_DIMENSIONS:
            raise OutOfReach("an integral has too many dimensions")
        centre, trial = (tuple(ends[0] + (ends[1] - ends[0]) * x / (j + 7) for j in range(size)) for x in (3, 5))
        if not (scale := body(centre)):
            raise OutOfReach("an integrand does not separate")

        def factor(j: int) -> Curve:
            return lambda y: body((*centre[:j], y, *centre[j + 1 :])) / mpf(scale)

        if not mp.almosteq(body(trial), scale * mp.fprod(factor(j)(trial[j]) for j in range(size)), self._tolerance, 0):
            raise OutOfReach("an integrand does not separate")
        return scale * mp.fprod(integral(factor(j), *ends, self._tolerance) for j in range(size))
