"""Balls for a quick look. An integral's radius is only an estimate, so they may support a claim but not refute it."""

from collections.abc import Callable
from functools import lru_cache
from itertools import pairwise

from flint import arb, ctx, fmpq

from pyverify.evaluate.balls import integrals, reals
from pyverify.evaluate.balls.arithmetic import Balls
from pyverify.evaluate.balls.bodies import Body
from pyverify.evaluate.balls.effort import EFFORTS
from pyverify.evaluate.balls.reals import Real
from pyverify.evaluate.errors import OutOfReach
from pyverify.language.terms import Binder

_REACH = 4.5  # of t, where x is within 2^-100 of a finite end, or beyond 2^100
_STEPS = (2, 4, 8, 16)  # to a unit of t. Each doubles the digits of the one before
_SETTLED, _NEGLIGIBLE = 2.0**-12, 2.0**-23  # as shares of the integral of the absolute value


class Estimates(Balls):
    """Integrals by Takahasi and Mori's double exponential rule, which needs a few dozen real values."""

    def integral(self, body: Body, low: Real | None, high: Real | None) -> Real:
        if any(isinstance(part, Binder) and body.variable in part.free for part in body.term.walk()):
            return integrals.integral(body, low, high, EFFORTS[0])
        marks = integrals.marks_between(body, low, high)
        for mark in marks:
            body.near(mark, 0)  # the integrand must have a value there
        ends = pairwise([low, *(mark.at for mark in marks), high])
        return sum((_trapezoids(_substituted(body, *pair)) for pair in ends), arb(0))


@lru_cache(maxsize=256)
def _node(step: int, precision: int) -> tuple[arb, arb]:
    """u = exp(pi/2 sinh t), which runs over the positive numbers, and du/dt."""
    t = arb(fmpq(step, _STEPS[-1]))
    u = (arb.pi() / 2 * t.sinh()).exp()
    return u, u * arb.pi() / 2 * t.cosh()


def _substituted(body: Body, low: Real | None, high: Real | None) -> Callable[[int], arb]:
    """The integrand as a function of t, which is given in the finest steps."""

    def value(step: int) -> arb:
        u, slope = _node(step, ctx.prec)
        if high is None:
            return arb(slope * body(u + (0 if low is None else low)))
        if low is None:
            return arb(slope * body(high - u))
        share = 1 / (1 + u)
        return arb(slope * share * share * (high - low) * body(high - (high - low) * share))

    return value


def _trapezoids(value: Callable[[int], arb]) -> arb:
    last, finest = int(_REACH * _STEPS[-1]), _STEPS[-1]
    values = {step: value(step) for step in range(-last, last + 1, finest // _STEPS[0])}
    size = reals.finite(sum(map(abs, values.values()), arb(0))) / _STEPS[0]
    telling = [step for step, each in values.items() if not abs(each) < size * _NEGLIGIBLE]
    if not telling or -last in telling or last in telling:
        raise OutOfReach("an integrand is not negligible at its ends")
    first, last = telling[0] - finest // _STEPS[0], telling[-1] + finest // _STEPS[0]
    total = sum(values.values(), arb(0)) / _STEPS[0]
    for steps in _STEPS[1:]:
        between = range(first + finest // steps, last, 2 * finest // steps)
        coarse, total = total, total / 2 + sum(map(value, between), arb(0)) / steps
        if (change := abs(total - coarse)) < size * _SETTLED:
            return total + arb(0, change + size * _NEGLIGIBLE)
    raise OutOfReach("an integral did not settle")
