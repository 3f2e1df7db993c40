"""The rules for inequalities, each offered a false instance that only one side condition stops."""

from fractions import Fraction

import pytest
from flint import ctx

from pyverify.conditions import Assumptions
from pyverify.kernel import logic, order
from pyverify.kernel.theorem import Refused
from pyverify.language import *
from pyverify.language.terms import ONE, ZERO

x, y = reals("x y")
i, n = integers("i n")


def is_settled(theorem):
    return all(map(Assumptions.of(()).holds, theorem.given))


@pytest.mark.parametrize(
    ("function", "low", "high", "strictly", "applies"),
    [
        (sqrt(x), ZERO, ONE, True, True),
        (x, ONE, ZERO, False, False),  # the ends are reversed
        (x, ONE, ONE, True, False),
        (-1 / x, -ONE, ONE, True, False),  # a pole inside
        (log(x), ZERO, ONE, True, False),  # no value at an end
        (0 * x, ZERO, ONE, True, False),
        (x ** (0 * x) - 1 + x, ZERO, ONE, False, False),  # a varying power of 0 may jump
    ],
)
def test_the_mean_value_theorem_needs_each_condition(function, low, high, strictly, applies):
    assert is_settled(order.mean_value(function, x, low, high, strictly=strictly)) == applies


@pytest.mark.parametrize(("function", "variable"), [(x - floor(x), x), (sign(x), x), (n * n, n)])
def test_the_mean_value_theorem_refuses_jumps(function, variable):
    with pytest.raises(Refused):
        order.mean_value(function, variable, ZERO, ONE, strictly=False)


def test_a_falling_function_is_above_its_limit_only_if_it_falls_for_ever():
    step = 1 / x > 1 / (x + 1)
    assert order.above_limit(logic.decide([x >= 1], step), x, ONE).formula is (ONE / 1 > 0)
    for given, formula in ([x >= 1, x < 5], step), ([x >= 1], 1 / x > 1 / (x + 2)), ([x >= 1], -x > -(x + 1)):
        with pytest.raises(Refused):
            order.above_limit(logic.decide(given, formula), x, ONE)


def test_order_passes_to_a_binder_only_where_it_must():
    assert is_settled(order.termwise(Sum(i, (i, 0, 2)), Sum(0, (i, 0, 2)), strictly=True, at=ONE))
    assert not is_settled(order.termwise(Sum(i, (i, 0, 0)), Sum(0, (i, 0, 0)), strictly=True, at=ONE))
    assert not is_settled(order.termwise(Sum(i, (i, 0, 0)), Sum(0, (i, 0, 0)), strictly=True, at=ZERO))
    assert not is_settled(order.termwise(Product(1, (i, 1, 2)), Product(-2, (i, 1, 2))))
    assert not is_settled(order.termwise(Sum(1, (i, 1, oo)), Sum(0, (i, 1, oo))))
    assert (ONE <= 0) in order.termwise(Integral(1, (x, 1, 0)), Integral(0, (x, 1, 0))).given
    for larger, smaller, strictly in [
        (Sum(1, (i, 1, 2)), Sum(1, (i, 1, 3)), False),
        (Sum(1, (i, 1, 2)), Product(1, (i, 1, 2)), False),
        (Limit(1 / n, n), Limit(0, n), True),
        (Integral(exp(-x), (x, oo, 0)), Integral(0, (x, oo, 0)), False),
    ]:
        with pytest.raises(Refused):
            order.termwise(larger, smaller, strictly=strictly)


def test_enclosures_miss_no_dip_and_leave_the_precision_alone():
    before = ctx.prec
    assert order.enclosed(exp(x) - 2 * x, x, Fraction(0), Fraction(3)).formula is (exp(x) - 2 * x > 0)
    for term in (3 * x - 1) ** 2, y + 2:
        with pytest.raises(Refused):
            order.enclosed(term, x, Fraction(0), Fraction(1))
    assert ctx.prec == before


@pytest.mark.parametrize("formula", [0 * log(-ONE) < 1, Ne(sin(pi), 0), sqrt(2) ** 2 > 2, 1 / (pi - pi) > 0])
def test_a_constant_with_no_value_or_no_room_is_not_compared(formula):
    assert not Assumptions.of(()).holds(formula)
