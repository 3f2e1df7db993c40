"""The short cut by which a polynomial has a value, whatever the hypotheses."""

from fractions import Fraction

import pytest

from pyverify.conditions import Assumptions
from pyverify.conditions.domains import is_polynomial
from pyverify.language import *
from pyverify.language.terms import ZERO

(x, y), (n,), z = reals("x y"), integers("n"), sequence("z")


@pytest.mark.parametrize("term", [x, -x * y + 2, (x - n) ** 3 / 4, x**0, x**2 < y, Eq(x / Fraction(1, 2), n)], ids=str)
def test_a_polynomial_has_a_value(term):
    assert is_polynomial(term)


@pytest.mark.parametrize(
    "term",
    [x / 0, x / y, x**-1, ZERO**-1, x**n, x ** Fraction(1, 2), (1 / x) ** 2, (1 / x) ** 0, 1 / x / 2, log(x), z[n]],
    ids=str,
)
def test_what_may_have_no_value_is_no_polynomial_nor_part_of_one(term):
    for whole in (term, -term, 0 * term, y + term, term < 1):
        assert not is_polynomial(whole)
        assert not Assumptions.of([]).is_defined(whole)
