import pytest

from pyverify.conditions.wholes import floor_facts
from pyverify.language import Eq, floor, integers, reals

(m, n), (x,) = integers("m n"), reals("x")


@pytest.mark.parametrize(
    "term", [n * (n + 1) / 2, (n**3 - n) / 6, m * n * (m + n) / 2, ((n - m) ** 2 + n - m) / 2], ids=str
)
def test_a_polynomial_that_is_always_whole_is_its_own_floor(term):
    assert floor_facts([floor(term) > 0]) == [Eq(floor(term), term)]


@pytest.mark.parametrize(
    "term",
    [n / 2, n * (n - 1) / 4, n * (n - 1) * (n - 2) / 12, m * n / 2, x * (x + 1) / 2, n / n, n / 0 * 0, 2**n / 1, n**-1],
    ids=str,
)
def test_no_other_term_is(term):
    assert floor_facts([floor(term) > 0]) == []
