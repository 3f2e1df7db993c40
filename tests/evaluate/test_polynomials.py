"""A term read as a rational function, and the poles and kinks that are looked for in it."""

from fractions import Fraction

import pytest
from brute_force import value
from flint import fmpq

from pyverify.evaluate.critical import Special, critical_parts
from pyverify.evaluate.polynomials import as_ratio
from pyverify.language import *

x, y = reals("x y")
half = Definition("half", [y], y / 2)


def rational(term, point):
    return fmpq(*Fraction(value(term, point)).as_integer_ratio())


def ratio(term):
    return as_ratio(term, x, lambda constant: rational(constant, {}))


@pytest.mark.parametrize(
    "term", [-x, 1 / x - 3 / (x + 1), (x / (x + 1)) * (2 / x), x / (2 / (x - 1)), (x + 1) ** -1, x**3, half(x)], ids=str
)
def test_a_ratio_has_the_values_of_its_term(term):
    found = ratio(term)
    assert all(found.top(at) / found.bottom(at) == rational(term, {x: at}) for at in (2, 5))


@pytest.mark.parametrize("term", [x ** Fraction(1, 2), x ** Fraction(2, 3), 2**x, x**x, x / (x - x), sin(x)], ids=str)
def test_what_is_no_ratio(term):
    assert ratio(term) is None


@pytest.mark.parametrize(
    ("term", "points"),
    [
        (1 / (2 * x - 6), {3}),
        ((x**2 - 4) ** -1, {-2, 2}),
        ((x - 1) ** Fraction(1, 2), {1}),
        (Abs(x - 1) < 2, {-1, 3}),
        (gamma(x + 4), {-4}),
        ((x - 1) ** 2, set()),
    ],
    ids=str,
)
def test_where_a_term_may_change_its_behaviour(term, points):
    ratios = [ratio(part) for part, special in critical_parts(term) if special is not Special.WHOLE]
    assert {root for found in ratios if found for root in found.roots()} == set(map(fmpq, points))
