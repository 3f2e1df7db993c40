"""Limits that rest on one side of a point, or on an expansion beyond its leading term."""

from fractions import Fraction

import pytest
from brute_force import inexact, value_or_none

from pyverify.conditions import Assumptions
from pyverify.kernel import limits, logic
from pyverify.kernel.growth import Asymptotics
from pyverify.kernel.theorem import Refused
from pyverify.language import *
from pyverify.language.terms import ONE, ZERO
from pyverify.theories.harmonic import hurwitz

s, x = reals("s x")


def from_above(body, point=0):
    return Limit(body, x, to=point, dir="+")


@pytest.mark.parametrize(
    ("limit", "value"),
    [
        (from_above(sign(x)), 1),
        (Limit(sign(x), x, to=0, dir="-"), -1),
        (Limit(atan(x), x, to=oo), pi / 2),
        (Limit(atan(x), x, to=-oo), -pi / 2),
        (from_above((exp(x) - 1 - x - x**2 / 2) / x**3), Fraction(1, 6)),
        (from_above(zeta(x) - 1 / (x - 1), 1), -digamma(1)),
        (from_above(digamma(x) + 1 / x), digamma(1)),
        (from_above((x + 1) * gamma(x), -1), -1),
        (from_above(rf(x, 3) / x), 2),
        (Limit(x**2 * hurwitz(3, x), x, to=oo), Fraction(1, 2)),
        (Limit(hurwitz(2, 2 + 1 / x), x, to=oo), hurwitz(2, 2)),
        (Limit(sqrt(4 * x**2 + x) - 2 * x, x, to=oo), Fraction(1, 4)),
        (Limit(x * (log(x**2 + 3 * x) - 2 * log(x)), x, to=oo), 3),
    ],
    ids=str,
)
def test_a_limit(limit, value):
    assert logic.algebra([], limits.at_a_point([], limit).formula.parts[1], ONE * value)


@pytest.mark.parametrize(
    "term", [hurwitz(Fraction(-1, 2), x), hurwitz(s, x), hurwitz(2 + x**2, x), hurwitz(2, 2 + sin(x))], ids=str
)
def test_hurwitz_zeta_is_near_its_integral_only_far_out_and_where_that_converges(term):
    with pytest.raises(Refused):
        Asymptotics(Assumptions.of([]), x).of(term)


@pytest.mark.parametrize("term", [digamma(1 + 1 / x), gamma(1 + 1 / x), zeta(-1 + 1 / x), zeta(1 / x)], ids=str)
def test_no_pole_is_seen_where_there_is_none(term):
    assert Asymptotics(Assumptions.of([]), x)._beside_pole(term, s) is None


@pytest.mark.parametrize("term", [sqrt(x), sqrt(4 * x**3 + 1), log(3 * x**2 + x), (x + 1) ** x], ids=str)
def test_an_expansion_with_no_error_term_has_the_same_value(term):
    expansion = Asymptotics(Assumptions.of([]), x, order=3).expansion(term)
    assert abs(inexact(value_or_none(expansion - term, {x: 2}))) < 1e-30


def test_an_asymptote_is_not_used_while_another_argument_moves():
    assert Asymptotics(Assumptions.of([]), x).expansion(uppergamma(x, x)) is None


def test_a_tail_brings_an_asymptote_nearer():
    estimate = Asymptotics(Assumptions.of([]), x, order=3)._far(erf(x), ZERO)
    assert value_or_none(abs(estimate - erf(x)) < (1 - erf(x)) / 10, {x: 3})
