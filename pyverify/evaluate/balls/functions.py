"""Each function on reals, on complex balls and on germs: a few basic ones, and the rest from their records."""

from collections.abc import Callable, Iterable
from typing import Any

from flint import acb, arb, fmpq

from pyverify.evaluate.balls import discs, expansions, reals
from pyverify.evaluate.balls.germs import Germ
from pyverify.evaluate.balls.reals import ONE, PiMultiple, Real
from pyverify.evaluate.errors import OutOfReach
from pyverify.evaluate.functions import Applied
from pyverify.evaluate.walk import Value
from pyverify.language.records import Function
from pyverify.language.terms import to_fraction

Operation = Callable[..., Value]

_SMALL_POWER = 64


def _by_kind(on_reals: Operation, on_discs: Operation, on_germs: Operation) -> Operation:
    """The one of three functions that suits the arguments."""

    def apply(*arguments: Value) -> Value:
        for x in arguments:
            if (kind := type(x)) is Germ:
                return on_germs(*map(x.horizon.lift, arguments))
            if kind is acb:
                value = on_discs(*map(acb, arguments))
                if type(value) is acb and not value.is_finite():
                    raise OutOfReach("an integrand may not be smooth here")
                return value
        value = on_reals(*map(reals.real, arguments))
        return int(value.p) if type(value) is fmpq and value.q == 1 else value

    return apply


def _basic(name: str) -> Operation:
    return _by_kind(*(getattr(module, name) for module in (reals, discs, expansions)))


_any_div, _any_pow, _floor = _basic("divide"), _basic("power"), _basic("floor")


def _div(x: Value, y: Value) -> Value:
    """Most terms are made of quotients and small powers, so those are taken at once."""
    if type(x) is int is type(y) and y:
        return fmpq(x, y) if x % y else x // y
    if type(x) is arb is type(y) and (y > 0 or y < 0):
        return x / y
    return _any_div(x, y)


def _pow(x: Value, y: Value) -> Value:
    if type(x) is arb and type(y) is fmpq and x > 0:
        return reals.power(x, y)
    if type(y) is int and 0 < y <= _SMALL_POWER:
        if (type(x) is int and x.bit_length() <= _SMALL_POWER) or (type(x) is acb and x.is_finite()):
            return x**y
        if type(x) is fmpq and x.q != 1 and x.height_bits() <= _SMALL_POWER:
            return x**y
    return _any_pow(x, y)


# These know their own poles, exact values and behaviour at infinity.
BASIC: dict[str, Operation] = {
    **{name: _basic(name) for name in ("exp", "log", "sin", "cos", "asin", "atan")},
    **{name: _basic(name) for name in ("gamma", "binomial", "harmonic", "digamma")},
    "pi": lambda: PiMultiple.of(ONE),
    "div": _div,
    "pow": _pow,
    "rf": _basic("rising"),
    "floor": _floor,
    "ceiling": lambda x: -_floor(-x),
    "mod": lambda x, y: x - y * _floor(_div(x, y)),
}

_FAR_OUT = {"hurwitz": expansions.hurwitz}  # expansions for large arguments


def from_record(applied: Applied) -> Operation:
    """A function by Arb's own value, and by simpler functions where Arb has none or no expansion."""
    function = applied.function
    if (analytic := function.arb) is None:
        return applied.simpler or _unknown(function)

    def on_reals(*arguments: Real) -> Real:
        applied.check(*arguments)
        if (value := _rational(function, arguments)) is not None:
            return value
        return reals.finite(analytic(*map(arb, arguments)))

    def on_discs(*arguments: acb) -> acb:
        applied.check(*arguments)
        return acb(analytic(*arguments))

    def on_germs(*arguments: Germ) -> Value:
        if not (function.far or function.step) and applied.simpler:
            return applied.simpler(*arguments)
        *fixed, x = arguments
        if function.name in _FAR_OUT and not all(each.converges for each in arguments):
            applied.check(*arguments)
            return _FAR_OUT[function.name](*arguments)
        if not all(each.is_constant for each in fixed):
            raise OutOfReach(f"{function} has no expansion here")
        constants = [each.constant_term for each in fixed]
        if x.is_constant:
            return x.horizon.constant(on_reals(*constants, x.constant_term))
        applied.check(*arguments)
        if x.converges:
            return expansions.smooth(lambda series: analytic(*map(arb, constants), series), x)
        if function.far:
            return far_out(x, map(applied.code, function.far(*applied.call.parts)), *arguments)
        raise OutOfReach(f"{function} has no expansion at infinity here")

    return _by_kind(on_reals, on_discs, on_germs)


def far_out(x: Germ, codes: Iterable[Operation], *arguments: Value) -> Germ:
    """A function at x, by the code for the `far` of its record, which takes these arguments."""
    holds, estimate, bound = codes
    if not holds(*arguments):
        raise OutOfReach("a function has no expansion at infinity here")
    error: Germ = x.horizon.lift(bound(*arguments)).as_error()
    return error + x.horizon.lift(estimate(*arguments))


def _rational(function: Function, arguments: tuple[Real, ...]) -> fmpq | None:
    exact = [to_fraction(x) for x in arguments if isinstance(x, fmpq)]
    value = function.rational(*exact) if function.rational and len(exact) == len(arguments) else None
    return None if value is None else fmpq(value.numerator, value.denominator)


def _unknown(function: Function) -> Operation:
    def refuse(*_: Any) -> Value:
        raise OutOfReach(f"{function} has no enclosure")

    return refuse
