"""What is said to be true for all large t, held against the value far out."""

from fractions import Fraction

import pytest
from brute_force import is_true, value

from pyverify.conditions import Assumptions
from pyverify.kernel.eventually import Eventually
from pyverify.kernel.growth import Asymptotics
from pyverify.kernel.theorem import Refused
from pyverify.language import *
from pyverify.language.terms import ONE

a, t = reals("a t")
k, n = integers("k n")
FAR = {t: Fraction(3001, 3)}
YES, NO = t > 5, t < 5


def eventually(*given):
    known = Assumptions.of(given)
    return Eventually(known, t, Asymptotics(known, t))


@pytest.mark.parametrize(
    "term",
    [
        *(step(2 + side / t) for step in (floor, ceiling) for side in (1, -1)),
        *(floor(2 + (t - t)), floor(Fraction(5, 2) + 1 / t), Mod(7 - 1 / t, 3), Mod(6 - 1 / t, 3)),
        *(abs(5 - t), sign(5 - t), Max(t, 5), If(NO, 1, t), Indicator(YES), Sum(abs(k - t), (k, 3, 4))),
        Definition("twice", [a], 2 * a)(t),
    ],
    ids=str,
)
def test_a_settled_term_keeps_its_value(term):
    assert value(eventually().settled(term), FAR) == value(term, FAR)


@pytest.mark.parametrize(
    "formula",
    [YES, NO, t >= 5, t <= 5, Eq(t, 5), Ne(t, 5), YES & NO, NO & YES, YES & (t > 6), YES | NO, NO | YES, NO | (t < 6)],
    ids=str,
)
def test_a_formula_or_else_its_denial_holds(formula):
    for each in formula, ~formula, ~~formula:
        assert eventually().holds(each) == is_true(each, FAR)


@pytest.mark.parametrize(
    "formula",
    [a > 0, a * t > 0, Defined(log(5 - t)), log(5 - t) < t, (log(5 - t) > 0) | YES, sin(t) > 0, 1 / t - 1 / t > 0],
    ids=str,
)
def test_what_may_be_false_or_have_no_value_does_not_hold(formula):
    assert not eventually().holds(formula)


@pytest.mark.parametrize(
    "term",
    [
        t + 1 / a,
        Definition("one", [a], ONE)(log(5 - t)),
        If(sin(t) > 0, 1, 0),
        lowergamma(-1 / t, -t),
        Sum(1 / t, (k, 1, oo)),
        Sum(1 / t, (k, 1, floor(1 / a))),
        Sum(1 / (k - 5), (k, 1, floor(t))),
    ],
    ids=str,
)
def test_what_may_have_no_value_is_not_settled(term):
    with pytest.raises(Refused):
        eventually().settled(term)


def test_a_floor_is_settled_only_if_its_argument_keeps_off_the_next_whole_number():
    assert not eventually().settled(floor(2 - 1 / t)).free
    for wavering in sin(t), -abs(sin(t)):
        assert t in eventually().settled(floor(2 + wavering / t)).free


def test_a_hypothesis_is_not_about_the_index_of_a_sum():
    with pytest.raises(Refused):
        eventually(k > 0).settled(Sum(t / k, (k, 0, 1)))


def test_a_recursion_is_settled_only_if_it_ends_for_every_argument():
    polynomial = Definition("P", [a, k], lambda P: If(Eq(k, 0), 1, a * P(a, k - 1)))
    assert eventually(Defined(polynomial(0, n))).settled(polynomial(1 / t, n)) is polynomial(1 / t, n)
    with pytest.raises(Refused):
        eventually().settled(polynomial(1 / t, n))
    halving = Definition("H", [a], lambda H: If(Eq(a, 0), 1, H(a / 2)))
    with pytest.raises(Refused):
        eventually(Defined(halving(0))).settled(halving(1 / t))
