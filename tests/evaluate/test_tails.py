"""Bounds on a scale and on its tail, against its values."""

from contextlib import suppress
from itertools import product

import pytest
from flint import acb, arb, fmpq

from pyverify.evaluate import OutOfReach
from pyverify.evaluate.balls.germs import Germ, Horizon
from pyverify.evaluate.balls.reals import ONE
from pyverify.evaluate.balls.scales import CONSTANT, LINEAR, Irrational, growth_of, scale
from pyverify.evaluate.balls.tails import diverges, is_steep, tail

START = 16
HALF = fmpq(1, 2)
GROWTHS = {
    "1": [],
    "exp(-X/5)": [(LINEAR, 1, fmpq(-1, 5))],
    "2^-X": [(LINEAR, 2, -ONE)],
    "exp(-2 sqrt(X))": [(scale(HALF), 1, fmpq(-2))],
    "exp(sqrt(X) - X/2)": [(scale(HALF), 1, ONE), (LINEAR, 1, -HALF)],
    "exp(3 X - X log(X))": [(LINEAR, 1, fmpq(3)), (scale(ONE, ONE), 1, -ONE)],
    "exp(-log(X)^2)": [(scale(fmpq(0), fmpq(2)), 1, -ONE)],
}
GENTLE = "exp(-X/100)"  # summed by Lerch's function
each_growth = pytest.mark.parametrize("growth", GROWTHS)


def falling_scales(growth, alternates=False):
    multiples = [(LINEAR, 1, fmpq(-1, 100))] if growth == GENTLE else GROWTHS[growth]
    powers = product(
        (fmpq(-3), fmpq(-3, 2), -ONE, fmpq(-1, 4), fmpq(2), fmpq(6)), (fmpq(-3), fmpq(0), HALF, ONE, fmpq(3))
    )
    scales = (scale(p, q, growth_of(multiples), alternates) for p, q in powers)
    return [part for part in scales if part.trend < 0]


def where_settled(bound, scales):
    """The scales for which a bound is found, each with it. There must be some."""
    found = []
    for part in scales:
        try:
            found.append((part, bound(part)))
        except OutOfReach:
            continue
    assert found
    return found


@each_growth
def test_a_supremum_is_above_the_values(growth):
    for part, bound in where_settled(lambda part: part.supremum(START), falling_scales(growth)):
        assert not any(part.at(x) > bound for x in (START, START + 1, 20, 32, 55, 400, 160_000)), part


@pytest.mark.parametrize("growth", [*GROWTHS][1:])
def test_a_growth_falls_as_steeply_as_it_says(growth):
    for part, power in where_settled(lambda part: part.steepness(START), falling_scales(growth)):
        for x in (fmpq(100 * START + 1, 100), 20, 100, 10_000):
            assert not part.at(x) > part.at(START) * (arb(x) / START) ** -power, part


@pytest.mark.parametrize("growth", [*GROWTHS, GENTLE])
@pytest.mark.parametrize(("alternates", "start"), [(False, START), (True, START), (True, START + 1)])
def test_the_tail_of_a_series_is_its_first_terms_and_a_later_tail(growth, alternates, start):
    horizon, later = Horizon(START, 4, discrete=True), start + 45

    def tails(part):
        return [tail(Germ(horizon, {part: fmpq(3)}, {}), each) for each in (start, later)]

    for part, (whole, rest) in where_settled(tails, falling_scales(growth, alternates)):
        head = sum(3 * part.at(x) * (-1) ** (alternates * x) for x in range(start, later))
        is_a_bound = is_steep(part, horizon, later)  # and then the whole must hold the first terms alone
        assert whole.overlaps(head if is_a_bound else head + rest), part


@each_growth
def test_the_tail_of_an_integral_is_its_first_stretch_and_a_later_tail(growth):
    horizon, later = Horizon(START, 4, discrete=False), 8 * START

    def tails(part):
        return [tail(Germ(horizon, {part: ONE}, {}), each) for each in (START, later)]

    def at(part, z):
        exponent = sum((c * at(inner, z) for inner, c in part.exponent().items()), acb(0))
        return z ** arb(part.p) * z.log() ** arb(part.q) * exponent.exp()

    for part, (whole, rest) in where_settled(tails, falling_scales(growth)):
        head = acb.integral(lambda z, _, part=part: at(part, z), START, later, rel_tol=1e-6, abs_tol=1e-30).real
        assert whole.overlaps(head + (0 if part.growth else rest)), part


def test_a_high_power_of_a_logarithm_keeps_its_tail():
    part = scale(fmpq(-20), fmpq(30))
    assert tail(Germ(Horizon(START, 4, discrete=True), {part: ONE}, {}), START) > part.at(START)


@pytest.mark.parametrize("discrete", [True, False])
def test_an_error_may_have_either_sign_throughout(discrete):
    horizon, part = Horizon(START, 4, discrete), scale(fmpq(-2))
    bound, value = tail(Germ(horizon, {}, {part: arb(3)}), START), tail(Germ(horizon, {part: fmpq(3)}, {}), START)
    assert bound.overlaps(value) and bound.overlaps(-value)


@pytest.mark.parametrize("part", [CONSTANT, scale(-ONE), scale(-ONE, -ONE)], ids=["1", "1/X", "1/(X log(X))"])
def test_an_error_as_large_as_the_terms_settles_nothing(part):
    horizon = Horizon(START, 4, discrete=True)
    assert diverges(Germ(horizon, {part: ONE}, {}))
    for terms in ({}, {part: ONE}):
        with pytest.raises(OutOfReach):
            diverges(Germ(horizon, terms, {part: arb(2)}))
        with pytest.raises(OutOfReach):
            tail(Germ(horizon, terms, {part: arb(2)}), START)


def test_growths_that_cancel_do_not_hide_a_power():
    """This is exp(2 X) exp(-2 X)/X, which tends to zero and is not constant."""
    growth = growth_of([(LINEAR, Irrational(arb(2)), ONE), (LINEAR, 1, fmpq(-2))])
    with suppress(OutOfReach):
        assert scale(-ONE, growth=growth).trend == -1
