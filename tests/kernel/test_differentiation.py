"""The rules for derivatives and for limits at a point keep their conditions, and refuse what they cannot show."""

import pytest

from pyverify.conditions import Assumptions
from pyverify.kernel import calculus, differentiation, limits, logic
from pyverify.kernel.continuity import persistence
from pyverify.kernel.theorem import Refused
from pyverify.language import *

x, y, a, t = reals("x y a t")
n, k = integers("n k")


def applies(theorem, *given):
    return all(map(Assumptions.of(given).holds, theorem.given))


@pytest.mark.parametrize(
    ("body", "enough", "too_little"),
    [
        (abs(x), [Ne(x, 0)], []),
        (sqrt(x), [x > 0], [x >= 0]),
        (x**a, [x > 0], [x >= 0, a > 2]),
        (0 * sqrt(x**2), [x > 0], []),
        (asin(x), [x > 0, x < 1], [x > 0, x <= 1]),
        (uppergamma(a, x), [x > 0], [x >= 0, a > 2]),
        (Sum(1 / (x + k), (k, 1, n)), [x > 0], [Ne(x, -1)]),
    ],
)
@pytest.mark.parametrize("rule", [differentiation.by_formula, differentiation.of_any_order])
def test_the_formula_needs_room_around_the_point(rule, body, enough, too_little):
    theorem = rule(Derivative(body, x))
    assert applies(theorem, *enough) and not applies(theorem, *too_little)


@pytest.mark.parametrize("body", [floor(x), Max(x, 0), If(x > 0, x, 0), Integral(sign(t), (t, -1, x))])
def test_there_is_no_formula_across_a_jump_or_a_kink(body):
    with pytest.raises(Refused):
        differentiation.by_formula(Derivative(body, x))


def test_each_rule_is_for_its_own_orders():
    general = Derivative(exp(x), (x, n))
    for rule, enough in (
        (differentiation.by_formula, Eq(n, 1)),
        (differentiation.as_limit, Eq(n, 1)),
        (differentiation.of_order_zero, Eq(n, 0)),
        (differentiation.of_any_order, n >= 0),
        (lambda binder: differentiation.in_stages(binder, n - 1, n - n + 1), n >= 1),
    ):
        assert applies(rule(general), enough) and not applies(rule(general), n >= -1)
    assert not applies(differentiation.in_stages(general, n, n), n >= 0)


@pytest.mark.parametrize("condition", [y >= 0, Eq(y, 0), ~(y > 0), floor(y) > 0, Ne(sign(y), 1), (y > 0) | Eq(y, -1)])
def test_a_closed_condition_does_not_persist(condition):
    with pytest.raises(Refused):
        persistence(condition, y)


def test_a_body_is_rewritten_only_under_what_holds_nearby():
    rewritten = differentiation.nearby(Derivative(abs(x), x), y, logic.decide([y > 0], Eq(abs(y), y)))
    assert applies(rewritten, x > 0) and not applies(rewritten, x >= 0)
    with pytest.raises(Refused, match="captured"):
        differentiation.nearby(Derivative(abs(x), x), x, logic.decide([x > 0], Eq(abs(x), x)))
    with pytest.raises(Refused, match="another term"):
        differentiation.nearby(Derivative(abs(x), x), y, logic.decide([], Eq(y, y)))


@pytest.mark.parametrize(
    "body", [sqrt(x), x * log(x), sin(1 / x), sin(1 / x) / sin(1 / x), 1 / x, x / a, 0 * log(-(x**2))]
)
def test_no_limit_without_values_on_both_sides(body):
    with pytest.raises(Refused):
        limits.at_a_point([], Limit(body, x, to=0))


def test_the_two_sides_of_a_limit_must_agree():
    theorem = limits.at_a_point([], Limit(a * abs(x) / x, x, to=0))
    assert applies(theorem, Eq(a, 0)) and not applies(theorem)


def test_a_proper_integral_needs_continuity_at_its_ends_too():
    theorem = calculus.proper(Integral(1 / t, (t, a, 1)))
    assert applies(theorem, a > 0) and not applies(theorem, a >= 0)
    with pytest.raises(Refused):
        calculus.proper(Integral(exp(t), (t, 0, oo)))
