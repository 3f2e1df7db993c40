"""Series and products with no hints. The claims are model-labelled; `--thorough` fuzzes each."""

import pytest
from flint import arb

from pyverify.engines import calls
from pyverify.evaluate.balls import enclose
from pyverify.evidence import Status
from pyverify.kernel.theorem import Refused
from pyverify.language import *
from pyverify.language.read.reader import read_claim
from pyverify.search.scripts import prove_claim

NO_POLE = "a > 0 or a != floor(a)"
TRUE = [
    "trigamma(r) - trigamma(r + 1) == 1/r^2 | r > 0",
    "polygamma(m, x + 2) - polygamma(m, x + 1) == (-1)^m*m!/(x + 1)^(m + 1) | m >= 0; x > 0",
    "harmonic(x + 1, 3) - harmonic(x, 3) == 1/(x + 1)^3 | x > -1",
    "zeta(s, a + n) == zeta(s, a) - Sum(1/(a + k)^s, (k, 0, n - 1)) | s > 1; a > 0; n >= 0",
    "digamma(2/3) == pi/(2*sqrt(3)) - EulerGamma - 3*log(3)/2",
    "polygamma(2, 3/4) == 2*pi^3 - 56*zeta(3)",
    "trigamma(x) + trigamma(1 - x) == pi^2/sin(pi*x)^2 | 0 < x < 1",
    "zeta(s) == 2^s*pi^(s - 1)*sin(pi*s/2)*gamma(1 - s)*zeta(1 - s) | s < 0",
    "Sum(1/k^8, (k, 1, oo)) == pi^8/9450",
    f"Sum(1/(k + a)^3, (k, 0, oo)) == -polygamma(2, a)/2 | {NO_POLE}",
    "Sum((-1)^(k + 1)/k^s, (k, 1, oo)) == (1 - 2^(1 - s))*zeta(s) | s > 1",
    "Sum((-1)^k/(4*k + 1), (k, 0, oo)) == (pi + 2*log(1 + sqrt(2)))/(4*sqrt(2))",
    "Sum(sin(pi*k/2)/k, (k, 1, oo)) == pi/4",
    "Sum(1/(k^2 + k + 1), (k, 0, oo)) == pi*tanh(pi*sqrt(3)/2)/sqrt(3)",
    "Sum(1/(k^2 - 2), (k, 0, oo)) == -1/4 - pi*cot(pi*sqrt(2))/(2*sqrt(2))",
    "Sum(1/((k + a)^2 + 1), (k, -oo, oo)) == pi*sinh(2*pi)/(cosh(2*pi) - cos(2*pi*a))",
    "Sum(k*x^(2*k)/(2*k)!, (k, 0, oo)) == x*sinh(x)/2",
    "Sum(x^(4*k)/(4*k)!, (k, 0, oo)) == (cos(x) + cosh(x))/2",
    "Sum((-1)^k*x^(2*k + 1)/(2*k + 1), (k, 0, oo)) == atan(x) | Abs(x) <= 1",
    "Sum(binomial(2*k, k)*x^(2*k + 1)/(4^k*(2*k + 1)), (k, 0, oo)) == asin(x) | Abs(x) <= 1",
    "Sum(sin(k*x)/k!, (k, 0, oo)) == exp(cos(x))*sin(sin(x))",
    "Sum(sin(k)/2^k, (k, 1, oo)) == 2*sin(1)/(5 - 4*cos(1))",
    "Sum(zeta(2*k) - 1, (k, 1, oo)) == 3/4",
    "Sum((-1)^k*zeta(k)/k, (k, 2, oo)) == EulerGamma",
    "Product(1 + 1/k^2, (k, 1, oo)) == sinh(pi)/pi",
    "Product(4*k^2/(4*k^2 - 1), (k, 1, oo)) == pi/2",
    "Product((k^3 - 1)/(k^3 + 1), (k, 2, oo)) == 2/3",
    "Product((1 + x/k)*exp(-x/k), (k, 1, oo)) == exp(-EulerGamma*x)/gamma(x + 1) | x > 0",
    "Product(sec(pi/2^k), (k, 2, oo)) == pi/2",
    "Sum(atan(2/k^2), (k, 1, oo)) == 3*pi/4",
    "Sum(digamma(a + k/n), (k, 1, n)) == n*(digamma(n*a + 1) - log(n)) | n >= 1; a > 0",
    "n^3*polygamma(2, n*a) == Sum(polygamma(2, a + k/n), (k, 0, n - 1)) | n >= 1; n*a != floor(n*a)",
    "Sum(k^2/(k^2 + 4)^2, (k, -oo, oo)) == pi*coth(2*pi)/4 - pi^2/(2*sinh(2*pi)^2)",
    "Sum(1/(k^4 + 1), (k, -oo, oo)) == x*(sinh(x) + sin(x))/(2*(cosh(x) - cos(x))) | x == sqrt(2)*pi",
    "Sum((k + 1)*(k + 2)*zeta(k + 3)/2^k, (k, 0, oo)) == 14*zeta(3)",
    "Sum((-x^2)^k/(k!*(2*k + 3)), (k, 0, oo)) == sqrt(pi)*erf(x)/(4*x^3) - exp(-x^2)/(2*x^2) | x > 0",
    "hyper([1], [a + 1], x) == a*exp(x)*lowergamma(a, x)/x^a | a > 0; x > 0",
    "zeta(-2*floor(x)) == 0 | x >= 1",
    "Product(Product(x, (j, 1, k)), (k, 1, n)) == x^(n*(n + 1)/2) | n >= 0",
    "Sum((-1)^k/4^k*(2/(4*k + 1) + 2/(4*k + 2) + 1/(4*k + 3)), (k, 0, oo)) == pi",
    "Sum(x/k - log(1 + x/k), (k, 1, oo)) == loggamma(x + 1) + EulerGamma*x | x > 0",
    "Sum(2^k/(k^2*binomial(2*k, k)), (k, 1, oo)) == pi^2/8",
    "Sum((2^k - 1)*zeta(k + 1)/4^k, (k, 1, oo)) == digamma(3/4) - digamma(1/2)",
    "Product(exp(1/3^k), (k, 0, oo)) == exp(3/2)",
    "Sum((-1)^k*binomial(n, k)*sin(2*k*x), (k, 0, n)) == (2*sin(x))^n*sin(n*x - n*pi/2) | n >= 0",
    "Sum(binomial(2*n, k)*cos(2*(n - k)*x), (k, 0, n - 1)) == (4^n*cos(x)^(2*n) - binomial(2*n, n))/2 | n >= 0",
    "Limit(6*harmonic(n, 2) + 1/n, n, oo) == pi^2",
    "Sum(2^k/((2^k - 1)*(2^(k + 1) - 1)), (k, 1, oo)) == 1",
    "Sum(1/((k + 1)*sqrt(k) + k*sqrt(k + 1)), (k, 1, oo)) == 1",
    "Sum(harmonic(k)/((k + 1)*2^k), (k, 1, oo)) == log(2)^2",
    "Sum(tan(x/2^k)/2^k, (k, 1, oo)) == 1/x - cot(x) | 0 < x < 1",
    "Sum(polygamma(k, 1)*x^k/k!, (k, 0, oo)) == digamma(1 + x) | -1 < x < 1",
    "Sum(sinh(k*x)/k!, (k, 0, oo)) == (exp(exp(x)) - exp(exp(-x)))/2",
    "Product((1 + 1/k)^z/(1 + z/k), (k, 1, oo)) == gamma(z + 1) | z != floor(z)",
    "Product(1 + (-1)^k/k, (k, 2, oo)) == 1",
    "Product(cosh(x/2^k), (k, 1, oo)) == sinh(x)/x | x > 0",
    "Sum(digamma(k)/k^2, (k, 1, oo)) == zeta(3) - EulerGamma*pi^2/6",
    "Product(k^(2*k - n - 1), (k, 1, n)) == Product(binomial(n, k), (k, 0, n)) | n >= 0",
    "Integral(log(sin(x)), (x, 0, pi)) == -pi*log(2)",
    "Integral(digamma(x) + polygamma(2, 2*x) + zeta(3, x), (x, 1, 2)) == 23/72",
]


def read(line, more=""):
    text, _, given = line.partition("|")
    return read_claim(text + more, given=given.split(";") if given else ()).claim


@pytest.mark.parametrize(
    "line", [pytest.param(line, marks=[pytest.mark.thorough] * (place % 2)) for place, line in enumerate(TRUE)]
)
def test_a_true_claim_is_proved(line):
    assert prove_claim(claim := read(line)).establishes(claim)


@pytest.mark.thorough
@pytest.mark.parametrize("line", TRUE)
def test_no_point_refutes_it_and_a_value_that_is_slightly_off_is_not_proved(line):
    assert not calls.fuzz(read(line)).status.is_fault
    with pytest.raises(Refused):
        prove_claim(read(line, "+ 1/10^30"))


m, x = *integers("m"), *reals("x")
p, q = functions("p q")
GIVEN = *(ForAll(each, (m, 1, oo)) for each in (p(m) >= 0, abs(q(m)) <= 2)), Eq(Sum(p(m), (m, 1, oo)), 1)


def converges(term, given=()):
    series = Sum(term, (m, 2, oo))
    return prove_claim(Claim(Eq(x * series + 0, series * x), given))


@pytest.mark.parametrize("term", [1 / (m**3 + 1), x**m / factorial(m) ** 2, 1 / (m * log(m) ** 2), (-1) ** m / sqrt(m)])
def test_convergence_with_no_closed_form(term):
    assert converges(term).given == ()


@pytest.mark.parametrize("term", [p(m) * m / (m + 1), p(m) ** 2, p(m) * q(m), 3 * p(m) + 1 / m**2])
def test_convergence_by_comparison_with_a_hypothesis(term):
    assert converges(term, GIVEN)


@pytest.mark.parametrize(
    "term", [1 / (m * log(m)), (-1) ** m * m / (m + 1), 1 / (m**3 - 27), m * p(m), sqrt(p(m)), q(m)]
)
def test_what_may_not_converge(term):
    with pytest.raises(Refused):
        converges(term, GIVEN)


@pytest.mark.parametrize(
    "text",
    [
        "Limit(Sum(1/k!, (k, 0, n)), n, oo) == 3",
        "Limit(harmonic(n, 2) + 1/n, n, oo) == 5/3",
        "Limit(n*trigamma(n), n, oo) == 1 + 1/10^9",
        "Sum(harmonic(k, 2)/k^2, (k, 1, oo)) == 7*pi^4/360 + 1/10^9",
    ],
)
def test_a_false_value_is_refuted(text):
    assert calls.hunt(read(text)).status is Status.REFUTED


@pytest.mark.parametrize(
    "text",
    [
        "Limit(n^2*(n*trigamma(n) - 1) - n/2, n, oo) == 1/6",
        "Sum(harmonic(k, 2)/k^2, (k, 1, oo)) == 7*pi^4/360",
        "Limit(Sum((k + 3)/(k^2*(k + 1)^2), (k, 1, n)) + 1/n, n, oo) == 5*pi^2/6 - 7",
    ],
)
def test_a_true_value_is_enclosed(text):
    left, right = read(text).sides
    assert (gap := arb(enclose(left - right, {}))).contains(0)
    assert gap.rad() < 1e-9
