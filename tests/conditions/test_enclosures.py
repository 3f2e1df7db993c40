"""Balls and linear readings of terms without variables, held against brute force."""

from fractions import Fraction

import pytest
from brute_force import is_true, value

from pyverify.conditions import linear
from pyverify.conditions.enclosures import Enclosure, Unclear, ball, closed_bounds, closed_truth
from pyverify.language import *
from pyverify.language.terms import FALSE, ONE, TRUE, ZERO, Number, Op

k, n = integers("k n")
x, y = reals("x y")
z = sequence("z")
THIRD, SEVEN = Number(Fraction(1, 3)), Number(7)
YES, NO = THIRD < 1, THIRD > 1


@pytest.mark.parametrize(
    "term",
    [
        *(Op(name, -SEVEN / 2, Number(3)) for name in ("add", "sub", "mul", "div", "pow", "min", "max", "mod")),
        *(Op(name, -SEVEN / 2) for name in ("neg", "abs", "floor", "ceiling", "sign")),
        *(gather(k + THIRD, (k, 2, last)) for gather in (Sum, Product) for last in (1, 4)),
        If(YES, 2, 3) + 10 * If(NO, 2, 3),
        Indicator(YES) + 2 * Indicator(NO),
    ],
    ids=str,
)
def test_a_ball_and_its_bounds_hold_the_value(term):
    found = Enclosure({}).of(term)
    assert found.overlaps(ball(Fraction(value(term, {})))) and found.rad() < 1e-9
    assert [is_true(bound, {}) for bound in closed_bounds(term)] == [True, True]


@pytest.mark.parametrize("formula", [TRUE, FALSE, YES, NO, ~YES, YES & NO, YES | NO, ~NO & YES, NO | NO], ids=str)
def test_what_is_true_without_variables(formula):
    assert closed_truth(formula) is is_true(formula, {})
    for truth in True, False:
        assert linear.are_impossible([linear.read(formula, truth)]) is (truth != is_true(formula, {}))


def test_a_sum_has_no_ball_where_its_end_may_be_several_numbers():
    with pytest.raises(Unclear):
        Enclosure({n: ball(Fraction(1)).union(ball(Fraction(3)))}).of(Sum(k, (k, 1, n)))


def test_a_term_as_a_sum_of_multiples():
    assert linear.multiples(-x + 3 * (y - 2) - (-y) / 2 + ZERO * n) == {x: -1, y: linear.fmpq(7, 2), ONE: -6}


@pytest.mark.parametrize("formula", [x.in_(Interval(0, 1)), ForAll(x > k, (k, 0, n)), Eq(z, z), Op("same", x, y)])
def test_what_cannot_be_read_linearly_is_not_called_impossible(formula):
    for truth in True, False:
        assert linear.are_impossible([linear.read(formula, truth)]) is False
