"""Substitution captures nothing, and terms that are taken for the same mean the same."""

from itertools import combinations

import pytest
from brute_force import value

from pyverify import InputError
from pyverify.language import *
from pyverify.language.substitution import abstract, parts_within, replace, strict_parts, substitute

i, i1, i2, j, m, n = integers("i i′ i′′ j m n")
(x,), (f,) = reals("x"), functions("f")


@pytest.mark.parametrize(
    ("term", "new"),
    [
        pytest.param(Sum(i * n, (i, 1, 3)), i + i1, id="the first copy comes in too"),
        pytest.param(Sum(i * n + i1, (i, 1, 3)), i, id="the first copy is free in the body"),
        pytest.param(Sum(i * n + i1, (i, 1, 3), (i1, 1, n)), i + i2, id="the first copy is bound outside"),
    ],
)
def test_a_bound_variable_is_renamed_to_a_name_that_is_not_in_use(term, new):
    point = {i: 2, i1: 5, i2: 7}
    assert value(substitute(term, {n: new}), point) == value(term, {**point, n: value(new, point)})


@pytest.mark.parametrize(("body", "new", "expected"), [(i + n, i, 12), (i + 100 * i1 + n, i + i1, 332)], ids=str)
def test_the_parameters_of_a_lambda_stay_distinct(body, new, expected):
    function = substitute(Lambda((i, i1), body), {n: new})
    assert value(f(2, 3).where(f=function), {i: 10, i1: 20}) == expected


def test_a_lambda_takes_as_many_arguments_as_it_has_parameters():
    with pytest.raises(InputError, match="takes 1 argument"):
        f(1, 2).where(f=Lambda(x, x))


def test_a_variable_that_is_not_there_is_named():
    with pytest.raises(InputError, match="there is no variable m"):
        (n + 1).where(m=2)


def test_a_subterm_is_replaced_where_it_is_free_and_only_there():
    assert replace(Sum(j * (n + 1), (j, 1, n + 1)), n + 1, m) is Sum(j * m, (j, 1, m))
    assert replace(Sum(n + 1, (n, 1, n + 1)), n + 1, m) is Sum(n + 1, (n, 1, m))


def test_different_binders_differ_in_their_skeletons_or_their_arguments():
    """The normal form and z3 both know a binder by these alone."""
    sums = [Sum(body, (i, 1, n)) for body in (i**2, i**3, (i + 1) ** 2, (i + m) ** 2, i**m, i**j, i**x, i**i)]
    rows = [Tuple(entry, i, size) for entry in (i, i * m) for size in (2, m, n)]
    laws = [Independent(Beta(i, 1), i, size) for size in (2, m, n)]
    for first, second in combinations([*sums, *rows, *laws], 2):
        assert abstract(first) != abstract(second), (first, second)


def test_an_exponent_enters_a_binder_from_outside():
    (skeleton, arguments), (other, _) = (abstract(Sum(i**power, (i, 1, n))) for power in (m, j + 1))
    assert skeleton is other and m in arguments


def test_the_parts_of_a_term_include_those_of_the_definitions_that_it_calls():
    inner = Definition("inner", [n], Sum(1 / i**2, (i, n, oo)))
    assert oo in set(parts_within(Definition("outer", [m], inner(m + 1))(j)))


def test_a_lambda_does_not_need_its_body_to_have_a_value():
    assert 1 / x not in set(strict_parts(Lambda(x, 1 / x)))
