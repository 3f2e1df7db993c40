"""Claims that exchange a sum with another, a limit or an integral: each beside a false twin."""

import pytest

from pyverify.kernel.continuity import is_polynomial_call
from pyverify.kernel.theorem import Refused
from pyverify.language import *
from pyverify.language.read.reader import read_claim
from pyverify.search.scripts import prove_claim

PRIOR = "g > 0, n in Naturals, t in Range(1, n), ForAll(p(k) > 0, (k, 1, oo)), Sum(p(k), (k, 1, oo)) == 1"
WEIGHT = "ff(k, t)/rf(g*k, n)*p(k)"
CHANCES = "n >= 1, q in Tuples(n, Interval(0, 1))"

# A claim, its hypotheses, and a change of its text that makes it false.
QUICK = [
    ("Sum(harmonic(k)/(k + 1)^2, (k, 1, oo)) == zeta(3)", "", "k + 1", "k + 2"),
    ("Sum(harmonic(k, 3)/(k*(k + 1)), (k, 1, oo)) == zeta(4)", "", "k, 3", "k, 2"),
    ("Sum(sin(k)/k^3, (k, 1, oo)) == pi^2/6 - pi/4 + 1/12", "", "sin", "cos"),
    ("Limit(Sum(k/(n^2 + k^2), (k, 1, n)), n, oo) == log(2)/2", "", "n^2 +", "2*n^2 +"),
    ("Limit(Sum(sqrt(k), (k, 1, n))/n^(3/2), n, oo) == 2/3", "", "2/3", "3/2"),
    ("Limit(x^3*exp(-sqrt(x)), x, oo) == 0", "", "-sqrt", "sqrt"),
    ("Limit(x*erfc(x)*exp(x^2), x, oo) == 1/sqrt(pi)", "", "x^2", "x^2 + x"),
    ("Limit(n*(digamma(n) - log(n)), n, oo) == -1/2", "", "digamma(n)", "digamma(n + 1)"),
    ("Product(3^(1/2^k), (k, 1, oo)) == 3", "", "k, 1", "k, 0"),
]
SLOW = [
    ("Product((k^2 - 1)/(k^2 + 1), (k, 2, oo)) == pi/sinh(pi)", "", "k, 2", "k, 3"),
    ("Integral(exp(-x)*cos(x)^2, (x, 0, oo)) == 3/5", "", "cos", "sin"),
    ("Integral(s*exp(-(1 + u)^s), (u, 0, oo)) == uppergamma(1/s, 1)", "s > 0", "1 + u", "2 + u"),
    (
        "Sum(2^(-k)/(digamma(a + b) - digamma(a)), (k, 1, oo)) == 1/(digamma(a + b) - digamma(a))",
        "a, b > 0",
        "k, 1",
        "k, 0",
    ),
    (
        "Sum(x[i]*Sum(y[j], (j, 1, i)), (i, 1, n)) == Sum(y[j]*Sum(x[i], (i, j, n)), (j, 1, n))",
        "n >= 1",
        "j, n",
        "1, j",
    ),
    ("Sum((-1)^k*binomial(n, k)*(x - 2*k)^n, (k, 0, n)) == 2^n*n!", "n >= 0", "- 2", "+ 2"),
    ("Sum((-1)^k*binomial(n, k)*binomial(x - s*k, n), (k, 0, n)) == s^n", "n >= 0", "s^n", "s"),
    (
        "Limit(Sum((-1)^j*binomial(k, j)*rf(-j*s, n), (j, 0, k))/s^k, s, 0) == k!*stirling1(n, k)",
        "1 <= k <= n",
        "g1",
        "g2",
    ),
    ("Sum(stirling1(n, k)/(2^n*n!), (n, k, oo)) == log(2)^k/k!", "k >= 0", "2^n", "(-2)^n"),
    ("Sum(bell(n)*(-x)^n/n!, (n, 0, oo)) == exp(exp(-x) - 1)", "", "(-x)^n", "x^n"),
    ("Sum(subfactorial(n)*x^n/n!, (n, 0, oo)) == exp(-x)/(1 - x)", "-1 < x < 1", "(-x)", "(x)"),
    ("Sum((-1)^k*binomial(n, k)*harmonic(k + m), (k, 0, n)) == -beta(n, m + 1)", "n, m in Naturals", "m + 1", "m + 2"),
    ("Sum(binomial(2*k, k)^2/32^k, (k, 0, oo)) == sqrt(pi)/gamma(3/4)^2", "", "3/4", "1/4"),
    ("Sum(binomial(a, k)*binomial(b, n - k), (k, -oo, oo)) == binomial(a + b, n)", "n in Naturals", "a + b", "a - b"),
    ("Integral(1/(2 + cos(x)), (x, 0, pi)) == pi/sqrt(3)", "", "pi/sqrt(3)", "1"),
    ("Integral(x*sin(x)/(1 + cos(x)^2), (x, 0, pi)) == pi^2/4", "", "x*sin", "x^2*sin"),
    ("Integral(log(cos(x)), (x, 0, pi/2)) == -pi*log(2)/2", "", "cos", "tan"),
    ("Integral(log(x)*log(1 - x), (x, 0, 1)) == 2 - pi^2/6", "", "1 - x", "x"),
    ("Product(1 - q[i], (i, 1, n)) >= 1 - Sum(q[i], (i, 1, n))", CHANCES, ">=", ">"),
    (
        "log(Sum(exp(x[i]), (i, 1, n))) >= Sum(q[i]*(x[i] - log(q[i])), (i, 1, n))",
        f"{CHANCES}, Sum(q[i], (i, 1, n)) == 1",
        ">=",
        "<=",
    ),
    (f"Sum({WEIGHT}/Sum({WEIGHT}, (k, 1, oo)), (k, 1, oo)) == 1", PRIOR, "oo)) ==", "t)) =="),
]


@pytest.mark.parametrize(
    ("text", "given", "old", "new"), [*QUICK, *(pytest.param(*each, marks=pytest.mark.thorough) for each in SLOW)]
)
def test_it_is_proved_and_its_twin_is_not(text, given, old, new):
    functions = ["p"] if given is PRIOR else []
    claim, twin = (read_claim(each, given or (), (), functions).claim for each in (text, text.replace(old, new)))
    assert prove_claim(claim).establishes(claim)
    with pytest.raises(Refused):
        prove_claim(twin)


def test_a_partial_sum_has_no_limit_unless_its_series_has_a_value():
    with pytest.raises(Refused):
        prove_claim(read_claim("Limit(Sum(k^k, (k, 1, n))/n, n, oo) == 0").claim)


(n,), (x, y) = integers("n"), reals("x y")


@pytest.mark.parametrize(
    ("body", "is_polynomial"),
    [
        (lambda P: If(n <= 0, x, (x - n) * P(x, n - 1)), True),
        (lambda P: If(n <= x, 1, x * P(x, n - 1)), False),
        (lambda P: If(n <= 0, sign(x), P(x, n - 1)), False),
        (lambda P: If(n <= 0, 1, P(x, n - 1) / x), False),
        (lambda P: If(n <= 0, x, P(floor(x), n - 1)), False),
        (lambda P: If(n <= 0, x, P(x, n - 1 - floor(x))), False),
    ],
)
def test_which_recursions_a_limit_passes_into(body, is_polynomial):
    recursion = Definition("P", [x, n], body)
    assert is_polynomial_call(recursion(y, n), y) is is_polynomial
    assert not is_polynomial_call(recursion(y, floor(y)), y)


def test_a_limit_passes_into_no_other_call_and_into_no_whole_argument():
    step = Definition("step", [x, n], sign(x))
    assert not is_polynomial_call(Definition("P", [x, n], lambda P: If(n <= 0, step(x, n), P(x, n - 1)))(y, n), y)
    assert not is_polynomial_call(Definition("double", [n], 2 * n)(floor(y)), y)
    assert not is_polynomial_call(sign(y), y)
