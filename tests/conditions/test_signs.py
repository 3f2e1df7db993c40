import itertools
import random
from fractions import Fraction

import pytest
from brute_force import is_true, value_or_none

from pyverify.conditions import Assumptions
from pyverify.language import Eq, Interval, Ne, cosh, digamma, exp, gamma, log, pi, reals, rf, sequence, sqrt
from pyverify.language.sorts import RELATIONS
from pyverify.language.terms import TRUE, ZERO, Number, Op

x, y = reals("x y")


def shows(formula, *given, is_true=True):
    return Assumptions.of(given)._signs.show(formula, is_true)


@pytest.mark.parametrize(
    ("formula", "given"),
    [
        (1 + x**2 > 0, []),
        (Ne(sqrt(2 * pi * x**2), 0), [Ne(x, 0)]),
        (x * y + exp(x) > 0, [x >= 0, y >= 0]),
        (0 > -gamma(x) / y - x, [x > 0, y > 1]),
        (x * y > 0, [x < 0, y < x]),
        (rf(x, y) * cosh(x) > 0, [x > 0, y >= 0]),
        (Ne(x * y - 1, 0), [x <= 0, y >= 0]),
        ((x * y > 1) | ~(x**y < 0), [x >= 0]),
        (log(x) > -(y**2), [x > 1]),
        (ZERO < exp(x), []),
        (x * y <= 0, [x <= 0, y >= 0]),
        (TRUE, []),
    ],
    ids=str,
)
def test_what_signs_show(formula, given):
    assert shows(formula, *given)
    assert shows(~formula, *given, is_true=False)
    assert not shows(formula, *given, is_true=False)


@pytest.mark.parametrize(
    ("formula", "given"),
    [
        (x**2 > 0, []),
        (x**3 >= 0, []),
        (x ** Fraction(2, 3) > 0, [x >= 0]),
        (sqrt(x) > 0, [x >= 0]),
        (x * y > 0, [x >= 0, y > 0]),
        (x / y >= 0, [x >= 0, y >= 0]),
        (x * y + x > 0, [x >= 0, y >= 0]),
        (gamma(x) > 0, [x > -1]),
        (log(x) >= 0, [x > 0]),
        (Eq(exp(x), 0), []),
        ((exp(x) > 0) & (x * y > 0), []),
        (ZERO > exp(x), []),
        (~TRUE, []),
        (Ne(sequence("u"), sequence("v")), []),
        (~x.in_(Interval(0, 1)), []),
        (digamma(x) > 0, [x > 0]),
    ],
    ids=str,
)
def test_what_signs_do_not_show(formula, given):
    assert not shows(formula, *given)


def test_whatever_signs_show_is_so_at_every_point():
    draw, shown = random.Random(0), 0
    values = [-2, Fraction(-1, 2), 0, 1, Fraction(3, 2)]
    grid = [{x: a, y: b} for a, b in itertools.product(values, repeat=2)]

    def term(depth):
        if not depth:
            return draw.choice([x, y, x, y, Number(draw.choice(values))])
        if (name := draw.choice(["add", "sub", "mul", "div", "pow", "neg", "sqrt", "exp", "log", "gamma"])) == "pow":
            return term(depth - 1) ** draw.choice([2, 3, -1, -2, 0, Fraction(1, 2), y])
        return Op(name, *(term(draw.randrange(depth)) for _ in range(2 if name in "add sub mul div" else 1)))

    for _ in range(300):
        given = [Op(draw.choice(["ne", "lt", "le", "gt", "ge"]), variable, ZERO) for variable in (x, y)]
        points = [point for point in grid if all(is_true(condition, point) for condition in given)]
        side = term(2)
        for formula in (Op(name, *sides) for name in RELATIONS for sides in ((side, ZERO), (x, side))):
            if shows(formula, *given):
                shown += 1
                assert all(is_true(formula, at) for at in points if value_or_none(side, at) is not None), formula
    assert shown > 300
