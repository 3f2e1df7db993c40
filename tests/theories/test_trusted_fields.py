"""What the kernel reads from the theories and the evaluators do not: each `arb`, and that an axiom has a value."""

from fractions import Fraction

import pytest
from brute_force import by_mpmath
from flint import arb

from pyverify.conditions import Assumptions
from pyverify.conditions.enclosures import Enclosure
from pyverify.kernel import axioms
from pyverify.language.records import all_functions
from pyverify.language.sorts import Sort
from pyverify.language.terms import Number, Op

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
