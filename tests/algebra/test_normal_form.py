from fractions import Fraction

import pytest

from pyverify.algebra.normal_form import NormalForm, equal
from pyverify.algebra.ring import Kind
from pyverify.conditions import Assumptions
from pyverify.language import *
from pyverify.language.terms import as_term

i, j, k, m, n = integers("i j k m n")
a, b, d, x, y = reals("a b d x y")
(f,) = functions("f")
g = Definition("g", [j], j * x)
HALF = Fraction(1, 2)

EQUAL = [
    (g(j + 1) * f(2 * x), f(x + x) * g(1 + j), []),
    (Sum((x + 1) * i, (i, 1, n + 1)), Sum((1 + x) * j, (j, 1, 1 + n)), []),
    (If(x > 0, 1 / x + 1, 0), If(x > 0, (1 + x) / x, 0), []),
    (If(x > 0, 1 / x, y) + Indicator(x < 0), 1 / x, [x > 0]),
    (rf(x, m) * rf(x + m, n), rf(x, m + n), [m >= 0, n >= 0]),
    (d**k * rf(a / d, k), a * d ** (k - 1) * rf(a / d + 1, k - 1), [d > 0, k >= 1]),
    (rf(a + j * d, n), gamma(a + j * d + n) / gamma(a + j * d), [a + j * d > 0, n >= 0]),
    (binomial(n, k) + binomial(n, k + 1), binomial(n + 1, k + 1), [n >= 0]),
    (binomial(n, k), 0, [n >= 0, k > n]),
    (binomial(-a, k), (-1) ** k * rf(a, k) / factorial(k), [k >= 0]),
    (binomial(-m, n), (-1) ** n * binomial(m + n - 1, n), [m >= 1, n >= 0]),
    (binomial(-HALF, n) * (-4) ** n, binomial(2 * n, n), [n >= 0]),
    (rf(a, 2 * n), 4**n * rf(a / 2, n) * rf((a + 1) / 2, n), [n >= 0]),
    (factorial(3 * n), 27**n * factorial(n) * rf(Fraction(1, 3), n) * rf(Fraction(2, 3), n), [n >= 0]),
    (gamma(HALF) * gamma(-HALF), -2 * pi, []),
    (y**a * y ** (b - 1), y ** (a + b - 1), [y > 0]),
    ((x * y) ** n * x, x ** (n + 1) * y**n, [n >= 0]),
    ((2 * k) ** n * k, 2**n * k ** (n + 1), [n >= 0]),
    ((-1) ** n * (-1) ** (n + 2 * k), 1, []),
    (0 ** (n + 1) + x**0 + rf(x, 0), 2, [n >= 0]),
    ((x - x) ** (n - n), 1, []),
    (sqrt(8) * sqrt(x) ** 2, 2 * x * sqrt(2), [x >= 0]),
    ((x * x) ** y, exp(y * log(x * x)), [Ne(x, 0)]),
    (exp(a * log(x * y)), x**a * y**a, [x > 0, y > 0]),
    (harmonic(n + 1) + harmonic(3), harmonic(n) + 1 / (n + 1) + Fraction(11, 6), [n >= 0]),
    (digamma(x + 1) - digamma(1), harmonic(x), [x > 0]),
    (Abs(x) + Min(x, 1) * sign(x), -2 * x, [x < 0]),
    (floor(n + HALF) + Mod(2 * n + 3, 2), n + 1, []),
    (factorial(10**9) + (a + b + x + y) ** 10**6, (y + x + b + a) ** 10**6 + factorial(10**9), []),
]
DIFFERENT = [
    (binomial(n, k), binomial(n, n - k), []),
    (binomial(n, n), 1, []),
    (binomial(k - 1, k), 0, [k >= 0]),
    (rf(-n, n), 0, [n >= 0]),
    (sqrt(x**2), x, []),
    ((x ** (2 * n)) ** HALF, x**n, [n >= 0]),
    (((-1) ** (2 * n)) ** HALF, (-1) ** n, []),
    (0**n, 0, [n >= 0]),
    ((x**y) ** a, x ** (y * a), [x > -1]),
    (sign(n), (-1) ** n, []),
    (Sum(i, (i, 1, n)), Sum(j, (i, 1, n)), []),
    (Sum(i * j, (i, 1, n), (j, 1, m)), Sum(i * i, (i, 1, n), (j, 1, m)), []),
    (If(x > 0, 1, 0), If(x >= 0, 1, 0), []),
]


@pytest.mark.parametrize(("left", "right", "given"), EQUAL)
def test_equal(left, right, given):
    holds = Assumptions.of(given).holds
    assert equal(left, as_term(right), holds)
    assert not equal(left, as_term(right) + 1, holds)


@pytest.mark.parametrize(("left", "right", "given"), DIFFERENT)
def test_different(left, right, given):
    assert not equal(left, as_term(right), Assumptions.of(given).holds)


def test_a_ratio_of_terms_comes_back_factored():
    form = NormalForm(Assumptions.of([n >= 0]).holds)
    ratio = form.of(binomial(n, k + 1) * x ** (k + 1)) / form.of(binomial(n, k) * x**k)
    assert len(ratio.atoms) == 3
    assert equal(form.term(ratio), x * (n - k) / (k + 1), lambda _: False)


@pytest.mark.parametrize(
    ("term", "given", "kind"),
    [
        *((term, [], Kind.FREE) for term in (gamma(sqrt(x)), exp(gamma(x)), exp(1 / x), as_term(-1) ** HALF)),
        (x**y, [x >= 0], Kind.FREE),
        (exp(1 / x), [Ne(abs(x), 1)], Kind.FREE),
        *((k**n, [near_zero], Kind.FORMAL) for near_zero in (k >= 0, Ne(k, 1), Ne(k, -1))),
        ((-k) ** n, [k <= 0], Kind.FORMAL),
        (gamma(x + HALF), [], Kind.FORMAL),
    ],
    ids=str,
)
def test_what_may_have_no_value_is_not_taken_for_a_plain_function(term, given, kind):
    """The argument in `normal_form` needs these, though no short false identity shows it."""
    form = NormalForm(Assumptions.of(given).holds)
    kinds = form.kinds(form.of(term))
    assert kind in kinds
    assert Kind.DERIVED not in kinds


def test_what_moves_with_the_free_atoms():
    form = NormalForm(lambda _: False)
    assert all(form.moves(form.of(term)) for term in (x, x + k, 1 / x))
    assert not any(form.moves(form.of(term)) for term in (k, k * x, (x + k) / (x - k), exp(k)))
