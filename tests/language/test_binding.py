"""What Python itself would make of a formula must be what its writer meant."""

import pickle
from fractions import Fraction

import pytest
import sympy

from pyverify import InputError, verify
from pyverify.language import *

j, k, n = integers("j k n")


def test_a_binder_binds_a_stock_symbol_however_it_was_read():
    j, k = sympy.symbols("j k")
    inner = sympy.Sum(1, (j, 1, k))
    assert verify(Eq(Sum(inner, (k, 1, 3)), Sum(inner, (k, 4, 6)))).status == "refuted"
    assert verify(Eq(Sum(inner, (k, 1, 3)), 6)).status == "proved"
    assert verify(Eq(Sum(Abs(k) * inner, (k, 1, 3)), 14)).status == "proved"


def test_a_parameter_binds_a_stock_symbol():
    assert Definition("f", [n], sympy.Symbol("n") ** 2).parameters == (n,)
    assert not Lambda(n, sympy.Symbol("n") + 1).free


@pytest.mark.parametrize(
    "bind",
    [
        lambda real: Sum(real, (k, 1, 3)),
        lambda real: Integral(k, (real, 0, 1)),
        lambda real: Limit(1 / real, k),
        lambda real: Tuple(real, k, 3),
        lambda real: Lambda(k, real),
        lambda real: Definition("f", [k], real),
    ],
)
def test_a_namesake_of_another_sort_is_refused(bind):
    with pytest.raises(InputError, match="two different variables are called k"):
        bind(*reals("k"))


@pytest.mark.parametrize(
    "formula",
    [
        lambda: 1 if k == 1 else 0,
        lambda: 1 if k != 1 else 0,
        lambda: k in (1, 2),
        lambda: 1 if j == k else 0,
        lambda: n * (j == k),
        lambda: int(j + 1 == k),
    ],
)
def test_a_comparison_that_python_would_fold_is_refused(formula):
    with pytest.raises(InputError, match=r"If\(Eq\(a, b\), x, y\)"):
        formula()


def test_terms_are_still_compared_by_structure():
    assert k + 1 == k + 1
    assert k + 1 != 1 + k
    assert ("same" if j == k else "different") == "different"
    assert j not in [k, n]


def test_a_recursive_definition_survives_pickling():
    term = stirling2(n, k) + Definition("f", [n], lambda f: If(n < 1, 1, f(n - 1)))(k)
    assert pickle.loads(pickle.dumps(term)) is term


def test_a_recursion_over_all_earlier_values_ends():
    f = Definition("f", [n], lambda f: 1 + Sum(f(k), (k, 1, n - 1)))
    assert not verify(Eq(Sum(f(n) / 4**n, (n, 1, oo)), Fraction(1, 2)), timeout=2).status.is_fault
    assert not verify(ForAll(f(n) > 0, (n, 1, oo)), timeout=2).status.is_fault
    assert verify(Eq(Definition("g", [n], lambda g: g(n))(1), 1)).status == "undefined"


@pytest.mark.parametrize("order", ["1", "2", "r"])
def test_harmonic_numbers_of_every_order_have_no_value_below_zero(order):
    assert verify(f"harmonic(-2, {order}) == 0").status == "undefined"


def test_a_harmonic_number_of_order_one_is_the_plain_one():
    assert verify("harmonic(n, r) == harmonic(n)", given="r == 1, n >= 0", integers="n").status == "proved"
    assert verify("harmonic(x, 1) == floor(x)", given="x >= 0, x <= 1").status == "refuted"
