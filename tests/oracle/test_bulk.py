from fractions import Fraction

import pytest

from pyverify.evaluate import OutOfReach, exact_value
from pyverify.evaluate.exact.rationals import as_fraction
from pyverify.evaluate.walk import Evaluator
from pyverify.language import *
from pyverify.oracle.bulk import Bulk
from pyverify.oracle.triangles import triangle_row

i, k, n = integers("i k n")
(x,) = reals("x")
z = sequence("z")
POINT = {x: Fraction(-2, 7), z: (3, 1, 3, 2) * 20}


def triangle(step):
    return Definition("T", [n, k], lambda T: If((n <= 0) | (k <= 0), Indicator(Eq(n, k)), step(T)))


@pytest.mark.parametrize(
    "definition",
    [stirling1, stirling2, triangle(lambda T: (n * n - k * x) * T(n - 1, k) - (x / 3 + k) * T(n - 1, k - 1))],
)
def test_a_row_agrees_with_the_recursion(definition):
    evaluator = Evaluator(Bulk())
    row = triangle_row(definition, 7, evaluator, evaluator.scope(POINT))
    assert list(map(as_fraction, row)) == [exact_value(definition(7, column), POINT) for column in range(8)]


@pytest.mark.parametrize(
    "step", [lambda T: T(n - 1, k) + 1, lambda T: T(n - 1, k) * T(n - 1, k - 1), lambda T: T(n - 2, k)]
)
def test_any_other_recursion_is_out_of_reach(step):
    with pytest.raises(OutOfReach):
        triangle_row(triangle(step), 3, Evaluator(Bulk()), {})


@pytest.mark.parametrize(
    "term",
    [
        Product(rf(x, z[i]), (i, 1, length(z))),
        Product(z[i] + i, (i, 1, length(z))),
        Sum(Product(x + i * k, (i, 1, k)) + Product(x + i, (i, 2, Abs(k - 3))), (k, 0, 9)),
        rf(x, 200) / Product(x + i, (i, 1, 150)),
        Product(3 - x * i, (i, 2, 60)) * Product(x + i * i, (i, 1, 60)) * Product(x + 0 * i, (i, 1, 60)),
    ],
)
def test_shortcuts_change_no_value(term):
    evaluator = Evaluator(Bulk())
    assert as_fraction(evaluator.value(term, evaluator.scope(POINT))) == exact_value(term, POINT)
