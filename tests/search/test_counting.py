"""Sums of recursive definitions, sums against sums, and hypergeometric functions: each beside a false twin."""

import pytest

from pyverify import InputError
from pyverify.evaluate import exact_value
from pyverify.kernel.theorem import Refused
from pyverify.language import *
from pyverify.language.read.reader import read_claim, read_term
from pyverify.search.scripts import prove_claim

slow = pytest.mark.thorough

# A claim, its hypotheses, and a change of its text that makes it false.
CLAIMS = [
    ("Sum(stirling2(n, k)*ff(x, k), (k, 0, n)) == x^n", "n >= 0", "ff", "rf"),
    ("stirling2(n, n - 1) == binomial(n, 2)", "n >= 1", "(n, 2)", "(n + 1, 2)"),
    ("stirling2(n + 1, m + 1) == Sum(binomial(n, k)*stirling2(k, m), (k, 0, n))", "n >= 0, m >= 0", "(k, 0", "(k, 1"),
    ("Sum(Sum(binomial(n, j), (j, 0, k)), (k, 0, n)) == (n + 2)*2^(n - 1)", "n >= 0", "n + 2", "n + 3"),
    ("bell(6) == 203", "", "203", "202"),
    ("hyper([a, b], [c], x) == (1 - x)^(c - a - b)*hyper([c - a, c - b], [c], x)", "c > 0, x < 1", "a - b", "a"),
    ("hyper([1, 2], [3], x) == -2*(x + log(1 - x))/x^2", "x < 0", "[3]", "[4]"),
    *(
        pytest.param(*each, marks=slow)
        for each in [
            ("Sum(stirling1(n, k)*stirling2(k, m), (k, 0, n)) == lah(n, m)", "n >= 0, m >= 0", "ling1", "ling2"),
            ("Sum(k*stirling1(n, k), (k, 0, n)) == n!*harmonic(n)", "n >= 0", "(k*", "(k^2*"),
            ("stirling2(m + n + 1, m) == Sum(k*stirling2(n + k, k), (k, 0, m))", "n >= 0, m >= 0", "(k*", "(m*"),
            ("k!*stirling2(n, k) == Sum((-1)^j*binomial(k, j)*(k - j)^n, (j, 0, k))", "n >= 0, k >= 0", "k!*", ""),
            ("bell(n) == Sum(binomial(n - 1, k)*bell(k), (k, 0, n - 1))", "n >= 1", "l(n - 1, k", "l(n, k"),
            ("Sum(k^n*2^k/k!, (k, 0, oo)) == exp(2)*Sum(stirling2(n, j)*2^j, (j, 0, n))", "n >= 0", "(k, 0", "(k, 1"),
            ("stirling2(n, k) <= stirling1(n, k)", "n >= 0, k >= 0", "<=", "<"),
            ("bell(n) >= 2^(n - 1)", "n >= 1", ">=", ">"),
            ("Product(a^k, (k, 1, n)) == a^(n*(n + 1)/2)", "n >= 0", "n + 1", "n - 1"),
            ("x*hyper([1/2, 1/2], [3/2], x^2) == asin(x)", "-1 < x < 1", "x^2", "-x^2"),
            ("hyper([-n, b], [c], 1) == rf(c - b, n)/rf(c, n)", "n in Range(0, oo), c > 0", "c - b", "c + b"),
            ("Sum(n^2/binomial(2*n, n), (n, 1, oo)) == 4/3 + 10*pi/(27*sqrt(3))", "", "10", "11"),
        ]
    ),
]


@pytest.mark.parametrize(("text", "given", "old", "new"), CLAIMS)
def test_it_is_proved_and_its_twin_is_not(text, given, old, new):
    claim, twin = (read_claim(each, given or ()).claim for each in (text, text.replace(old, new)))
    assert prove_claim(claim).establishes(claim)
    with pytest.raises(Refused):
        prove_claim(twin)


def test_a_triangle_of_the_users_own():
    (n, k), (d, x) = integers("n k"), reals("d x")
    weights = Definition(
        "W",
        [n, k],
        lambda W: If((n <= 0) | (k <= 0), Indicator(Eq(n, k)), W(n - 1, k - 1) + (n - 1 - k * d) * W(n - 1, k)),
    )
    claim = Claim(Eq(Sum(weights(n, k) * d**k * rf(x, k), (k, 0, n)), rf(x * d, n)), (n >= 0, d > 0))
    assert prove_claim(claim).establishes(claim)


def test_a_large_bell_number_is_exact():
    assert exact_value(bell(1009)) % 1009 == 2  # Touchard's congruence


def test_lists_of_parameters_are_read_from_text_and_sympy():
    import sympy

    from pyverify.language.stock import from_sympy

    a, x = reals("a x")
    stock = sympy.hyper([sympy.Symbol("a")], [3], sympy.Symbol("x"))
    assert read_term("hyper([a], [3], x)") is from_sympy(stock) is hyper([a], [3], x)


@pytest.mark.parametrize(
    "text", ["hyper(1, 2, x)", "hyper([1, 2, 3], [4], x)", "hyper([1], [2], [x, y])", "hyper([1, [2], x)"]
)
def test_other_lists_are_refused(text):
    with pytest.raises(InputError):
        read_term(text)
