"""A limit on work stops long loops, and only within its block."""

import pytest

from pyverify.evaluate import OutOfReach, exact_value
from pyverify.evaluate.balls import enclose
from pyverify.evaluate.work import at_most
from pyverify.language.read.reader import read_claim


def term(text):
    return read_claim(f"{text} == 0").claim.sides[0]


@pytest.mark.parametrize(
    "text",
    [
        "Sum(Sum(j*k, (j, 1, k)), (k, 1, 40))",
        "Sum(a[1]*a[2], a in Tuples(4, Range(1, 5)))",
        "Integral(exp(t^3), (t, 0, 1))",
        "stirling2(60, 30)",
    ],
)
def test_a_loop_stops_at_the_limit(text):
    with at_most(200), pytest.raises(OutOfReach):
        enclose(term(text), {})
    assert enclose(term(text), {}) > 0


def test_an_inner_block_spends_from_the_outer_one():
    with at_most(1000) as outer, at_most(10**6) as inner:
        assert exact_value(term("Sum(k^2 + 17, (k, 1, 10))")) == 555
    assert 1000 - outer.left == 10**6 - inner.left > 0
