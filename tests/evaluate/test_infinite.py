"""Series, integrals and limits: their values, and where they have none."""

from fractions import Fraction as F

import pytest

from pyverify.evaluate import OutOfReach, Undefined, exact_value
from pyverify.evaluate.exact.regions import POSITIVE, ZERO, Region
from pyverify.language import *

i, j, m = integers("i j m")
p, q, y = reals("p q y")
b, v = sequence("b"), sequence("v", real=True)


def series(term, start=1):
    return Sum(term, (j, start, oo))


@pytest.mark.parametrize(
    ("term", "value"),
    [
        (series(1 / (j * (j + 2))), F(3, 4)),
        (series(j**2 / 2**j), 6),
        (series((-1) ** j / 2**j, 0), F(2, 3)),
        (series(j / factorial(j + 1)), 1),
        (series(1 / ((2 * j - 7) * (2 * j - 5))), F(-1, 10)),
        (series(binomial(5, j) * 3**j, 0), 1024),
        (series(If(j < 4, j, 0)), 6),
        (series((-1) ** j * (2 * j + 1) / (j * (j + 1))), -1),
        (series(rf(p, j) / rf(p + q, j)), p / (q - 1)),
        (series(rf(F(10, 9), j) / rf(F(20, 9), j)), 10),
        (series(Sum(i, (i, 1, j)) / 2**j), 4),
        (Sum(2**j, (j, -oo, 0)), 2),
        (Sum(1 / 2**j, Where((j, 1, oo), j > 2)), F(1, 4)),
        (Sum(b[1] / 2 ** (b[1] + b[2]), b.in_(Tuples(2, Naturals))), 2),
        (Integral(y**p * (1 - y) ** q * (1 + y), (y, 0, 1)), beta(p + 1, q + 1) + beta(p + 2, q + 1)),
        (Integral(y ** F(1, 4) * sqrt(1 - y), (y, 0, 1)), beta(F(5, 4), F(3, 2))),
        (Integral(y**2, (y, 3, -1)), F(-28, 3)),
        (Integral(y**p * exp(-3 * y), (y, 0, oo)), gamma(p + 1) / 3 ** (p + 1)),
        (Integral((v[1] + v[2]) ** 2, v.in_(Tuples(2, Interval(0, 1)))), F(7, 6)),
        (Expect(series(y**j), y, Beta(p, q)), p / (q - 1)),
        (series(Expect(y**j, y, Beta(p, q))), p / (q - 1)),
        (Expect(v[1] * v[2], v, Independent(Beta(i, 1), i, 2)), F(1, 3)),
        (Limit(gamma(m + p) / (gamma(m) * m**p), m), 1),
        (Limit(Sum(i**2, (i, 1, m)) / m**3, m), F(1, 3)),
        (Limit(Sum(p / (p + i), (i, 0, m - 1)) / log(m), m, 2), p),
        (Limit(Product((i + 1) / (i + 2), (i, 1, m)) * m, m), 2),
        (Limit(m**5 / 2**m, m), 0),
        (Sum(Indicator(b[1] + b[2] + b[3] <= 7), b.in_(Tuples(3, Naturals))), 35),
        (Limit(m * Expect(Product(v[i], (i, 1, m)), v, Independent(Beta(i, 1), i, m)), m), 1),
    ],
    ids=str,
)
def test_values(term, value):
    assert exact_value(term - value) == 0


@pytest.mark.parametrize(
    "term",
    [
        series(2**j),
        series(1 / j),
        series((-1) ** j),
        series(1 / ((j - 40) * (j - 41))),
        series(rf(F(1, 2), j) / rf(F(3, 2), j)),
        series(gamma(j - 3) / gamma(j)),
        Sum((-1) ** b[1] * (2 * b[1] + 1) / (b[1] * (b[1] + 1)), b.in_(Tuples(1, Naturals))),
        Integral(1 / y, (y, 0, 1)),
        Integral(y, (y, 0, oo)),
        Expect(1 / (1 - y), y, Beta(2, 1)),
        Integral((v[1] - F(1, 2)) / v[2], v.in_(Tuples(2, Interval(0, 1)))),
        Limit(m, m),
    ],
    ids=str,
)
def test_no_value(term):
    with pytest.raises((Undefined, OutOfReach) if v in {*term.walk()} else Undefined):
        exact_value(term)


@pytest.mark.parametrize(
    "term",
    [
        series(1 / j**2),
        series(log(j + 1) - log(j)),
        series(1 / sqrt(j) - 1 / sqrt(j + 1)),
        Integral(1 / (y - F(1, 2)) ** 2, (y, 0, 1)),
        Integral((sqrt(y) - 1) / (1 - y), (y, 0, 1)),
        Limit((-1) ** m, m),
        Sum(Indicator(b[1] <= b[2]), b.in_(Tuples(2, Naturals))),
        Limit((1 + 1 / m) ** m, m),
        Limit(sqrt(m + 1) - sqrt(m), m),
    ],
    ids=str,
)
def test_no_guess_beyond_its_reach(term):
    with pytest.raises(OutOfReach):
        exact_value(term)


@pytest.mark.parametrize(
    "term", [1 / (p * (j - 3) * (j - 4)), 1 / (p * (j - 3) ** 2) - 1 / (p * (j - 2) ** 2)], ids=str
)
def test_a_symbolic_factor_does_not_hide_a_pole_in_a_series_that_telescopes(term):
    with pytest.raises(Undefined):
        exact_value(series(term))


def test_the_end_of_a_range_needs_a_value_and_may_be_given_as_a_fraction():
    assert exact_value(Product(p + j, (j, 1, m)), {p: 1, m: F(3)}) == 24
    with pytest.raises(OutOfReach, match="needs a value"):
        exact_value(Sum(j, (j, 1, m)))


def test_a_ratio_that_is_one_in_disguise_is_not_taken_for_divergence():
    whole = Region.whole(frozenset([p]))
    (itself,), (root,) = whole.value(p).factors, (whole.value(p) ** 2 - 2).factors
    with pytest.raises(OutOfReach):  # the sum is 1
        exact_value(series((p**2 / 2) ** j / (j * (j + 1))), region=whole.where(itself, POSITIVE).where(root, ZERO))


def test_a_multiple_series_with_too_many_terms_is_not_cut_short(monkeypatch):
    triangle = Sum(Indicator(b[1] + b[2] <= m), b.in_(Tuples(2, Naturals)))
    monkeypatch.setattr("pyverify.evaluate.exact.series._LARGEST_SUPPORT", 6)
    assert exact_value(triangle, {m: 4}) == 6
    with pytest.raises(OutOfReach):
        exact_value(triangle, {m: 5})
