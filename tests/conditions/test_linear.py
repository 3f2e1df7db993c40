import itertools
import random
from fractions import Fraction

import pytest

from pyverify.conditions import Assumptions, linear, solver
from pyverify.conditions.encoding import encode
from pyverify.language import Eq, Ne, floor
from pyverify.language.sorts import RELATIONS, Sort
from pyverify.language.terms import Number, Op, Variable

m, n = (Variable(name, Sort.INTEGER) for name in "mn")
x, y = map(Variable, "xy")


def are_impossible(*formulas):
    return linear.are_impossible([linear.read(formula) for formula in formulas])


@pytest.mark.parametrize(
    ("formulas", "impossible"),
    [
        ([n > 0, n < 1], True),
        ([x > 0, x < 1], False),
        ([x >= 1, x <= 1], False),
        ([x > 1, x <= 1], True),
        ([x >= 1, x <= 1, Ne(x, 1)], True),
        ([Eq(2 * n, 2 * m + 1)], True),
        ([Eq(2 * x, 2 * m + 1)], False),
        ([n / 2 > 0, n / 2 < 1], False),
        ([-3 * n >= 1, n >= -1], False),
        ([-3 * n >= 4, n >= -1], True),
        ([x / -2 > 0, x > 0], True),
        ([x / (n - n) > 0, x < 0], False),
        ([x * y > 0, x < 0], False),
        ([floor(x) > 0, floor(x) < 1], True),
        ([~((x > 0) & (y > 0)), x > 0, y >= 0], False),
        ([~((x > 0) | (y > 0)), x + y > 0], True),
    ],
    ids=str,
)
def test_what_is_impossible(formulas, impossible):
    assert are_impossible(*formulas) is impossible


def test_whatever_is_called_impossible_is_so_by_z3():
    draw, found = random.Random(0), set()

    def term():
        times = (Number(Fraction(draw.randint(-3, 3), draw.choice([1, 1, 2]))) for _ in itertools.count())
        return sum((next(times) * part for part in draw.sample([m, n, n, x, y, Number(1)], 2)), next(times))

    def formula(depth=1):
        if depth and draw.random() < 0.3:
            joined = Op(draw.choice(["and", "or"]), formula(depth - 1), formula(depth - 1))
            return ~joined if draw.random() < 0.5 else joined
        return Op(draw.choice(RELATIONS), term(), term() / draw.choice([1, -2]))

    for _ in range(250):
        formulas = [formula() for _ in range(5)]
        found.add(answer := are_impossible(*formulas))
        assert not answer or solver.is_unsatisfiable([*map(encode, formulas)]), formulas
    assert found == {True, False, None}


@pytest.mark.parametrize(
    ("given", "formula"),
    [([x * x < 1], x < 1), ([y * y < 1, x < y], x < 1), ([y * y < 0], x > 0), ([Eq(x, n), x > 0], x >= 1)],
    ids=str,
)
def test_z3_is_asked_where_it_may_see_more(given, formula):
    assert Assumptions.of(given).holds(formula)
