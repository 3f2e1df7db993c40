"""What is read from how a term is written, such as a number for a base or a whole summand, is true."""

from fractions import Fraction

import pytest
from brute_force import is_true, value_or_none

from pyverify.conditions import Assumptions
from pyverify.conditions.domains import ways
from pyverify.conditions.facts import general_facts
from pyverify.language import *
from pyverify.language.records import Must, Need
from pyverify.language.terms import ONE, Number

k, n = integers("k n")
t, x = reals("t x")
(f,) = functions("f")
HALF = Number(Fraction(1, 2))


@pytest.mark.parametrize(
    "power",
    [(-ONE) ** n, HALF**n, 2**n, x**HALF, x ** (ONE / 2), x ** Fraction(3, 2), x ** (ONE / Fraction(3, 2))],
    ids=str,
)
def test_the_facts_about_a_power(power):
    for point in {x: Fraction(4), n: 2}, {x: Fraction(1, 4), n: -1}:
        assert all(is_true(fact, point) for fact in general_facts(power))


@pytest.mark.parametrize("term", [x, -x, x + n, n - x], ids=str)
def test_each_way_to_avoid_a_pole_does_so(term):
    for point in ({x: Fraction(place, 2), n: 1} for place in range(-6, 7)):
        *easier, exact = (is_true(way, point) for way in ways(Need(term, Must.NO_POLE)))
        assert exact == (value_or_none(gamma(term), point) is not None) and (exact or not any(easier))


@pytest.mark.parametrize(
    ("given", "formula"),
    [
        ([Eq(x, 4)], Eq(x ** Fraction(-1, 2), 1)),
        ([Eq(x, 4)], Eq(x**40, 1)),
        ([Eq(x, 4)], Eq(binomial(x, -1), 1)),
        ([Eq(x, 4)], Eq(binomial(x, HALF), 1)),
        ([x > 0], x**t > 1),
        ([Defined(stirling1(n, 1)), Defined(stirling1(k, 2))], Eq(stirling1(n, 1), stirling1(k, 2))),
        ([], ForAll(k >= 1, (k, 1, floor(1 / x)))),
        ([Defined(Integral(f(t), (t, -1, 1)))], Defined(f(0))),
        ([Defined(Limit(f(t), t, to=0, dir="+"))], Defined(f(1))),
    ],
    ids=str,
)
def test_what_does_not_follow(given, formula):
    assert not Assumptions.of(given).holds(formula)
