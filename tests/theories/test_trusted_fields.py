"""What the kernel reads from the theories, where the engines that test them do not look."""

from fractions import Fraction

import pytest
from brute_force import by_mpmath, inexact, mp, value
from flint import arb

from pyverify.conditions import Assumptions
from pyverify.conditions.enclosures import Enclosure
from pyverify.kernel import axioms
from pyverify.language import *
from pyverify.language.expectations import support
from pyverify.language.records import all_functions, meaning_of
from pyverify.language.sorts import Sort
from pyverify.language.terms import Number, Op
from pyverify.points.compare import is_admissible
from pyverify.theories.combinatorial import factorial2
from pyverify.theories.stating import b, j, k, n, v

ARGUMENTS = [Fraction(each, 7) for each in (2, 3, 4, 5, 6, 1)]


@pytest.mark.parametrize("function", [each for each in all_functions() if each.arb], ids=str)
def test_the_ball_that_the_kernel_is_given_holds_the_value(function):
    point = [3 if each.sort is Sort.INTEGER else x for each, x in zip(function.parameters, ARGUMENTS, strict=False)]
    if by_mpmath(function, *point) is None:
        point = [x + 1 for x in point]
    found = Enclosure({}).of(Op(function.name, *map(Number, point)))
    assert abs(found - arb(str(by_mpmath(function, *point)))) < 1e-9


def has_a_function_variable(axiom):
    if axiom is axioms.partitions_by_sizes:  # z3 does not see that the number of blocks lies where g has values
        return False
    return any(variable.sort is Sort.FUNCTION for variable in axiom.claim.formula.free)


@pytest.mark.parametrize("axiom", [*filter(has_a_function_variable, axioms.LISTED)], ids=lambda axiom: axiom.id)
def test_an_axiom_about_any_function_asks_that_one_side_has_a_value(axiom):
    """The function may have none anywhere, and the engines try only functions that have values."""
    assert any(map(Assumptions.of(axiom.claim.given).is_defined, axiom.claim.formula.parts))


@pytest.mark.parametrize("axiom", [axioms.partitions_by_sizes], ids=lambda axiom: axiom.id)
def test_a_weight_is_needed_for_each_size(axiom):
    for pole, applies in (0, True), (1, False), (2, False):
        given = And(*axiom.claim.given).where(f=Lambda(j, 1 / (j - pole)), g=Lambda(j, j))
        assert is_admissible(Claim(n >= 0, (given,)), {n: Fraction(2)}) == applies


@pytest.mark.parametrize("axiom", [axioms.tonelli_tuples], ids=lambda axiom: axiom.id)
def test_the_order_of_a_series_is_changed_only_if_no_term_is_negative(axiom):
    assert ForAll(axiom.claim.sides[0].body >= 0, b.in_(Tuples(k, Naturals))) in axiom.claim.given


@pytest.mark.parametrize("argument", [times * n + more for times in (1, 2, 3) for more in (1, 2)], ids=str)
def test_a_double_factorial_whose_argument_may_show_its_parity(argument):
    for each in argument, argument.parts[0], argument.parts[0] - argument.parts[1]:
        assert value(meaning_of(factorial2(each)), {n: 3}) == value(factorial2(each), {n: 3})


def test_categories_are_numbered_from_one():
    assert support(Categorical(v)) is Range(1, length(v))


def test_the_quadrature_that_stands_in_for_the_incomplete_beta_function(monkeypatch):
    def gives_up(*_):
        raise ValueError

    point = 3, 5, Fraction(1, 4), Fraction(3, 4)
    expected = by_mpmath(betainc, *point)
    monkeypatch.setattr(mp, "betainc", gives_up)
    assert abs(betainc.mpmath(mp, *map(inexact, point)) - expected) < 1e-30
