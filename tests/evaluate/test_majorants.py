"""Series whose terms hold a recursion, or a sum with no closed form."""

from fractions import Fraction

import pytest
from flint import arb

from pyverify.engines.hunt import hunt
from pyverify.evaluate import OutOfReach
from pyverify.evaluate.balls import enclose
from pyverify.evidence import Status
from pyverify.language.read.reader import read_claim

LET = [
    "P(n) = If(n <= 1, n, 2*P(n - 1) + P(n - 2))",
    "I(n) = If(n <= 1, 1, I(n - 1) + (n - 1)*I(n - 2))",
    "F(n) = If(n <= 0, 0, 3^n - F(n - 1)/2)",
    "L(n) = If(n <= 0, 1, If(n <= 100, L(n - 1), 5*L(n - 1)))",
]


def series(term, value="0"):
    return read_claim(f"Sum({term}*x^n, (n, 0, oo)) == {value}", "0 < x < 1/3", let=LET).claim


def at(claim, x):
    return [arb(enclose(side, dict.fromkeys(claim.variables, x))) for side in claim.sides]


@pytest.mark.parametrize(
    ("term", "value"),
    [
        ("stirling1(n, 3)/n!", "-log(1 - x)^3/6"),
        ("stirling2(n + 1, 2)", "x/((1 - x)*(1 - 2*x))"),
        ("bell(n)/n!", "exp(exp(x) - 1)"),
        ("subfactorial(n)/n!", "exp(-x)/(1 - x)"),
        ("P(n)", "x/(1 - 2*x - x^2)"),
        ("I(n)/n!", "exp(x + x^2/2)"),
        ("F(n)", "3*x/((1 - 3*x)*(1 + x/2))"),
        ("Sum(1/k!, (k, 0, n))", "exp(x)/(1 - x)"),
    ],
)
def test_a_generating_function_is_enclosed(term, value):
    left, right = at(series(term, value), Fraction(1, 4))
    assert left.overlaps(right) and left.rad() < 1e-12


@pytest.mark.parametrize("term", ["P(n)*2^n", "L(n)", "stirling1(n, 2)", "I(n)"])
def test_a_series_that_diverges_is_given_no_value(term):
    with pytest.raises(OutOfReach):
        at(series(term), Fraction(1, 4))


def test_a_slip_in_a_generating_function_is_refuted():
    assert hunt(series("stirling2(n, 3)/n!", "(1 - exp(x))^3/6"), quick=True).status is Status.REFUTED
