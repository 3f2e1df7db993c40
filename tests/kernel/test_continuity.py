"""What is asked of a term to be continuous near a point, and of a condition to hold near it."""

import pytest

from pyverify.conditions import Assumptions
from pyverify.kernel.continuity import continuity, persistence
from pyverify.kernel.theorem import Refused
from pyverify.language import *
from pyverify.theories.elementary import frac
from pyverify.theories.hypergeometric import hyp2f1

a, t, x = reals("a t x")
k, n = integers("k n")


def are_met(conditions, given):
    return all(map(Assumptions.of(given).holds, conditions))


@pytest.mark.parametrize(
    ("term", "enough", "too_little"),
    [
        (a**x, [a > 0], [a >= 0, x > 0]),
        (1 + sqrt(x), [x > 0], [x >= 0]),
        (rf(a, x), [a > 0, x > 0], [Eq(a, 0), Eq(x, 1)]),
        (rf(a, x), [a > 1, x > -1], [Eq(a, -1), Eq(x, 0)]),
        (rf(x, a), [x > 0, a > 0], [Eq(x, 0), Eq(a, 1)]),
        (Sum(sqrt(x + k), (k, 0, n)), [x > 0], [x >= 0]),
        (Integral(1 / t, (t, 1, x)), [x > 0], [x >= 0]),
        (uppergamma(a, x), [x > 0], [x >= 0, a > 0]),
    ],
    ids=str,
)
def test_a_value_at_the_point_is_not_enough(term, enough, too_little):
    asked = continuity(term, x)[1:]  # the first is that it has a value
    assert are_met(asked, enough) and not are_met(asked, too_little)


@pytest.mark.parametrize(
    "term",
    [
        1 + floor(x),
        frac(x),
        Sum(x**2 / (1 + x**2) ** k, (k, 0, oo)),
        Sum(1, (k, 0, floor(x))),
        Integral(x / (x**2 + t**2), (t, 0, 1)),
        hyp2f1(x, a, 1, a),
        hyp2f1(a, a, x, a),
    ],
    ids=str,
)
def test_what_may_jump_is_refused(term):
    with pytest.raises(Refused):
        continuity(term, x)


@pytest.mark.parametrize(
    ("condition", "enough", "too_little"),
    [
        (a >= 0, [a >= 0], []),
        (ForAll(x > k, (k, 0, n)), [x > n], [x >= n]),
        (sqrt(x) > a, [x > 0, a < 0], [x >= 0, a < 0]),
        (a < sqrt(x), [x > 0, a < 0], [x >= 0, a < 0]),
        (Ne(a, sqrt(x)), [x > 0, a < 0], [x >= 0, a < 0]),
        (Ne(x, floor(x)), [x > 0, x < 1], [x > 0]),
    ],
    ids=str,
)
def test_a_condition_persists_only_with_room(condition, enough, too_little):
    asked = persistence(condition, x)
    assert are_met(asked, enough) and not are_met(asked, too_little)


@pytest.mark.parametrize(
    "condition",
    [
        ForAll(x < 1 / k, (k, 1, oo)),
        ForAll(k < a, (k, 1, floor(x))),
        Ne(floor(x), a),
        floor(x) < x,
        ~x.in_(Interval(0, 1)),
    ],
    ids=str,
)
def test_what_may_fail_nearby_is_refused(condition):
    with pytest.raises(Refused):
        persistence(condition, x)
