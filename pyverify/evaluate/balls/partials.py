"""A finite sum or product inside a series, whose upper end is then a germ."""

from flint import acb, fmpq, fmpq_poly

from pyverify.evaluate.balls import expansions
from pyverify.evaluate.balls.bodies import Body
from pyverify.evaluate.balls.germs import Germ
from pyverify.evaluate.balls.majorants import majorant, offset
from pyverify.evaluate.balls.reals import ONE
from pyverify.evaluate.balls.scales import TooEarly
from pyverify.evaluate.errors import OutOfReach


def partial(kind: str, body: Body, low: int, high: Germ) -> Germ:
    """Its expansion if the terms are rational, and else a bound."""
    try:
        return _expanded(kind, body, low, high)
    except TooEarly:
        raise
    except OutOfReach:
        if (shift := offset(high)) is None or not body.is_settled or high.horizon.start + shift < low:
            raise
    arithmetic, one, last = body.evaluator.arithmetic, high.horizon.constant(ONE), high.horizon.lift(body(high))
    weight, rest, gather = (one, last, arithmetic.total) if kind == "sum" else (last, one * 0, arithmetic.product)
    return majorant({1: weight}, rest, lambda at: gather([body(index) for index in range(low, at + shift + 1)]))


def _expanded(kind: str, body: Body, low: int, high: Germ) -> Germ:
    """A product as rising factorials, or a sum as digamma and zeta functions."""
    count, lift = high - low + 1, high.horizon.lift
    if (ratio := body.ratio(body.term)) is None or not ratio.top or not count.is_whole or count.sign() < 0:
        raise OutOfReach("an inner sum or product has no expansion")
    for index in body.suspect_indices():
        if index >= low:
            body(index)
    poles = _roots(ratio.bottom)
    if kind == "product":
        scale = ratio.top.leading_coefficient() / ratio.bottom.leading_coefficient()
        product = expansions.power(lift(scale), count)
        for root, times in [*_roots(ratio.top), *((pole, -times) for pole, times in poles)]:
            product *= expansions.power(expansions.rising(lift(low - root), count), lift(times))
        return product
    if ratio.top.degree() > ratio.bottom.degree():
        raise OutOfReach("an inner sum has no expansion")
    total = count * (ratio.top // ratio.bottom)[0]
    for pole, times in poles:
        near, start = fmpq_poly([pole, 1]), low - pole
        top, bottom = ratio.top(near), ratio.bottom(near).right_shift(times)
        residues = top * bottom.xgcd(fmpq_poly([0, 1]) ** times)[1]  # their quotient, to that many terms
        total += (expansions.digamma(count + start) - expansions.digamma(lift(start))) * residues[times - 1]
        for order in range(2, times + 1):
            steps = -expansions.hurwitz(lift(order), count + start) + acb(order).zeta(start).real
            total += steps * residues[times - order]
    return total


def _roots(polynomial: fmpq_poly) -> list[tuple[fmpq, int]]:
    roots = polynomial.roots()
    if sum(times for _, times in roots) < polynomial.degree():
        raise OutOfReach("an inner sum or product does not split into linear factors")
    return roots
