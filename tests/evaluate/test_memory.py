"""Remembered values against fresh ones: one evaluator meets many cases, and must tell apart all that differ."""

from fractions import Fraction
from itertools import product

import pytest
from brute_force import value_or_none
from flint import fmpq

from pyverify.evaluate import ClosedForm, Undefined, exact_value
from pyverify.evaluate.exact.forms import GENERATORS, from_polynomial, substitute, symbol, total
from pyverify.evaluate.work import at_most
from pyverify.language import *

i, k, n = integers("i k n")
x, y = reals("x y")
z = sequence("z")
endless = Definition("endless", [n], lambda itself: If(Eq(n, 0), 0, itself(n - 1) + 1))
scaled = Definition("scaled", [n, k], x * n + k)


@pytest.mark.parametrize(
    "term",
    [
        (x + (n + k)) / (x + 2 * n),
        Sum(x**i * (n + k), (i, 1, length(z))) + x * z[1],
        Sum(x * z[n + 1], (i, 1, k)),  # the entry may be missing where the sum is empty
        If(n < 2, x * z[n + 1], x + k),
        Sum(x * (n + 1) + Sum(x**n * (n + 1), (n, 0, k)), (i, 0, 1)),  # n is free, and bound further in
        Sum(x * (k + 1), (n, 0, n)),  # n is free in the range alone
        Sum(x * floor(endless(k - 1)), (i, 1, k)),
        x * Indicator(Eq(n, k)) + x**2 * floor((n + 1) / 2),
        scaled(n, k) * scaled(k, n) + Sum(scaled(n, k), (n, 0, k)),  # at its own parameters, free and bound
    ],
    ids=str,
)
@pytest.mark.parametrize("is_symbolic", [True, False])
def test_a_term_has_its_own_value_in_every_case(term, is_symbolic):
    whole = Sum(term, (i, 1, 1)) + 0
    for *values, real in product(range(4), range(3), [(1, 2), (2, 1), (1, 2, 3)], [Fraction(3, 7), 2]):
        case, at = dict(zip((n, k, z), values, strict=True)), {x: real}
        try:
            found = exact_value(whole, case if is_symbolic else case | at)
        except Undefined:
            found = None
        found = value_or_none(found.term(), at) if isinstance(found, ClosedForm) else found
        assert found == value_or_none(term, case | at), case


def test_a_linear_form_is_the_same_however_it_is_reached():
    (s, t), (S, T), third = map(symbol, (0, 24)), (GENERATORS[0], GENERATORS[24]), fmpq(1, 3)
    for a, b, c in product((0, 1, -2, third), repeat=3):
        expected = from_polynomial(a * S + b * T + c)
        assert (a * s + c) + b * t == c - (-b * t - a * s) == expected
        assert total([a * (s + 1), b * (t - 2), c - a + 2 * b]) == expected
        assert substitute(expected, 24, t + third) == from_polynomial(a * S + b * (T + third) + c)
        assert substitute(expected, 0, 2) == from_polynomial(2 * a + b * T + c)


def test_the_terms_of_an_empty_sum_take_no_work():
    term = Sum(x * Sum(i**2, (i, 1, 1000 * n)), (k, 1, 0)) + x
    with at_most(10**6) as budget:
        assert exact_value(term, {x: Fraction(1, 3), n: 1}) == Fraction(1, 3)
    assert budget.left == 10**6
