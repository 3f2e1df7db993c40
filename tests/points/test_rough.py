"""The quick look passes what holds, and leaves whatever is false or has no value to the full test."""

from fractions import Fraction

import pytest

from pyverify.language.read.reader import read_claim
from pyverify.points.rough import Rough


def holds(text):
    claim = read_claim(text).claim
    return Rough(claim).holds(dict.fromkeys(claim.variables, Fraction(3, 7)))


@pytest.mark.parametrize(
    ("left", "right"),
    [
        ("Integral(t^(a - 1)*exp(-t), (t, 0, oo))", "gamma(a)"),
        ("Integral(exp(-t^2), (t, -oo, oo))", "sqrt(pi)"),
        ("Integral(Abs(t - a), (t, 1, 0))", "-(a^2 + (1 - a)^2)/2"),
        ("Integral(log(t)*log(1 - t), (t, 0, 1))", "2 - pi^2/6"),
        ("Sum(binomial(2*k, k)*(a/4)^k, (k, 0, oo))", "1/sqrt(1 - a)"),
        ("Sum(1/(k + a)^2, (k, 0, oo))", "trigamma(a)"),
    ],
)
def test_five_digits_are_checked_under_a_series_or_an_integral(left, right):
    assert holds(f"{left} == {right}")
    assert not holds(f"{left} == ({right})*(1 + 10^-5)")


def test_far_more_digits_are_checked_elsewhere():
    assert holds("sin(a)^2 + cos(a)^2 == 1")
    assert not holds("sin(a)^2 + cos(a)^2 == 1 + 10^-50")
    assert not holds("sin(a)^2 + cos(a)^2 < 1")


@pytest.mark.parametrize(
    "text",
    [
        "Integral(1/t, (t, -1, 1)) == 0",
        "Integral(1/t, (t, 0, 1)) > 0",
        "Integral(1/t, (t, 1, oo)) > 0",
        "Integral(t/(1 + t^2), (t, -oo, oo)) == 0",
        "Integral(exp(t/10^6 - log(t)^2), (t, 1, oo)) > 0",
        "Integral(sin(t)/t, (t, -1, 2)) > 0",
        "Sum(factorial(k)/1000^k, (k, 0, oo)) > 1",
    ],
)
def test_what_has_no_value_does_not_pass(text):
    assert not holds(text)
