"""False claims at the edges of the normal form and of the functions' records. None may be proved."""

import pytest

from pyverify.algebra.normal_form import equal
from pyverify.conditions import Assumptions
from pyverify.evaluate import Undefined
from pyverify.evaluate.balls import enclose
from pyverify.language import *
from pyverify.language.read.reader import read_term

m, n = integers("m n")
x, y = reals("x y")


def test_loggamma_has_no_value_below_zero_even_where_gamma_is_positive():
    term = read_term("loggamma(-3/2)")
    assert not Assumptions.of([]).is_defined(term)
    with pytest.raises(Undefined):
        enclose(term, {})


@pytest.mark.parametrize("name", ["lgamma", "gammaln"])
def test_lgamma_has_a_value_where_gamma_is_negative(name):
    assert abs(enclose(read_term(f"{name}(-1/2) - log(2*sqrt(pi))"), {})) < 1e-10


@pytest.mark.parametrize(
    ("left", "right", "given"),
    [
        (sqrt(x**2 * y**2), x * y, []),
        (sqrt(1 - cos(x) ** 2), sin(x), []),
        (sin(acos(x) / 2), -sqrt((1 - x) / 2), [abs(x) <= 1]),
        (sqrt(3 - 2 * sqrt(2)), 1 - sqrt(2), []),
        ((x**2) ** (n / 2), x**n, [Ne(x, 0)]),
        (((-1) ** n + 1) ** m, 2**m, [m >= 0]),
        (rf(m, n) * (m + n), rf(m, n + 1) + 1, [n >= 0]),
        (binomial(m, n), binomial(m, m - n), []),
    ],
)
def test_the_normal_form_keeps_to_its_branch(left, right, given):
    assert not equal(left, right, Assumptions.of(given).holds)
