"""What is decided for all real parameters at once must be so at each point, by brute force."""

from fractions import Fraction
from itertools import product

import pytest
from brute_force import is_true, value_or_none

from pyverify.evaluate import OutOfReach, Undefined
from pyverify.evaluate.exact.regions import Region
from pyverify.evaluate.exact.splitting import Hypotheses, is_empty, pieces
from pyverify.language import *

(i, n), (x, y), z = integers("i n"), reals("x y"), sequence("z")
GRID = [-2, -1, Fraction(-1, 2), 0, Fraction(1, 2), 1, 3]
POINTS = [{x: first, y: second} for first, second in product(GRID, repeat=2)]
PLANE = Region.whole(frozenset({x, y}))


def holds(region, point):
    return all(is_true(condition, point) for condition in region.conditions)


@pytest.mark.parametrize("thrifty", [False, True])
@pytest.mark.parametrize(
    "condition",
    [
        x * y > 0,
        (x - 1) ** 2 * (y + 1) <= 0,
        -((x - y) ** 3) >= 0,
        1 / (x - y) < 1,
        Eq(x, 2 * y - 1) & (x * y > 0),
        (x < 1) & Eq(x + y, 1) & Eq(x, y) & (y > 0),
        (x >= 0) & (y <= -x) & (x * y < y**2),
        (x**2 < 1) & (y > x) & (y > -1),
        (x > 0) & (y > x) & (x**2 + x < y**2),
        Eq(abs(x) + abs(y), abs(x + y)),
        Max(x, y) * Min(x, y) > sign(x),
        (x > 0) & (x**y > 0),
        (x > -1) & Ne(x, 0) & (gamma(x) > 0),
        (x > 1) & (log(x) > 0),
        (y >= 0) & (y < 2) & Eq(floor(y), 1),
    ],
    ids=str,
)
def test_each_point_lies_in_one_piece_and_shares_its_outcome(condition, thrifty):
    found = list(pieces(PLANE, condition, {}, thrifty=thrifty))
    for point in POINTS:
        ((region, outcome),) = (piece for piece in found if holds(piece[0], point))
        assert (None if isinstance(outcome, Undefined) else outcome) is value_or_none(condition, point), point
        assert not is_empty(region)


@pytest.mark.parametrize(
    "given",
    [
        [x > n, y < length(z)],
        [ForAll(x + i * y > z[i], (i, 1, length(z)))],
        [1 / (x - n) > 0, Ne(n, 1) | (y > 0)],
        [x * z[n] < 1],
    ],
    ids=str,
)
def test_the_regions_of_a_case_are_where_its_hypotheses_are_met(given):
    hypotheses = Hypotheses(given, [x, y, n, z])
    for size, row in product((0, 1, 2), [(), (1,), (-1,), (1, -2)]):
        regions = hypotheses.regions(case := {n: size, z: row})
        for point in POINTS:
            is_met = all(is_true(condition, point | case) for condition in given)
            assert sum(holds(region, point) for region in regions) == is_met, (case, point)


def test_a_hypothesis_that_is_out_of_reach_is_not_taken_for_false():
    with pytest.raises(OutOfReach):
        Hypotheses([y > 0, sin(x) > 0], [x, y]).regions({})


def test_cases_that_differ_in_a_real_sequence_have_their_own_regions():
    v = sequence("v", real=True)
    hypotheses = Hypotheses([x > v[1]], [x, v])
    for entry in (Fraction(-1, 2), Fraction(1, 2)):
        (region,) = hypotheses.regions({v: (entry,)})
        assert holds(region, {x: 0}) is (entry < 0)
