"""Which names the reader takes for whole numbers, what a limit or a derivative runs over, and what is refused."""

from fractions import Fraction

import pytest

from pyverify import InputError
from pyverify.language import *
from pyverify.language.claims import Claim
from pyverify.language.linear import linear_parts
from pyverify.language.probability import proportional_parts
from pyverify.language.read.reader import read_claim, read_term
from pyverify.language.sorts import Sort
from pyverify.language.terms import ONE, Number

(k, n), (a, x, y) = integers("k n"), reals("a x y")
z = sequence("z")


@pytest.mark.parametrize(
    ("text", "given", "whole"),
    [
        ("density(Poisson(a), k + 1) > 0", "", "k"),
        ("density(Beta(1, 1), x) > 0", "", ""),
        ("Sum(1, (k, 1, m**2 - n)) > x", "", "m n"),
        ("Sum(1, (k, 1, floor(x))) > 0", "", ""),
        ("Sum(1, (k, 1, If(x > 0, 1, 2))) > 0", "", ""),
        ("Sum(1, (k, 1, Indicator(x > 0))) > 0", "", ""),
        ("x > 0", "x in Interval(0, 1)", ""),
    ],
)
def test_a_name_is_whole_only_if_it_must_be(text, given, whole):
    variables = read_claim(text, given or ()).claim.variables
    assert sorted(each.name for each in variables if each.sort is Sort.INTEGER) == whole.split()


@pytest.mark.parametrize(
    ("text", "declared", "kind"),
    [
        ("Limit(1/n, n, -oo) == 0", "n", "limit"),
        ("Limit(1/x, x, -oo) == 0", "", "approach"),
        ("Limit(1/n, n, 2) == 0", "n", "approach"),
        ("Limit(1/n, n, oo) == 0", "", "limit"),
    ],
)
def test_a_limit_is_over_whole_numbers_or_real_ones(text, declared, kind):
    assert read_claim(text, integers=declared).claim.sides[0].kind == kind


def test_a_bound_name_has_the_sort_of_its_domain_whatever_is_declared():
    assert read_claim("Integral(n, (n, 0, 1)) == n", integers="n").claim.sides[0].variable.sort is Sort.REAL


def test_signs_and_derivatives():
    assert read_term("--2") is -Number(-2) and read_term("-0") is -Number(0)
    assert read_term("Derivative(x*y, x, y)") is Derivative(x * y, x, y)
    assert read_term("S(1/2)") is Number(Fraction(1, 2))


@pytest.mark.parametrize(
    "text",
    [
        "Integer(1/2) == 0",
        "Derivative(x**3, x, n) == 0",
        "Derivative(x*n, x, n) == Sum(1, (k, 1, n))",
        "Derivative(x**3, x + 1) == 0",
        "Derivative(x**3, x + 1, 2) == 0",
        "Limit(1/n, (n + 1, 1, oo)) == 0",
        "Proportional(x, x, x + 1)",
        "Proportional(x, 2*x, y)",
    ],
)
def test_what_is_refused(text):
    with pytest.raises(InputError):
        read_claim(text)


@pytest.mark.parametrize(
    ("term", "parts"),
    [
        (-(2 * x - 1) + y * 3, {x: -2, y: 3, ONE: 1}),
        ((x - y) / 4 + y / 4, {x: Fraction(1, 4)}),
        (x / 0 + x * y, {x / 0: 1, x * y: 1}),
    ],
    ids=str,
)
def test_the_linear_parts_by_which_indices_are_read(term, parts):
    assert linear_parts(term) == parts


def test_only_the_whole_form_is_taken_for_proportional():
    """Hypotheses are added for it, which would weaken any other claim."""
    is_not_zero, is_the_same = (claim := Proportional(x, x + a, x)).parts
    assert proportional_parts(claim) == (x, x + a, x)
    assert not proportional_parts(is_not_zero & Eq(is_the_same.parts[0], 2 * is_the_same.parts[1]))
    assert not proportional_parts(is_not_zero & Eq(1, 1))


@pytest.mark.parametrize(
    ("variable", "hypothesis", "is_tied"),
    [
        (x, Eq(x + a, 1), True),
        (n, z.in_(Permutations(n)), True),
        (x, Eq(x**2, 1), False),
        (x, Defined(x / a), False),
        (n, k.in_(Range(n, oo)), False),
        (z, Eq(length(z), n), False),
    ],
    ids=str,
)
def test_proportional_is_refused_where_a_hypothesis_ties_its_variable(variable, hypothesis, is_tied):
    formula = Proportional(length(z) if variable is z else variable, 1, variable) & (a > 0)
    if is_tied:
        with pytest.raises(InputError, match="no other value"):
            Claim(formula, (hypothesis,))
    else:
        assert len(Claim(formula, (hypothesis,)).given) == 2
