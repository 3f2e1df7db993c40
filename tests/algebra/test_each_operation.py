"""A term's normal form, written back as a term, has the term's value: each operation, on a grid of edges."""

import itertools
from contextlib import suppress
from fractions import Fraction

import pytest
from brute_force import Unsure, inexact, is_true, value_or_none

from pyverify.algebra.normal_form import NormalForm
from pyverify.language import *
from pyverify.language.terms import Number, Op

k, n = integers("k n")
x, y = reals("x y")
HALF, THIRD = Number(Fraction(1, 2)), Number(Fraction(1, 3))
GRID = {n: [-1, 0, 1, 2], k: [-2, 0, 1], x: [-2, Fraction(-1, 2), 0, Fraction(1, 2), 1, 3], y: [Fraction(-3, 2), 0, 2]}

TERMS = [
    *(abs(x), sign(x), Min(x, 1), Max(x, 1), If(x > 0, 2, x), Indicator(x > 0)),
    *(floor(n + HALF), ceiling(n - 5 * THIRD), floor(x + HALF), floor(n / 2), floor(1 / n), floor(n * x / x)),
    *(Mod(3 * n + 5, 3), Mod(n + 1, 2), Mod(2 * n + 1, -2), Mod(2 * n, 4), Mod(n + 3, k), Mod(n + HALF, THIRD)),
    sum(Op(name, x - x) * 2**place for place, name in enumerate(["sin", "cos", "tan", "cosh", "erf", "abs"])),
    *(sin(x), zeta(x - x), digamma(x + 2), harmonic(x) + harmonic(x - 2) * harmonic(x + 3)),
    harmonic(0) + harmonic(4) + harmonic(HALF) * harmonic(5 * HALF),
    gamma(1) + gamma(4) + gamma(5 * HALF) + gamma(-3 * HALF) + gamma(THIRD) * gamma(7 * THIRD),
    *(gamma(x) + gamma(x + 2) + gamma(x - 1) + gamma(x + HALF), beta(x, 3), factorial(n) * gamma(2 - n)),
    *(
        gamma(x) * gamma(2 * x),
        gamma(x) * gamma(3 * x + 1),
        gamma(x + n) * gamma(-x - n),
        gamma(n + HALF) * gamma(-n - HALF),
    ),
    *(rf(x, n), rf(k, n), rf(x, -2), rf(x, 3), rf(x, n + HALF), rf(k, x), rf(-1, n), rf(0, n), rf(HALF, n), ff(x, n)),
    *(binomial(n, k), binomial(x, n), binomial(n, n), binomial(n, x), rf(sqrt(x), n)),
    *(x**n, k ** (n + 1), (-2 * x) ** n, (1 / x) ** n, (x * x) ** HALF, x ** (2 * THIRD), x**y, (x - x) ** n),
    *((-1) ** (3 * n + k * n + 1), (-1) ** (2 * n * n + k), (12 * THIRD**2) ** (x / 6 + HALF), (-2) ** x, sqrt(x * k)),
    *(exp(x / 12 + 1 / x), exp(x) ** y, log(4 * x * x / 3), log(x * y), log(sqrt(pi) * exp(x)), exp(n * log(x) / 4)),
    *(1 / sqrt(x) ** 3, (1 + sqrt(x)) ** 3 / (2 + sqrt(x)), x ** (5 * THIRD) / x**THIRD, -(x**2) / 3 - 1 / (2 - n)),
    *(rf(x, 3 * HALF), gamma(1 / x), 2 ** (1 / x), (x * x) ** y, (k * k) ** n, exp(7 * x / 8), exp(x / 35), exp(x**3)),
    *(1 - x / 2, -x / 2, Mod(2 * n + HALF, 1), Mod(n + THIRD, 2 * THIRD), sqrt((x - HALF) ** 2)),
    sum(sin(x + place) for place in range(18)) * (x - x + 2) + 0 * x,  # more atoms than fit the first context
]


@pytest.mark.parametrize("term", TERMS, ids=str)
def test_the_form_has_the_value_of_the_term(term):
    variables = sorted(term.free, key=str)
    grid = (dict(zip(variables, values, strict=True)) for values in itertools.product(*map(GRID.get, variables)))
    points, compared = [point for point in grid if value_or_none(term, point) is not None], 0
    # The hypotheses say that the point is one of a few, so they settle some signs and leave others open.
    windows = [points[start : start + size] for size in (1, 3) for start in range(len(points))]
    for known in filter(None, [*windows, points, [point for point in points if all(point.values())]]):
        form = NormalForm(lambda formula, known=known: all(is_true(formula, point) for point in known))
        form.vanishes(term)
        written = form.term(form.of(term))
        for point in known:
            with suppress(Unsure):
                if (found := value_or_none(written, point)) is not None:
                    assert abs(inexact(found) - inexact(value_or_none(term, point))) < 1e-40, (written, point)
                    compared += 1
    assert compared >= len(points) / 2 and compared
