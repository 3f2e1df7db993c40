"""Integrals: cut at the singular points, with a germ beside each and Arb's quadrature in between."""

from dataclasses import dataclass
from functools import cmp_to_key
from itertools import pairwise

from flint import acb, arb, fmpq

from pyverify.evaluate.balls import reals, tails
from pyverify.evaluate.balls.bodies import Body, Mark
from pyverify.evaluate.balls.effort import Effort
from pyverify.evaluate.balls.germs import Germ, Horizon
from pyverify.evaluate.balls.reals import ONE, ZERO, Real
from pyverify.evaluate.balls.scales import LINEAR
from pyverify.evaluate.errors import OutOfReach, Undefined, each_reached


@dataclass(frozen=True, eq=False)
class _End:
    """One end of a smooth piece, as x = mark + step / X, or as x = ±X if it is infinite, for X from `first` on."""

    mark: Mark | None
    step: fmpq
    first: int = 2

    def point(self, start: int) -> Real:
        return self.step * start if self.mark is None else self.mark.at + self.step / start

    def germ(self, body: Body, horizon: Horizon) -> Germ:
        """The integrand times |dx/dX|."""
        if self.mark is None:
            return horizon.lift(body(horizon.germ([(LINEAR, self.step)])))
        values = horizon.lift(body.near(self.mark, horizon.germ([(LINEAR.inverse, self.step)])))
        return values.times(LINEAR.inverse * LINEAR.inverse, abs(self.step))


def integral(body: Body, low: Real | None, high: Real | None, effort: Effort) -> Real:
    """The integral from low to high, which are in order. None is an infinite end."""
    if not effort.evaluations:
        raise OutOfReach("integrals are not taken to this precision")
    marks = marks_between(body, low, high)
    first, last = (None if x is None else Mark(x) for x in (low, high))
    total = sum(each_reached(lambda ends: _piece(body, *ends, effort), pairwise([first, *marks, last])), arb(0))
    for mark in marks:
        try:
            body.near(mark, 0)
        except Undefined:
            raise OutOfReach("the integrand has no value at one point, though its integral converges") from None
    return total


def marks_between(body: Body, low: Real | None, high: Real | None) -> list[Mark]:
    """Where to cut, from left to right. No piece has two infinite ends."""
    marks = body.marks(low, high) or ([Mark(ZERO)] if low is None and high is None else [])
    inside = [mark for mark in marks if (low is None or mark.at > low) and (high is None or mark.at < high)]
    inside.sort(key=cmp_to_key(lambda a, b: reals.sign(a.at - b.at)))
    return inside[:1] + [mark for before, mark in pairwise(inside) if mark.at > before.at]


def _piece(body: Body, left: Mark | None, right: Mark | None, effort: Effort) -> arb:
    span = arb(right.at - left.at) if left and right else arb(1)
    step = ONE if span >= 1 else _power_of_two_below(span)
    far = 4 * int(_power_of_two_below(1 + abs(arb((left or right or Mark(ZERO)).at))))
    ends = (_End(left, step) if left else _End(None, -ONE, far), _End(right, -step) if right else _End(None, ONE, far))
    _require_values(body, [end.point(end.first << shift) for end in ends for shift in (0, 40)])
    germs = each_reached(lambda end: _expand(body, end, effort), ends)
    bits, total, cuts = effort.bits - 16, arb(0), []
    for end, germ in zip(ends, germs, strict=True):
        if germ is None:
            cuts.append(end.mark.at if end.mark else ZERO)
        else:
            start, tail = effort.cut(germ, end.first, 4 * effort.terms, 1 << 64, bits)
            total += tail
            cuts.append(end.point(start))
    return total + _quadrature(body, cuts[0], cuts[1], bits, effort)


def _power_of_two_below(x: arb) -> fmpq:
    if not x > 0:
        raise OutOfReach("two singular points are too close to tell apart")
    reals.moderate(x + 1 / x.lower())
    mantissa, exponent = x.lower().man_exp()
    return fmpq(2) ** int(exponent + mantissa.bit_length() - 1)


def _require_values(body: Body, points: list[Real]) -> None:
    """Raise `Undefined` if the integrand has no value on a whole small interval around one of the points."""
    for point in points:
        try:
            body(arb(point) + arb(0, arb(2) ** -60 * (abs(arb(point)) + 1)))
        except OutOfReach:
            continue


def _expand(body: Body, end: _End, effort: Effort) -> Germ | None:
    """The germ at an end; None if the integrand is smooth there."""
    if end.mark and _value(body, acb(end.mark.at + arb(0, abs(end.step) / 4096))).is_finite():
        return None
    germ = effort.expand(lambda horizon: end.germ(body, horizon), discrete=False)
    if tails.diverges(germ):
        raise Undefined("the integral diverges" + (f" at {reals.show(end.mark.at, 6)}" if end.mark else " at infinity"))
    return germ


def _value(body: Body, z: acb) -> acb:
    try:
        return acb(body(z))
    except (OutOfReach, Undefined):
        return acb(arb.nan())


def _quadrature(body: Body, low: Real, high: Real, bits: int, effort: Effort) -> arb:
    # Complex balls always check that the integrand is analytic, whether or not Arb asks.
    tolerance = arb(2) ** -bits
    value = acb.integral(
        lambda z, _: _value(body, z),
        acb(low),
        acb(high),
        rel_tol=tolerance,
        abs_tol=tolerance,
        eval_limit=effort.evaluations,
        use_heap=True,
    )
    return reals.finite(value.real)
