"""The rewriting of the later passes keeps a term's value, and the bounds behind an exact zero are true ones."""

from fractions import Fraction

import pytest
from brute_force import inexact, value_or_none
from flint import arb

from pyverify.algebra.normal_form import NormalForm, equal
from pyverify.algebra.numbers import Numbers, _Integer
from pyverify.algebra.rational import ONE, ZERO, RationalFunction
from pyverify.algebra.ring import Kind
from pyverify.algebra.summands import Basis
from pyverify.conditions import Assumptions
from pyverify.language import *
from pyverify.theories.harmonic import hurwitz

k, n = integers("k n")
x, y = reals("x y")
HALF, THIRD = Fraction(1, 2), Fraction(1, 3)
POINT = {k: -2, n: 3, x: Fraction(-1, 3), y: Fraction(-2, 5)}
U, V = map(RationalFunction.atom, range(2))


@pytest.mark.parametrize(
    "term",
    [
        *(sin(asin(x) ** 2), sin(asin(x) / 3), cos(atan(x) / 4), sin(-3 * x)),
        *((1 + cos(x)) ** n, (1 - cos(x)) ** n, (sin(x) ** 2) ** n, (sin(x) ** 4) ** n),
        *(sqrt(x**3 * y**3), sqrt(x * y), (x**2) ** THIRD, abs(x / y)),
        *((x**k * y) ** n, (y / x**k) ** n, (-(x**k)) ** n),
        *(rf(k, -k), rf(1, n), rf(-HALF, y)),
        *(digamma(x) + 2 * digamma(x + 1), hurwitz(2, -x) - hurwitz(3, 1 - x)),
    ],
    ids=str,
)
def test_the_last_form_has_the_value_of_the_term(term):
    forms = NormalForm(Assumptions.of([]).holds)
    written = forms.term(*forms.opened(term))
    assert abs(inexact(value_or_none(written, POINT)) - inexact(value_or_none(term, POINT))) < 1e-30


def test_a_rising_factorial_is_not_reflected_onto_a_pole():
    forms = NormalForm(Assumptions.of([k <= 1]).holds)
    assert value_or_none(forms.term(forms.of(rf(k, n))), {k: 1, n: 3}) == 6


def total(multiples):
    return sum((weight * part for weight, part in multiples), ZERO)


def test_a_quotient_that_is_written_in_earlier_ones_keeps_its_value():
    basis = Basis()
    for form in 1 / (U - 1), 1 / (U + 1), V / (U + V), 3 / (U**2 - 1):
        assert total(basis.split(form)) == form
    assert len(list(basis.split(1 / (U**2 - 1)))) == 2
    assert total(basis._write(U / (U + V))) == U / (U + V)  # it differs from an earlier one by a polynomial


def test_no_conjugate_is_larger_than_the_bound_for_it():
    numbers = Numbers()
    numbers.add_cosine(U, Fraction(2, 5))  # 0.618, whose conjugate is −1.618
    numbers.add_root(V, 2, ONE * 3)
    for form, largest in (U, 1.61), (V, 1.73), (5 * U**3, 21.1), (7 - 4 * V, 13.9):
        assert numbers._integer(form).house >= largest


def test_the_root_of_a_fraction_is_no_algebraic_integer():
    numbers = Numbers()
    numbers.add_root(U, 2, ONE / 2)
    assert numbers.sign(U) is None


def test_a_unit_that_is_as_small_as_liouville_allows_is_not_zero():
    numbers, (a, b) = Numbers(), (1, 1)
    numbers.add_root(U, 2, ONE * 2)
    for power in range(1, 120):  # a − b√2 is (1 − √2) to this power
        assert numbers.sign(a - b * U) == (-1) ** power
        a, b = a + 2 * b, a + b


def test_no_number_that_may_be_as_large_as_liouvilles_bound_is_zero():
    numbers = Numbers()
    numbers._atoms[0] = _Integer(lambda: arb(5, 3 / 128), house=3, order=3)
    assert numbers.sign(U - 5) is None  # it may be 1/8²


@pytest.mark.parametrize(("factor", "roots"), [(x, 2), (gamma(x), 1)], ids=str)
def test_a_root_is_not_spread_over_atoms_that_may_have_no_value(factor, roots):
    forms = NormalForm(Assumptions.of([]).holds)
    (form,) = forms.opened(sqrt(factor**2 * y**2))
    assert sum(forms.atoms[atom].kind is Kind.ROOT for atom in form.atoms) == roots


@pytest.mark.parametrize(("length", "kinds"), [(n, {Kind.FORMAL}), (y, {Kind.FREE})], ids=str)
def test_a_rising_factorial_is_lengthened_only_if_its_length_is_whole(length, kinds):
    forms = NormalForm(Assumptions.of([]).holds)
    assert forms.kinds(*forms.opened(rf(k, length))) == kinds


@pytest.mark.parametrize("function", [asin, atan], ids=str)
def test_an_angle_follows_its_argument_only_in_a_pass_that_opens_sines(function):
    forms = NormalForm(Assumptions.of([]).holds)
    assert forms.kinds(forms.of(function(x))) == {Kind.FREE}
    assert forms.kinds(forms.opened(sin(y), function(x))[1]) == {Kind.DERIVED}


@pytest.mark.parametrize("lazy", [If(x > 0, exp(n * log(x)), 0), Sum(exp(n * log(x)), (k, 1, 0))], ids=str)
def test_a_part_that_may_have_no_value_shows_nothing_to_be_positive(lazy):
    assert not equal(0 * lazy + sqrt((x**n) ** 2), x**n, Assumptions.of([Ne(x, 0)]).holds)
