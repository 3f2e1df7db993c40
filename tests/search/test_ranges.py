"""Sums over the entries of a sequence, which have no closed form and must be rearranged."""

import pytest

from pyverify.kernel.theorem import Refused
from pyverify.language import *
from pyverify.search.scripts import prove_claim

i, j, m, n = integers("i j m n")
(x,) = reals("x")
a, b = sequence("a", real=True), sequence("b", real=True)
GIVEN = (x > 0, a.in_(Tuples(n, Interval(0, oo))), b.in_(Tuples(m, Interval(0, oo))))
rows, columns = (i, 1, n), (j, 1, m)


@pytest.mark.parametrize(
    ("left", "right", "wrong"),
    [
        (Sum(a[i] ** b[j], rows, columns), Sum(a[i] ** b[j], columns, rows), Sum(b[j] ** a[i], columns, rows)),
        (Sum(a[i] * (x * a[i] - 1), rows), x * Sum(a[i] ** 2, rows) - Sum(a[i], rows), x * Sum(a[i] ** 2, rows) - n),
        (Sum(a[i] * n / (x * a[i]), rows), n * n / x, n / x),
    ],
    ids=["exchange", "multiply-out", "cancel"],
)
def test_only_the_right_rearrangement_is_proved(left, right, wrong):
    claim = Claim(Eq(left, right), GIVEN)
    assert prove_claim(claim).establishes(claim)
    with pytest.raises(Refused):
        prove_claim(Claim(Eq(left, wrong), GIVEN))
