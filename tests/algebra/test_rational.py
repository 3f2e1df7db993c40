import operator
from fractions import Fraction
from random import Random

import pytest

from pyverify.algebra.rational import RationalFunction


def test_every_operation_leaves_lowest_terms():
    random = Random(0)
    found = [*map(RationalFunction.atom, (0, 1, 20)), *map(RationalFunction.of, (0, 1, -2, 3))]
    for _ in range(400):
        a, b = random.choices(found, k=2)
        results = [-a, a**2, *(each(a, b) for each in (operator.add, operator.sub, operator.mul))]
        results += [] if b.is_zero else [a / b, b**-1]
        for each in results:
            assert each.denominator.leading_coefficient() == 1 and each.numerator.gcd(each.denominator).is_one()
        assert (a - b) + b == a
        found += [each for each in random.choices(results) if len(each.numerator) + len(each.denominator) < 8]


def test_a_value_is_put_in_for_one_atom():
    u, v, w = map(RationalFunction.atom, range(3))

    def form(x):
        return (2 * x**3 - x * v + 5) / (x**2 + 3 * v)

    assert form(u).at(0, v + 1) == form(v + 1)
    assert form(u).at(2, v) == form(u) != form(w)


def test_a_power_that_is_not_whole_is_refused():
    with pytest.raises(TypeError):
        RationalFunction.atom(0) ** Fraction(3, 2)


def test_a_new_form_is_not_taken_for_a_dead_one_that_had_its_id():
    u = RationalFunction.atom(0)
    for step in range(200):
        assert (RationalFunction(u.numerator + step) - u).constant == step
        assert (u - RationalFunction(u.numerator + step)).constant == -step


def test_factors_are_those_that_flint_finds():
    random, atoms = Random(0), [*map(RationalFunction.atom, (0, 1, 20)), RationalFunction.of(1)]
    for _ in range(200):
        form = sum(Fraction(random.randint(-6, 6), random.randint(1, 4)) * x for x in random.sample(atoms, 2))
        constant, factors = form.numerator.factor()
        expected = [(RationalFunction(factor), power) for factor, power in factors]
        assert form.factors() == (Fraction(int(constant.p), int(constant.q)), expected)
