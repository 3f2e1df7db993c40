"""The exact evaluator against brute force: each operation on a grid of edges, at numbers and with x left symbolic."""

import itertools
from contextlib import suppress
from fractions import Fraction

import pytest
from brute_force import inexact, value_or_none

from pyverify.evaluate import OutOfReach, Undefined, exact_value
from pyverify.evaluate.exact.regions import Region
from pyverify.language import *
from pyverify.language.sorts import NUMBERS, SIGNATURES
from pyverify.language.terms import Op

i, n = integers("i n")
x, y = reals("x y")
z = sequence("z")
HALF = Fraction(1, 2)
GRID = [-3, Fraction(-3, 2), -1, 0, Fraction(1, 3), HALF, 1, 2, Fraction(5, 2)]
OPERATIONS = [
    Op(name, *(x, y)[: len(takes)])
    for name, (takes, gives) in SIGNATURES.items()
    if gives in NUMBERS and set(takes) == {NUMBERS} and len(takes) <= 2
]


def assert_agrees(found, term, point):
    number = found if isinstance(found, Fraction) else value_or_none(found.term(), point)
    assert abs(inexact(number) - inexact(value_or_none(term, point))) < 1e-40, (found, point)


@pytest.mark.parametrize("term", OPERATIONS, ids=str)
def test_each_operation_at_numbers(term):
    for values in itertools.product(GRID, repeat=len(term.parts)):
        point = dict(zip(term.parts, values, strict=True))
        if value_or_none(term, point) is None:
            with pytest.raises(Undefined):
                exact_value(term, point)
        else:
            assert_agrees(exact_value(term, point), term, point)


@pytest.mark.parametrize(
    "term",
    [
        *(harmonic(x + n), digamma(x + n), gamma(x + n), rf(x, n), rf(n + 3, x), binomial(x, n), beta(x, n + 3)),
        *((x**HALF) ** n, (2**x) ** x, (4 * x) ** (n + HALF), exp(x + n) * exp(x / 2), log(x**n * exp(x / 2))),
        *(Sum(1 / (x + i), (i, -1, n)), Product(x + i, (i, -1, n))),
    ],
    ids=str,
)
def test_closed_forms_at_numbers(term):
    for size in (-2, 0, 1, 2):
        assert_agrees(exact_value(term, {n: size}), term, {n: size, x: Fraction(7, 3)})


def test_a_sum_of_partial_fractions_up_to_a_symbolic_end():
    partial = Sum(1 / (i * (i + 2)), (i, 1, n))  # 3/4 − 1/n + 3/(2n²) − ...
    assert exact_value(Limit(partial, n)) == Fraction(3, 4)
    assert exact_value(Limit(n**2 * (partial - Fraction(3, 4) + 1 / n), n)) == Fraction(3, 2)


def test_an_empty_interval_has_no_area():
    assert exact_value(Integral(x + y, (y, n, 1)), {n: 1}) == 0


def test_a_window_that_moves_with_an_index():
    assert exact_value(Limit(Sum(i, (i, n, n + 2)) - 3 * n, n)) == 3


def test_a_binomial_below_its_range_at_every_index():
    assert exact_value(Sum(binomial(HALF, -n) / 2**n, (n, 1, oo))) == 0


def test_a_condition_on_all_whole_numbers_is_tried_at_the_first_ones():
    assert exact_value(ForAll(n > 3, (n, 1, oo))) is False
    assert exact_value(ForAll(Defined(1 / (2 * n - 3)), (n, 1, oo))) is True


@pytest.mark.parametrize(
    "series",
    [
        Sum(x / (x + 1) * (n + 1) / n, (n, 1, oo)),  # has a value at x = 0
        Sum(1 / (z[1] * 2 ** z[2]) - 1 / ((z[1] + 1) * 2 ** z[2]), z.in_(Tuples(2, Naturals))),  # is 1
        Sum(2 ** z[1] / 3 ** z[2] * (x - 1), z.in_(Tuples(2, Naturals))),  # has a value at x = 1
    ],
    ids=str,
)
def test_a_series_that_may_converge_is_not_called_divergent(series):
    with suppress(OutOfReach):
        exact_value(series, region=Region.whole(frozenset({x})))
