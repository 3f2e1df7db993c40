"""Which terms and claims can be built, and what the constructors make."""

from fractions import Fraction

import pytest
from brute_force import value

from pyverify import InputError
from pyverify.evaluate import exact_value
from pyverify.language import *
from pyverify.language.claims import Claim, everywhere_defined, says_defined
from pyverify.language.records import length_in
from pyverify.language.sorts import Sort
from pyverify.language.terms import Number, Op

(k, n), (x, y), (f,) = integers("k n"), reals("x y"), functions("f")
z, v = sequence("z"), sequence("v", real=True)


@pytest.mark.parametrize("term", [Number(7), -k, k * n - 1, k**0, k**2, floor(x), z[k], If(x > 0, k, 1)], ids=str)
def test_what_is_whole_by_its_sort(term):
    assert term.sort is Sort.INTEGER


@pytest.mark.parametrize(
    "term", [k / 1, k**-1, k**n, k ** Fraction(1, 2), x**2, k + x, v[k], If(k > 0, k, x), f(k), f(k, z)], ids=str
)
def test_what_need_not_be_whole(term):
    assert term.sort is Sort.REAL


def test_a_power_is_whole_only_with_a_whole_base_and_a_count():
    (whole,), (real,) = integers("whole_base"), reals("real_base")  # new names, so that the nodes are made here
    sorts = [(whole**0).sort, (whole**-1).sort, (whole ** Fraction(1, 2)).sort, (real**2).sort]
    assert sorts == [Sort.INTEGER, Sort.REAL, Sort.REAL, Sort.REAL]


def test_a_number_is_one_node_that_keeps_its_value():
    values = [Fraction(1_000_003, bottom) for bottom in (2, 1, 3)]
    nodes = [*map(Number, values)]
    assert [node.value for node in nodes] == values
    assert [node.sort for node in nodes] == [Sort.REAL, Sort.INTEGER, Sort.REAL]
    assert Number(1_000_003) is nodes[1]


def test_a_python_number_on_the_left_stays_on_the_left():
    assert [value(term, {x: 2}) for term in (5 - x, 6 / x, 3**x)] == [3, 3, 9]


ILL_FORMED = {
    "too many arguments": lambda: Abs(x, y),
    "arithmetic on a sequence": lambda: z + 1,
    "arithmetic on an infinity": lambda: x + oo,
    "a real index": lambda: z[x],
    "a range with a real end": lambda: Range(1, x),
    "a number for a condition": lambda: If(x, 1, 2),
    "a sequence equal to a number": lambda: Eq(z, 1),
    "a number unlike a sequence": lambda: Ne(1, z),
    "a sum over a law": lambda: Sum(k, (k, 1, 2)).rebuild(Poisson(1), k),
    "an expectation over a domain": lambda: Expect(x, x, Interval(0, 1)),
    "an integral over a whole variable": lambda: Integral(k, (k, 0, 1)),
    "a whole draw from a continuous law": lambda: Expect(k, k, Beta(1, 1)),
    "a Lambda to a condition": lambda: Lambda(x, x > 0),
    "a Lambda with one parameter twice": lambda: Lambda((x, x), x),
    "a Lambda of a function": lambda: Lambda(f, 1),
    "a definition of a condition": lambda: Definition("g", [x], x > 0),
    "a definition with one parameter twice": lambda: Definition("g", [x, x], x),
    "a comparison with a term that Python would fold": lambda: 1 if k == Number(1) else 0,
    "the same in a recursion": lambda: Definition("g", [n], lambda g: 1 if n == 0 else g(n - 1)),
    "a condition that Python would take for true": lambda: 0 < x < 1,
    "a truth value of Python": lambda: x * True,
    "a range that starts at oo": lambda: Range(oo, n),
    "a range that ends at -oo": lambda: Range(n, -oo),
    "a sum over an interval": lambda: Sum(x, x.in_(Interval(0, 1))),
    "a sum of conditions": lambda: Sum(k > 0, (k, 1, n)),
    "an integral of a condition": lambda: Integral(x > 0, (x, 0, 1)),
    "an expectation of a condition": lambda: Expect(x > 0, x, Beta(1, 1)),
    "a limit of conditions": lambda: Limit(n > 0, n),
    "a limit from -oo": lambda: Limit(n, n, -oo),
    "a sequence without end": lambda: Tuple(k, k, oo),
    "a sequence of conditions": lambda: Tuple(k > 0, k, n),
    "draws without end": lambda: Independent(Beta(1, 1), k, oo),
    "draws from a domain": lambda: Independent(Range(1, 2), k, n),
    "a density that is a condition": lambda: Distribution(x > 0, x.in_(Interval(0, 1))),
    "the density of a number at a sequence": lambda: density(Beta(1, 1), z),
    "a number said of all": lambda: ForAll(k, (k, 1, n)),
    "a domain cut by a number": lambda: Where((k, 1, n), k),
    "a recursive sequence": lambda: Definition("g", [n], lambda g: Tuple(g(k - 1), k, n)),
    "a recursion that would capture": lambda: Definition("g", [n], lambda g: k + Sum(g(n - 1), (k, 1, 2))),
    "a real argument for a whole parameter": lambda: stirling2(x, 2),
    "too few arguments for a definition": lambda: stirling2(n),
    "another function in a call": lambda: Definition("g", [x], f(x))(1).rebuild(x, *functions("h")),
    "a judgement denied": lambda: ~(Op("same", x, y) & (x > 0)),
    "a sum of three parts": lambda: Op("add", x, y, k),
    "a judgement as a condition on a domain": lambda: Where((k, 1, n), (k > 0) & Op("same", k, n)),
    "a sum over the universe": lambda: Sum(1, k.in_(Op("universe"))),
    "a claim that is a number": lambda: Claim(x + 1),
    "a hypothesis that is a number": lambda: Claim(x > 0, (x,)),
    "a claim that is a judgement of the kernel": lambda: Claim(Op("same", 1 / x, 1 / x)),
    "a side for the limit of a sequence": lambda: Limit(1 / n, n, dir="+"),
    "a start for a limit at a point": lambda: Limit(x, x, 2, to=0),
    "an unknown side": lambda: Limit(x, x, to=0, dir="up"),
    "a derivative by nothing": lambda: Derivative(x),
    "a derivative with two orders": lambda: Derivative(x, (x, 1, 2)),
    "an order after an order": lambda: Derivative(x, (x, 1), 2),
}


@pytest.mark.parametrize("name", ILL_FORMED)
def test_what_has_no_meaning_is_refused(name):
    with pytest.raises(InputError):
        ILL_FORMED[name]()


def test_an_order_belongs_to_the_variable_before_it():
    assert Derivative(x * y, x, y, x, 2) is Derivative(Derivative(Derivative(x * y, x), y), (x, 2))


def test_the_named_domains():
    assert [exact_value(Number(each).in_(Naturals)) for each in (0, 1)] == [False, True]
    assert exact_value(Number(-5).in_(Reals)) is True


def test_a_variance_is_the_mean_square_about_the_mean():
    assert exact_value(Variance(2 * x, x, Beta(1, 2))) == Fraction(2, 9)


def test_only_a_relation_has_sides():
    assert Claim(x < y).sides == (x, y)
    assert Claim((x < y) | (y < x)).sides == Claim(ForAll(k > 0, (k, 1, n))).sides == ()


def test_no_other_hypothesis_passes_for_saying_that_a_function_has_values():
    """A counterexample is not held to the one that does."""
    assert says_defined(everywhere_defined(f, 2))
    assert not any(map(says_defined, [f(x) > 0, ForAll(f(x) > 0, x.in_(Reals))]))


def test_which_domains_fix_a_length():
    assert length_in(Tuples(n, Range(1, k))) is length_in(Permutations(n)) is n
    assert length_in(Compositions(n)) is length_in(Range(n, k)) is None
