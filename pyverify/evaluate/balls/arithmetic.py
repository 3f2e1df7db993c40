"""Ball arithmetic for the walk. The variable of a series or an integral may hold a germ or a complex ball."""

import operator
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

from flint import acb, arb, fmpq

from pyverify.evaluate.balls import discs, integrals, local, partials, reals, series
from pyverify.evaluate.balls.bodies import Body, are_real
from pyverify.evaluate.balls.effort import Effort
from pyverify.evaluate.balls.functions import BASIC, far_out, from_record
from pyverify.evaluate.balls.germs import Germ
from pyverify.evaluate.balls.majorants import Recursion
from pyverify.evaluate.balls.reals import Real
from pyverify.evaluate.errors import OutOfReach, Undefined
from pyverify.evaluate.functions import Applied
from pyverify.evaluate.walk import Arithmetic, Bindings, Code, Evaluator, Value
from pyverify.language.matching import head
from pyverify.language.records import Must, function_of
from pyverify.language.sorts import Sort
from pyverify.language.substitution import parts_within
from pyverify.language.terms import Binder, Definition, Number, Op, Term, oo

_NESTED_PROBES = 3
_MOST_BITS = 1 << 17  # of an exact product
_LONG = 1000  # a finite range of more terms is searched for poles first


class Balls(Arithmetic):
    """Use it at the working precision `effort.bits`."""

    most_open_calls = 200  # counting down from a germ never reaches a base case

    def __init__(self, effort: Effort) -> None:
        self.effort = effort

    def number(self, value: Fraction) -> Value:
        return fmpq(value.numerator, value.denominator)

    def operation(self, name: str) -> Callable[..., Value]:
        return BASIC[name]

    def function(self, applied: Applied) -> Callable[..., Value]:
        return BASIC.get(applied.function.name) or from_record(applied)

    def require(self, value: Value, must: Must, cause: str) -> None:
        if type(value) is not acb or must not in (Must.NOT_ZERO, Must.NO_POLE):  # a ball around a pole is not finite
            super().require(value, must, cause)

    def whole(self, code: Code) -> Code:
        return lambda scope: _unrounded(code(scope))

    def compare(self, relation: str, left: Value, right: Value) -> bool:
        gap = left - right
        if type(gap) is fmpq:
            return bool(getattr(operator, relation)(gap, 0))
        if type(gap) is acb and gap.is_zero():  # on the whole disc
            return bool(getattr(operator, relation)(0, 0))
        if isinstance(gap, Germ):
            return bool(getattr(operator, relation)(gap.sign(), 0))
        sign = discs.sign(gap) if isinstance(gap, acb) else reals.sign(reals.real(gap))
        return bool(getattr(operator, relation)(sign, 0))

    def total(self, values: list[Value]) -> Value:
        return super().total(_rounded(values))

    def product(self, values: list[Value]) -> Value:
        bits = sum(fmpq(x).height_bits() for x in values if type(x) in (int, fmpq))
        is_huge = bits > _MOST_BITS
        return super().product(
            [arb(x) if type(x) in (int, fmpq) else x for x in values] if is_huge else _rounded(values)
        )

    def shortcut(self, binder: Binder, evaluator: Evaluator) -> Code | None:
        """Look for a pole in a long range before going through it, and let a range end at a germ."""
        if binder.kind not in ("sum", "product") or head(binder.domain) != "range":
            return None
        domain, literal = evaluator.compile(binder.domain), evaluator.literal(binder)

        def run(scope: Bindings) -> Value:
            span = domain(scope)
            if type(span.low) is int and isinstance(span.high, Germ):
                body = Body(binder.body, binder.variable, evaluator, scope)
                return partials.partial(binder.kind, body, span.low, span.high)
            is_short = type(span.low) is type(span.high) is int and span.high - span.low < _LONG
            if not is_short and are_real(scope, binder.free):
                body = Body(binder.body, binder.variable, evaluator, scope)
                for index in filter(span.__contains__, body.suspect_indices()):
                    with suppress(OutOfReach):
                        body(index)
            return literal(scope)

        return run

    def guarded(self, subject: Definition | Op, code: Code, evaluator: Evaluator) -> Code:
        """What has no expansion at a germ may still have a bound."""
        if isinstance(subject, Definition):
            return Recursion(subject, evaluator, code)
        if not (function := function_of(subject)) or not function.far:
            return code
        argument, far = evaluator.compile(subject.parts[0]), list(map(evaluator.compile, function.far(*subject.parts)))
        return lambda scope: far_out(x, far, scope) if type(x := argument(scope)) is Germ else code(scope)

    def infinite(self, binder: Binder, evaluator: Evaluator, scope: Bindings) -> Value:
        if binder.kind == "derivative":
            return local.derivative(binder, evaluator, scope, self.effort, Balls)
        if not are_real(scope, binder.free):
            raise OutOfReach("a series or an integral inside another could not be enclosed")

        def end(term: Term) -> Value:
            return None if term.sort is Sort.INFINITY else reals.real(evaluator.value(term, scope))

        if binder.kind == "integral":
            evaluator.compile_body(binder)
        body = Body(binder.body, binder.variable, evaluator, scope)
        match binder.kind, binder.domain:
            case "integral", Op("interval", (low, high)):
                return self._oriented(body, end(low), end(high), backwards=low is oo or high is -oo, same=low is high)
            case "limit", Op("range", (low, _)):
                if whole := _as_series(binder):
                    with suppress(Undefined, OutOfReach):
                        return self.infinite(whole, evaluator, scope)
                return series.limit(body, int(_unrounded(end(low))), self._effort_for(body))
            case "approach", Op(side, (point,)):
                return local.limit(body, end(point), side, self.effort)
            case "sum" | "product", Op("range", (low, high)):
                return self._series(binder.kind, body, _unrounded(end(low)), _unrounded(end(high)))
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
            return -self.integral(body, high, low)
        return self.integral(body, low, high)

    def integral(self, body: Body, low: Real | None, high: Real | None) -> Real:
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


def _unrounded(whole: Value) -> Value:
    """A huge whole number is kept only as a ball, which will not do for an index."""
    if isinstance(whole, arb):
        raise OutOfReach("a whole number is too large to be known exactly")
    return whole


def _rounded(values: list[Value]) -> list[Value]:
    """Very many fractions as balls, since their common denominator would be huge."""
    return [arb(x) if type(x) is fmpq else x for x in values] if len(values) > _LONG else values


def _as_series(limit: Binder) -> Binder | None:
    """The series or product whose partial sums or products, up to n or to n plus a number, a limit is taken of."""
    match limit.body:
        case Binder("sum" | "product", _, Op("range", (low, high))) as partial if low.sort is Sort.INTEGER:
            is_shifted = isinstance(high, Op) and high.name in ("add", "sub") and isinstance(high.parts[1], Number)
            whole = Binder(partial.kind, partial.variable, Op("range", low, oo), partial.body)
            if (high.parts[0] if is_shifted else high) is limit.variable and limit.variable not in whole.free:
                return whole
    return None
