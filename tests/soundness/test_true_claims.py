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


@pytest.mark.parametrize(
    ("text", "size"),
    [
        ("floor(2^n)", 2**40),
        ("Integral(t^(2^n), (t, 1/4, 1/2))", 2**40),
        ("Integral(1/t^2, (t, exp(n), oo))", 2**100),
        ("Integral(1/sqrt(t), (t, 0, 2^(-n)))", 2**100),
        ("Subs(Derivative(exp(n*t), t), t, 1)", 2**40),
        ("Sum(log(k)^n/k^2, (k, 1, oo))", 2**40),
        ("Limit((-1)^(k^n)/k, (k, 1, oo))", 2**40),
        ("Sum(1/k^2, (k, n^200, oo))", 3**100),
        ("Limit(1/k, (k, n^200, oo))", 3**100),
        ("stirling2(n^200, 1)", 3**100),
    ],
)
def test_a_number_too_large_to_write_out_is_out_of_reach(text, size):
    term = read_term(text)
    with pytest.raises(OutOfReach):
        enclose(term, dict.fromkeys(term.free, size))


def test_a_series_with_a_huge_power_has_no_exact_value():
    term = read_term("Sum(1/k^n/2^k, (k, 1, oo))")
    with pytest.raises(OutOfReach):
        exact_value(term, dict.fromkeys(term.free, 2**100))
