"""True claims that an evaluator could take for false, or for having no value."""

import pytest
from flint import arb

from pyverify.evaluate import OutOfReach, exact_value
from pyverify.evaluate.balls import enclose
from pyverify.evaluate.balls.reals import ONE
from pyverify.evaluate.balls.scales import CONSTANT, LINEAR, Irrational, growth_of, scale
from pyverify.language.read.reader import read_term


@pytest.mark.parametrize(
    ("term", "value"),
    [
        ("Limit(exp(gamma(1/n))/exp(n), n, oo)", "exp(-EulerGamma)"),
        ("Limit(exp(gamma(1/n))/exp(n)/n, n, oo)", "0"),
        ("Limit(exp(n*hyp1f1(1, 2, 1/n))*exp(-n), n, oo)", "exp(1/2)"),
        ("Limit(exp(gamma(x))*exp(-1/x), x, 0, '+')", "exp(-EulerGamma)"),
    ],
)
def test_a_growth_cancels_although_its_rate_came_as_an_exact_ball(term, value):
    assert abs(arb(enclose(read_term(term), {})) - enclose(read_term(value), {})) < 1e-15


def test_a_series_of_such_terms_converges():
    assert enclose(read_term("Sum(exp(gamma(1/n))/exp(n)/n^2, (n, 1, oo))"), {}) > 1


def test_a_growth_that_cancels_unseen_does_not_hide_a_power():
    growth = growth_of([(LINEAR, 1, ONE), (LINEAR, Irrational(arb(-1)), ONE)])
    with pytest.raises(OutOfReach):
        scale(-ONE, growth=growth).against(CONSTANT)


@pytest.mark.parametrize("value_of", [enclose, exact_value])
@pytest.mark.parametrize("inner", ["Limit(m^(5 - n), m, oo)", "Limit(x^(n - 5), x, 0, '+')"])
def test_a_limit_may_exist_although_its_first_terms_are_limits_that_do_not(inner, value_of):
    with pytest.raises(OutOfReach):
        value_of(read_term(f"Limit({inner}, (n, 1, oo))"), {})
