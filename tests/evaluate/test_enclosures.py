"""Limits, derivatives, products and integrals by balls, with effort to spare and with hardly any."""

import pytest
from flint import arb, ctx

from pyverify.evaluate import OutOfReach, Undefined
from pyverify.evaluate.balls import EFFORTS, Effort, enclose
from pyverify.evaluate.balls.effort import ROUGH
from pyverify.evaluate.balls.estimates import Estimates
from pyverify.evaluate.walk import Evaluator
from pyverify.language.read.reader import read_term

CRUDE = Effort(bits=30, order=3, terms=4, evaluations=3000)

KNOWN = {
    "Limit(sin(3*x)/x, x, 0)": "3",
    "Limit((x**2 - 4)/(x - 2), x, 2)": "4",
    "Limit(exp(x)*log(x)/(x - 1), x, 1)": "exp(1)",
    "Limit(Abs(x - 1)/(x - 1), x, 1, '+')": "1",
    "Limit(Abs(x - 1)/(x - 1), x, 1, '-')": "-1",
    "Limit(atan(x), x, oo)": "pi/2",
    "Limit(atan(x), x, -oo)": "-pi/2",
    "Limit(Sum(1/k**2, (k, 1, n - 1)), n, oo)": "pi**2/6",
    "Sum(atan(k) - atan(k + 1), (k, 1, oo))": "-pi/4",
    "Sum(atan(k + 1) - atan(k), (k, 0, oo))": "pi/2",
    "Sum(1/k*2**-k - 1/(k + 1)*2**-k, (k, 1, oo))": "1 - log(2)",  # no telescope
    "Sum(1/2**k/sqrt(4) - 1/2**k/2, (k, 1, oo))": "0",
    "Sum(2**k, (k, -oo, -2))": "1/2",
    "Sum((99/100)**k/k, (k, 1, oo))": "log(100)",
    "Sum((-99/100)**k/k, (k, 1, oo))": "-log(199/100)",
    "Product(1 + 1/k**2, (k, 1, oo))": "sinh(pi)/pi",
    "Product((k - 3)/(k - 7/2)*(k + 1)/k, (k, 1, oo))": "0",  # one factor is 0, and the rest diverge
    "Product(If(k < 5, 1, 1/2), (k, 1, oo))": "0",
    "Product(If(k < 2, -1, If(k < 20, 1, 1/2)), (k, 1, oo))": "0",
    "Product(If(k < 2, 2**14, 1/2), (k, 1, oo))": "0",  # though the first fifteen factors give 1
    "Product(If(k < 2, -2**14, 1/2), (k, 1, oo))": "0",
    "Product(1/k - 1/(k + 1), (k, 1, oo))": "0",
    "Sum(sqrt(1/k**4) - Abs(1/(k + 1)**4), (k, 1, oo))": "zeta(2) - zeta(4) + 1",
    "Sum(Sum(1, (j, 1, k))/k**3 - Sum(1, (j, 1, k))/(k + 1)**3, (k, 1, oo))": "zeta(3)",
    "Sum(If(k < 0, 3**k, 2**-k), (k, -oo, oo))": "5/2",
    "rf(-1200, 1101)/rf(100, 1101)": "-1",
    "Integral(If(0*x >= 0, 1, 2), (x, 0, 1))": "1",
    "Integral(exp(x), (x, pi, pi))": "0",
    "Integral(exp(x), (x, -oo, 1))": "exp(1)",
    "Integral(exp(x), (x, 1, -oo))": "-exp(1)",
    "Integral(1/x**2, (x, 100, oo))": "1/100",
    "Integral(1/sqrt(x*(1/100 - x)), (x, 0, 1/100))": "pi",
    "Integral(ceiling(x), (x, -1/2, 3/2))": "2",
    "Integral(harmonic(x), (x, 0, 1))": "-digamma(1)",
    "Integral(rf(x, -2), (x, 3, 4))": "log(4/3)",
}
DERIVATIVES = {
    "Derivative(exp(2*x), x)": "2*exp(2*x)",
    "Derivative(exp(2*x), x, 0)": "exp(2*x)",
    "Derivative(sin(x), x, 2)": "-sin(x)",
    "Derivative(1/(x - 0.99), x, 3)": "-6/(x - 0.99)**4",
    "Derivative(exp(40*x), x, 4)": "40**4*exp(40*x)",
    "Derivative((x - 1)*Abs(x - 1) + 3*x, x)": "3",
    "Derivative(x*Derivative(x**3, x), x)": "9*x**2",
}


def at_one(text, effort):
    term = read_term(text)
    return arb(enclose(term, dict.fromkeys(term.free, 1), effort))


@pytest.mark.parametrize(("text", "value"), {**KNOWN, **DERIVATIVES}.items())
def test_the_enclosure_holds_the_value(text, value):
    with ctx.workprec(200):
        truth, found = at_one(value, EFFORTS[1]), at_one(text, EFFORTS[0])
        assert found.overlaps(truth) and found.rad() < 1e-4 * (1 + abs(truth))
        assert at_one(text, CRUDE).overlaps(truth)


@pytest.mark.parametrize(
    "text",
    [
        "Limit(Abs(x)/x, x, 0)",
        "Limit(1/x, x, 0, '+')",
        "Derivative(Abs(x - 1), x)",
        "Derivative(x, (x, -1))",
        "Product(If(k < 20, 1, 2), (k, 1, oo))",
        "Product(1 + 1/(2*k), (k, 1, oo))",
        "Sum(sin(k)/(k - 5 - 0*sin(k)), (k, 1, oo))",
    ],
)
def test_no_value(text):
    with pytest.raises(Undefined):
        at_one(text, EFFORTS[0])


@pytest.mark.parametrize(
    "text",
    [
        "Product(2**(-1)**k, (k, 1, oo))",
        "Derivative((x - 1)*Abs(x - 1), x, 2)",
        "Product(If(k < 2, sqrt(2)**2 - 2, 2), (k, 1, oo))",  # which is 0
        "Limit(x - floor(x), x, oo, '-')",  # which has a value only along the whole numbers
        "Limit(Sum(1/2**k, (k, 1, n*0)), n, oo)",
        "Limit(Sum(1/(n + k)**2, (k, 1, n)), n, oo)",
        "Integral((x**2 - 2)/(x**2 - 2), (x, 0, 2))",  # no value at one point only
        "Integral(Sum(x**k/k**2, (k, 1, oo)), (x, 0, 1/2))",
        "Integral(Derivative(Abs(y), y), (y, -1, 2))",
        "Sum(Derivative(sin(k*x), x)/k**3, (k, 1, oo))",
        "rf(-2, sqrt(2)**2 + 1)",  # which is 0
        "Limit(Sum(1/2**k, (k, 1, n - n)), n, oo)",  # which is 0 too, and not the whole series
        "Sum(1/k**2, (k, floor(3*x)**10000*floor(3*x)**10000, oo))",  # whose start is rounded
    ],
)
def test_doubt_is_not_a_verdict(text):
    with pytest.raises(OutOfReach):
        at_one(text, EFFORTS[0])


@pytest.mark.parametrize("text", [text for text in KNOWN if text.startswith("Integral") and "ceiling" not in text])
def test_an_estimate_of_an_integral_is_near(text):
    with ctx.workprec(128):
        found = arb(Evaluator(Estimates(ROUGH)).value(read_term(text), {}))
        assert found.overlaps(at_one(KNOWN[text], EFFORTS[0])) and found.rad() < 1e-2
