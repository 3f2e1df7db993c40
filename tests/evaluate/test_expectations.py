"""Each short cut to an expectation, where it applies and where it only seems to."""

from contextlib import suppress
from fractions import Fraction

import pytest
from brute_force import inexact, value
from flint import arb

from pyverify.evaluate import OutOfReach, Undefined, exact_value
from pyverify.evaluate.balls import enclose
from pyverify.language import *
from pyverify.language.read.reader import read_term
from pyverify.language.terms import as_term

UNIFORMS = "v, Independent(Uniform(0, j), j, 2))"
BETAS = "v, Independent(Beta(j, 1), j, 2))"
COINS = "z, Independent(Bernoulli(1/(j + 1)), j, 2))"
SHARES = "v, Dirichlet(Tuple(j, j, 3)))"

KNOWN = {
    # Polynomials, by the law's moments.
    "Expect(3, y, Normal(1, variance=2))": "3",
    "Expect(3*y, y, Normal(1, variance=2))": "3",
    "Expect(y**2/4, y, Normal(1, variance=2))": "3/4",
    "Expect(-(y*y + 1)**2 - y, y, Normal(0, variance=2))": "-17",
    "Expect(ff(k, 3), k, Poisson(2))": "8",
    "Expect(If(1 < 2, y**3, y), y, Normal(1, variance=1))": "4",
    "Expect(Sum(y**2*i, (i, 1, 3)), y, Normal(0, variance=1))": "6",
    "Expect(log(2*exp(y**2)), y, Normal(0, variance=3))": "log(2) + 3",
    f"Expect(v[1]**2*v[2], {UNIFORMS}": "1/3",
    f"Expect(Product(v[i]**2, (i, 1, 2)), {UNIFORMS}": "4/9",
    f"Expect(Sum(v[i]**i, (i, 1, 2)), {UNIFORMS}": "11/6",
    # What is no polynomial, or has a higher degree than its factors.
    "Expect(y**(3/2), y, Beta(1, 1))": "2/5",
    "Expect(y**-1, y, Beta(3, 1))": "3/2",
    "Expect(1/(y + 1), y, Beta(1, 1))": "log(2)",
    "Expect(exp(y), y, Beta(1, 1))": "exp(1) - 1",
    "Expect(log(y), y, Beta(1, 1))": "-1",
    "Expect(If(y < 1/2, y, 0), y, Beta(1, 1))": "1/8",
    "Expect(Product(y, (i, 1, 3)), y, Normal(1, variance=1))": "4",
    "Expect(Sum(i, (i, 1, k)), k, Binomial(2, 1/2))": "5/4",
    f"Expect(Product(v[i]*v[1], (i, 1, 2)), {BETAS}": "1/6",
    f"Expect(z[1 + z[1]], {COINS}": "1/6",
    # A normal law, by completing the square.
    "Expect(3*exp(y), y, Normal(1, variance=4))": "3*exp(3)",
    "Expect(exp(-y**2)/5, y, Normal(2, variance=3))": "exp(-4/7)/(5*sqrt(7))",
    "Expect(exp(y)*exp(y**2/8), y, Normal(0, variance=2))": "sqrt(2)*exp(2)",
    "Expect(exp(y), y, Normal(1/2, variance=1))": "exp(1)",
    "Expect(y*exp(y), y, Normal(1, variance=1))": "2*exp(3/2)",
    "Expect(exp(y) + 1, y, Normal(0, variance=1))": "exp(1/2) + 1",
    # Shares, by breaking sticks; and one independent draw.
    f"Expect(v[1]*v[3], {SHARES}": "1/14",
    f"Expect(v[2]**2 + v[3], {SHARES}": "9/14",
    "Expect(exp(v[1])*length(v), v, Independent(Beta(j, 1), j, 1))": "exp(1) - 1",
    "Expect(exp(z[1]), z, Independent(Bernoulli(1/(j + 1)), j, 1))": "(exp(1) + 1)/2",
    # A series that must converge absolutely.
    "Expect(1/2**k - 1, k, Poisson(1))": "exp(-1/2) - 1",
}


@pytest.mark.parametrize("text", KNOWN)
def test_each_arithmetic_that_reaches_it_finds_the_value(text):
    term, found = read_term(text) - read_term(KNOWN[text]), []
    with suppress(OutOfReach):
        exact = exact_value(term)
        found.append(enclose(as_term(exact) if isinstance(exact, Fraction) else exact.term(), {}))
    with suppress(OutOfReach):
        found.append(enclose(term, {}))
    assert found and all(gap.contains(0) and gap.rad() < 1e-6 for gap in map(arb, found))


(i, j, n), (y,), z = integers("i j n"), reals("y"), sequence("z")
square = Definition("square", [y], y**2)
power = Definition("power", [y, n], lambda itself: If(n <= 0, 1, y * itself(y, n - 1)))
doubled = Definition("doubled", [n], lambda itself: If(n <= 0, 1, 2 * itself(n - 1)))


@pytest.mark.parametrize(
    "body",
    [
        *(z[1] ** Fraction(3, 2), (z[1] + 1) ** -1, z[1] / (z[2] + 1), z[1] ** 2 / 3, rf(z[1] + 2, -1), 2 ** z[1]),
        *(If(z[1] < 2, 1, 0), exp(z[1]), log(z[1] + 1), log(exp(z[1]) + 1), binomial(z[1], 2)),
        *(exp(exp(z[1])), exp(log(z[1] + 1) * log(z[1] + 1)), power(z[1], 2)),
        *(square(z[1]), doubled(z[1]), z[Min(z[1] + 1, 2)], Tuple(z[i] ** 2, i, 2)[2]),
        *(Sum(z[i], (i, 1, 1)), Sum(y * z[i] ** 2, (i, 1, 2)), Sum(i, (i, 1, z[1])), Sum(z[i] * z[1], (i, 1, 2))),
        *(Product(z[i] + 1, (i, 1, Min(z[1], 2))), Product(z[1], (i, 1, 2))),
    ],
    ids=str,
)
def test_independent_counts_against_a_list_of_their_values(body):
    """Each count has more values than a polynomial of a wrong degree would be fitted to."""
    chances = Product(binomial(3, z[j]) / 8, (j, 1, 2))
    truth = value(Sum(body * chances, z.in_(Tuples(2, Range(0, 3)))), {y: 5})
    found = enclose(Expect(body, z, Independent(Binomial(3, Fraction(1, 2)), j, 2)), {y: 5})
    assert arb(found).overlaps(arb(str(inexact(truth)), 1e-30))


@pytest.mark.parametrize("body", [log(1 + y**2), exp(-(y**2)) + 1, exp(y) / (1 + y**2), If(y < 0, exp(y), 1)], ids=str)
def test_a_normal_law_against_its_density(body):
    written_out = Integral(body * exp(-(y**2) / 2) / sqrt(2 * pi), (y, -oo, oo))
    assert enclose(Expect(body, y, Normal(0, variance=1)), {}).overlaps(enclose(written_out, {}))


@pytest.mark.parametrize("body", ["(-2)**k/k", "(-2)**k*k**-1"])
def test_a_series_that_converges_but_not_absolutely_is_no_expectation(body):
    with pytest.raises((Undefined, OutOfReach)):
        enclose(read_term(f"Expect({body}, k, Geometric(1/2, start=1))"), {})


def test_several_draws_are_not_taken_for_one():
    with pytest.raises(OutOfReach):
        enclose(read_term(f"Expect(exp(v[1]*length(v)), {BETAS}"), {})


@pytest.mark.parametrize(
    "text",
    [
        "Expect(exp(y**2), y, Normal(0, variance=1))",
        "Expect(y, y, Normal(0, variance=-1))",
        "Expect(y, y, Uniform(2, 1))",
        "Expect(k, k, Binomial(2, 3/2))",
        "Expect(y + 0/y, y, Poisson(1))",
    ],
)
def test_no_value(text):
    with pytest.raises(Undefined):
        enclose(read_term(text), {})
