"""Function variables and definitions in text."""

import pytest

from pyverify import InputError
from pyverify.language import Definition, Lambda, Sum, functions, integers, reals
from pyverify.language.read.reader import read_claim
from pyverify.language.sorts import Sort
from pyverify.language.substitution import unfolded
from pyverify.search.scripts import prove_claim

MEAN = "m = Sum(y_i, (i, 1, n))/n"


@pytest.mark.parametrize(
    ("claim", "let", "given"),
    [
        ("g(x) == x^4", ["f(x) = x^2", "g(x) = f(f(x))"], ""),
        ("f(x) == exp(x)", "let f(x) = e^x", ""),
        ("Sum(r_j, (j, 1, n)) == 0", [MEAN, "r_i = y_i - m"], "n >= 1"),
        ("Integral(L, (x, 0, 1)) == 1/2", "L = x", ""),
        ("2*Sum(k, (k, 1, m)) == m*(m + 1)", "m = n + 1", "n >= 0"),
        ("F(n) == n!", "F(k) = If(k == 0, 1, k*F(k - 1))", "n in Naturals"),
        ("first(y) == y[1]", "first(z) = z[1]", "y in Tuples(3, Reals)"),
        ("m == Sum(y[i], (i, 1, n))/n", MEAN, "n >= 1, y in Tuples(n, Naturals)"),
        ("beta == gamma(2)", "beta = 1", ""),
    ],
)
def test_a_definition_means_its_body(claim, let, given):
    assert prove_claim(read_claim(claim, given, let=let).claim)


def test_a_parameter_narrows_the_claim_only_where_the_body_needs_a_whole_number():
    claim = read_claim("f(x) + f(1) == S(n)", let=["f(k) = k^2", "S(m) = Sum(k, (k, 1, m))"]).claim
    assert {variable.name: variable.sort for variable in claim.variables} == {"x": Sort.REAL, "n": Sort.INTEGER}


def test_a_subscript_of_a_function_is_its_argument():
    assert read_claim("p_k == p[k]", functions="p").claim == read_claim("p(k) == p(k)", functions="p").claim


@pytest.mark.parametrize(
    ("let", "message"),
    [
        (["g(x) = f(x)", "f(x) = x"], "before it is defined"),
        (["g(x) = x", "g(y) = y"], "already"),
        ("p(x) = x", "already"),
        ("g(0) = 1", "a parameter is a name"),
        ("g(x, x) = 1", "twice"),
        (["g(x) = x", "a = a + 1"], "by itself"),
        ("gamma(x) = 1", "built in"),
        ("g(x) > 0", "write a definition as"),
        (["f(x) = x + n", "g(n) = f(n)"], "a parameter here"),
        ("g(x, y) = 1", "takes 2"),
        ("g = 1", "no parameters"),
        ("g(x) = p(x) + p(x, x)", "takes 1"),
        ("g(x) = p", "give it its arguments"),
    ],
)
def test_a_clash_is_refused_by_its_cause(let, message):
    with pytest.raises(InputError, match=message):
        read_claim("g(1) == 1", functions="p", let=let)


def test_a_function_put_into_a_definition_is_not_captured():
    (p,), (n, k, i) = functions("p"), integers("n k i")
    total = Definition("S", [n], Sum(p(k), (k, 1, n)))
    assert unfolded(total(3).where(p=Lambda(i, n * i))) is Sum(n * k, (k, 1, 3))


def test_an_argument_that_a_function_ignores_still_needs_a_value():
    (p,), (a, x) = functions("p"), reals("a x")
    call = Definition("c", [], p(a))().where(a=1 / x, p=Lambda(x, 1))
    assert 1 / x in set(call.walk())
