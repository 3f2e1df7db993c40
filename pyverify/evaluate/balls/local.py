"""What a term does near a point: its limit, from a germ on each side, and its derivatives."""

from collections.abc import Callable
from dataclasses import replace
from math import comb, factorial

from flint import acb, arb, ctx, fmpq

from pyverify.evaluate.balls import reals
from pyverify.evaluate.balls.bodies import Body
from pyverify.evaluate.balls.effort import Effort
from pyverify.evaluate.balls.germs import Germ, Horizon
from pyverify.evaluate.balls.reals import Real
from pyverify.evaluate.balls.scales import LINEAR
from pyverify.evaluate.errors import NoLimit, OutOfReach, Undefined, each_reached
from pyverify.evaluate.walk import Arithmetic, Bindings, Evaluator, Value, valued
from pyverify.language.sorts import DIRECTIONS
from pyverify.language.terms import Binder, Variable

_RADII = (fmpq(1, 8), fmpq(1, 2**8), fmpq(1, 2**24))  # of the discs that are tried around a point
_HIGHEST_ORDER = 40
_MOST_BITS = 20_000


def limit(body: Body, point: Real | None, side: str, effort: Effort) -> Real:
    """None is the infinity that has this side."""
    values = each_reached(lambda direction: _one_sided(body, point, direction, effort), DIRECTIONS[side])
    first, last = values[0], values[-1]
    if not arb(first - last).contains(0):
        raise NoLimit("the limits from the two sides differ")
    if first is last or reals.is_zero(first - last):
        return first
    return arb(first).union(arb(last))  # the sides may yet differ, but a claim that this refutes is not true


def _one_sided(body: Body, point: Real | None, direction: int, effort: Effort) -> Real:
    def germ(horizon: Horizon) -> Germ:
        if point is None:
            return horizon.lift(body(horizon.germ([(LINEAR, fmpq(-direction))])))
        return horizon.lift(body(horizon.germ([(LINEAR.inverse, fmpq(direction))]) + point))

    return effort.expand(germ, discrete=False).limit()


def derivative(
    binder: Binder, evaluator: Evaluator, scope: Bindings, effort: Effort, balls: Callable[[Effort], Arithmetic]
) -> Value:
    """Where the body is analytic, by a finite difference whose error Cauchy's estimate bounds."""
    place, order = binder.domain.parts[0], evaluator.value(binder.domain.parts[1], scope)
    kinds = {type(scope[variable]) for variable in valued(binder)}
    if Germ in kinds or order > _HIGHEST_ORDER:
        raise OutOfReach("this derivative could not be enclosed")
    if order < 0:
        raise Undefined("a derivative has a negative order")
    body, point = Body(binder.body, binder.variable, evaluator, scope), evaluator.value(place, scope)
    value = body(point)
    if order == 0:
        return value
    if (disc := _analytic_disc(body, point)) is None:
        if acb in kinds:
            raise OutOfReach("a derivative may not be smooth here")
        return _at_a_kink(body, reals.real(point), reals.real(value), order, effort)
    radius, size = disc
    if acb in kinds:
        bound = size * factorial(order) / radius**order
        return acb(arb(0, bound), arb(0, bound))
    # The difference is the derivative at a point within order·step, and the next derivative bounds the change.
    change = order * factorial(order + 1) * size / (radius / 2) ** (order + 1)
    fineness = effort.bits + int(reals.moderate(change + 1).log_base(2).upper().ceil().unique_fmpz() or 0)
    step, bits = fmpq(1, 2**fineness), effort.bits + (order + 1) * fineness
    if bits > _MOST_BITS:
        raise OutOfReach("derivatives are not taken to this precision")
    with ctx.workprec(bits):
        finer = Evaluator(balls(replace(effort, bits=bits)))
        at, start = finer.function(binder, scope), finer.value(place, scope)
        values = ((-1) ** (order - k) * comb(order, k) * arb(at(start + k * step)) for k in range(order + 1))
        return reals.finite(sum(values, arb(0)) / step**order + arb(0, (change * step).upper()))


def _analytic_disc(body: Body, point: Value) -> tuple[fmpq, arb] | None:
    """The radius of a disc around the point in which the body is analytic, and a bound on it there."""
    for radius in _RADII:
        try:
            value = acb(body(acb(point) + acb(arb(0, radius), arb(0, radius))))
        except (OutOfReach, Undefined):
            continue
        if value.is_finite():
            return radius, value.abs_upper()
    return None


def _at_a_kink(body: Body, point: Real, value: Real, order: int, effort: Effort) -> Real:
    """By the definition, which gives the first derivative, or shows that there is none."""
    if not isinstance(point, fmpq):
        raise OutOfReach("a derivative at a kink could not be enclosed")
    at, height = Variable("#point"), Variable("#value")
    quotient = (body.term - height) / (body.variable - at)
    scope = {**body.scope, at: point, height: value}
    try:
        slope = limit(Body(quotient, body.variable, body.evaluator, scope), point, "around", effort)
    except NoLimit:
        raise Undefined("there is no derivative at this point") from None
    if order > 1:
        raise OutOfReach("a higher derivative at a kink could not be enclosed")
    return slope
