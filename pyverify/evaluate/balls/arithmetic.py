"""Ball arithmetic for the walk. The variable of a series or an integral may hold a germ or a complex ball."""

import operator
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

from flint import acb, arb, fmpq

from pyverify.evaluate.balls import discs, expansions, integrals, partials, reals, series
from pyverify.evaluate.balls.bodies import Body
from pyverify.evaluate.balls.effort import Effort
from pyverify.evaluate.balls.germs import Germ
from pyverify.evaluate.balls.reals import HALF, ONE, PiMultiple, Real
from pyverify.evaluate.errors import OutOfReach, Undefined
from pyverify.evaluate.walk import Arithmetic, Code, Evaluator, Scope, Value
from pyverify.language.library import beta_density
from pyverify.language.sorts import Sort
from pyverify.language.substitution import parts_within
from pyverify.language.terms import Binder, Op, Term, oo

_NESTED_PROBES = 3
_LONG = 1000  # a finite range of more terms is searched for poles first


def _basic(name: str) -> Callable[..., Value]:
    """The function of this name from the module that suits the arguments."""
    on_reals, on_discs, on_germs = (getattr(module, name) for module in (reals, discs, expansions))

    def apply(*arguments: Value) -> Value:
        for x in arguments:
            if type(x) is Germ:
                return on_germs(*map(x.horizon.lift, arguments))
            if type(x) is acb:
                value = on_discs(*map(acb, arguments))
                if type(value) is acb and not value.is_finite():
                    raise OutOfReach("an integrand may not be smooth here")
                return value
        value = on_reals(*map(reals.real, arguments))
        return int(value.p) if type(value) is fmpq and value.q == 1 else value

    return apply


_div, _pow, _exp, _gamma, _rf, _floor, _sin, _cos, _asin = map(
    _basic, ("divide", "power", "exp", "gamma", "rising", "floor", "sin", "cos", "asin")
)
_OPERATIONS: dict[str, Callable[..., Value]] = {
    **{name: _basic(name) for name in ("log", "harmonic", "digamma", "zeta", "erf", "atan", "binomial")},
    "div": _div,
    "pow": _pow,
    "exp": _exp,
    "gamma": _gamma,
    "rf": _rf,
    "floor": _floor,
    "sin": _sin,
    "cos": _cos,
    "asin": _asin,
    "pi": lambda: PiMultiple.of(ONE),
    "sqrt": lambda x: _pow(x, HALF),
    "factorial": lambda x: _gamma(x + 1),
    "beta": lambda x, y: _div(_gamma(x) * _gamma(y), _gamma(x + y)),
    "ff": lambda x, m: _rf(x - m + 1, m),
    "ceiling": lambda x: -_floor(-x),
    "mod": lambda x, y: x - y * _floor(_div(x, y)),
    "tan": lambda x: _div(_sin(x), _cos(x)),
    "acos": lambda x: PiMultiple.of(HALF) - _asin(x),
    "sinh": lambda x: (_exp(x) - _exp(-x)) * HALF,
    "cosh": lambda x: (_exp(x) + _exp(-x)) * HALF,
    "tanh": lambda x: 1 - _div(2, _exp(2 * x) + 1),
}


class Balls(Arithmetic):
    """Use it at the working precision `effort.bits`."""

    def __init__(self, effort: Effort) -> None:
        self.effort = effort

    def number(self, value: Fraction) -> Value:
        return fmpq(value.numerator, value.denominator)

    def operation(self, name: str) -> Callable[..., Value]:
        return _OPERATIONS[name]

    def compare(self, relation: str, left: Value, right: Value) -> bool:
        gap = left - right
        if isinstance(gap, Germ):
            return bool(getattr(operator, relation)(gap.sign(), 0))
        sign = discs.sign(gap) if isinstance(gap, acb) else reals.sign(reals.real(gap))
        return bool(getattr(operator, relation)(sign, 0))

    def total(self, values: list[Value]) -> Value:
        return super().total(_rounded(values))

    def product(self, values: list[Value]) -> Value:
        return super().product(_rounded(values))

    def shortcut(self, binder: Binder, evaluator: Evaluator) -> Code | None:
        """Look for a pole in a long range before going through it, and let a range end at a germ."""
        if binder.kind not in ("sum", "product") or not _is_range(binder.domain):
            return None
        domain, literal = evaluator.compile(binder.domain), evaluator.literal(binder)

        def run(scope: Scope) -> Value:
            span = domain(scope)
            if type(span.low) is int and isinstance(span.high, Germ):
                body = Body(binder.body, binder.variable, evaluator, scope)
                return partials.partial(binder.kind, body, span.low, span.high)
            is_short = type(span.low) is type(span.high) is int and span.high - span.low < _LONG
            if not is_short and _is_settled(binder, scope):
                body = Body(binder.body, binder.variable, evaluator, scope)
                for index in filter(span.__contains__, body.suspect_indices()):
                    with suppress(OutOfReach):
                        body(index)
            return literal(scope)

        return run

    def infinite(self, binder: Binder, evaluator: Evaluator, scope: Scope) -> Value:
        if not _is_settled(binder, scope):
            raise OutOfReach("a series or an integral inside another could not be enclosed")

        def end(term: Term) -> Value:
            return None if term.sort is Sort.INFINITY else reals.real(evaluator.value(term, scope))

        body = Body(binder.body, binder.variable, evaluator, scope)
        match binder.kind, binder.domain:
            case "expect", Op("beta_law", (p, q)):
                if min(reals.sign(end(p)), reals.sign(end(q))) <= 0:
                    raise Undefined("a Beta distribution needs positive parameters")
                if binder.variable in binder.domain.free:
                    raise OutOfReach("the variable of an expectation has the name of a parameter")
                weighted = Body(binder.body * beta_density(p, q, binder.variable), binder.variable, evaluator, scope)
                return integrals.integral(weighted, reals.ZERO, ONE, self.effort)
            case "integral", Op("interval", (low, high)):
                return self._oriented(body, end(low), end(high), backwards=low is oo or high is -oo, same=low is high)
            case "limit", Op("range", (low, _)):
                return series.limit(body, int(end(low)), self._effort_for(body))
            case "sum" | "product", Op("range", (low, high)):
                return self._series(binder.kind, body, end(low), end(high))
        raise OutOfReach(f"this {binder.kind} could not be enclosed")

    def _effort_for(self, body: Body) -> Effort:
        """A term that holds a sum of its own may cost ever more as the index grows."""
        is_nested = any(isinstance(part, Binder) for part in parts_within(body.term))
        return replace(self.effort, probes=_NESTED_PROBES) if is_nested else self.effort

    def _oriented(self, body: Body, low: Real | None, high: Real | None, *, backwards: bool, same: bool) -> Value:
        if low is not None and high is not None and not same:
            direction = reals.sign(high - low)
            same, backwards = direction == 0, direction < 0
        if same:
            return 0
        if backwards:
            return -integrals.integral(body, high, low, self.effort)
        return integrals.integral(body, low, high, self.effort)

    def _series(self, kind: str, body: Body, low: fmpq | None, high: fmpq | None) -> Value:
        gather, effort = series.total if kind == "sum" else series.product, self._effort_for(body)
        if low is not None:
            if kind == "sum" and (antidifference := body.antidifference()):
                with suppress(OutOfReach):
                    return series.telescoped(body, antidifference, int(low), effort)
            return gather(body, int(low), effort)
        if high is not None:
            return gather(lambda k: body(-k), -int(high), effort)
        halves = [gather(body, 0, effort), gather(lambda k: body(-k), 1, effort)]
        return self.total(halves) if kind == "sum" else self.product(halves)


def _rounded(values: list[Value]) -> list[Value]:
    """Very many fractions as balls, since their common denominator would be huge."""
    return [arb(x) if type(x) is fmpq else x for x in values] if len(values) > _LONG else values


def _is_range(domain: Term) -> bool:
    return isinstance(domain, Op) and domain.name == "range"


def _is_settled(binder: Binder, scope: Scope) -> bool:
    """Whether the values that enter a binder are real numbers."""

    def is_real(value: Value) -> bool:
        return all(map(is_real, value)) if isinstance(value, tuple) else isinstance(value, int | fmpq | arb)

    return all(is_real(scope.get(variable, 0)) for variable in binder.free)
