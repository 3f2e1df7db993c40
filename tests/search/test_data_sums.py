"""Sums and products over data, with no hints."""

import pytest

from pyverify.kernel.theorem import Refused
from pyverify.language.read.reader import read_claim
from pyverify.search.scripts import prove_claim

LET = [
    "u = Sum(x_i, (i, 1, n))/n",
    "v = Sum(y_i, (i, 1, n))/n",
    "spread = Sum((x_i - u)^2, (i, 1, n))",
    "slope = Sum((x_i - u)*(y_i - v), (i, 1, n))/spread",
]


def total(body):
    return f"Sum({body}, (i, 1, n))"


@pytest.mark.parametrize(
    ("claim", "given"),
    [
        (f"{total('(x_i - m)^2')} == spread + n*(u - m)^2", ""),
        (f"{total('x_i*(y_i - v - slope*(x_i - u))')} == 0", "spread > 0"),
        (f"{total('(x_i - m)^2')} == {total('x_i^2')} - n*m^2", f"{total('x_i - m')} == 0"),
        (f"{total('Sum((x_i - x_j)^2, (j, 1, n))')} == 2*n*spread", ""),
        (f"(n*u)^2 == {total('x_i^2')} + 2*{total('Sum(x_i*x_j, (j, 1, i - 1))')}", ""),
        (f"Product(b*x_i^a, (i, 1, n)) == b^n*exp(a*{total('log(x_i)')})", "b > 0, x_i > 0"),
        (f"{total('x_i*y_i')}^2 <= {total('x_i^2')}*{total('y_i^2')}", ""),
        ("Integral(Product(exp(-t*x_i), (i, 1, n)), (t, 0, oo)) == 1/(n*u)", "x_i > 0"),
    ],
)
def test_an_identity_of_statistics_is_proved(claim, given):
    assert prove_claim(read_claim(claim, ["n >= 1", given], let=LET).claim)


@pytest.mark.parametrize(
    "claim",
    [
        f"{total('(x_i - m)^2')} == spread + (u - m)^2",
        f"{total('x_i*(y_i - v - slope*(x_i - u))')} == 0",  # the spread may be 0
        f"Product(x_i, (i, 1, n)) == exp({total('log(x_i)')})",
    ],
)
def test_a_false_or_undefined_twin_is_not(claim):
    with pytest.raises(Refused):
        prove_claim(read_claim(claim, "n >= 1", let=LET).claim)


@pytest.mark.parametrize("domain", ["a in Multiplicities(n)", "a in Tuples(n, Range(0, n))"])
@pytest.mark.thorough
def test_cauchy_counts_the_permutations_by_their_cycles(domain):
    term = "Indicator(Sum(j*a[j], (j, 1, n)) == n)" if "Tuples" in domain else "1"
    assert prove_claim(read_claim(f"Sum({term}/Product(j^a[j]*a[j]!, (j, 1, n)), {domain}) == 1", "n >= 1").claim)


@pytest.mark.parametrize(
    ("claim", "given"),
    [
        (
            "Sum(Indicator(Sum(c[j], (j, 1, k)) == n)*Product(w[j]^c[j]/c[j]!, (j, 1, k)), c in Tuples(k, Range(0, n)))"
            " == Sum(w[j], (j, 1, k))^n/n!",
            "k >= 1, n >= 0, w[j] > 0",
        ),
        (f"Defined(log(1 + n - {total('y[i]')}))", "y in Tuples(n, Range(0, 1))"),
        ("Sum(Sum((-1)^j*binomial(k, j)*rf(-j*s, n), (j, 0, k))*rf(t, k)/k!, (k, 0, n)) == rf(s*t, n)", "n >= 0"),
        ("Limit(n*(log(beta(a + 1/n, 2)) - log(beta(a, 2))), n, oo) == -1/a - 1/(a + 1)", "a > 0"),
        ("Limit(harmonic(n, 3)/harmonic(n), n, oo) == 0", ""),
        ("Limit(n^j/ff(n, j), n, oo) == 1", "j in Naturals"),
        ("binomial(n, 2) < binomial(n + 1, 2)", "n > 0"),
    ],
)
def test_counts_differences_and_limits(claim, given):
    assert prove_claim(read_claim(claim, given).claim)
