"""Roundabout ways to a false theorem, each of which must stay closed."""

from fractions import Fraction

import pytest

from pyverify import axioms, verify
from pyverify.conditions import Assumptions
from pyverify.evaluate import Undefined, exact_value
from pyverify.kernel import calculus, equality, limits, logic, sums
from pyverify.kernel.theorem import Refused
from pyverify.language import *
from pyverify.language.terms import FALSE, ONE, Number, Variable
from pyverify.search.scripts import prove_claim

k, n = integers("k n")
u, x, y = reals("u x y")
z = sequence("z")


@pytest.mark.parametrize("body", [Sum(1 / k, (k, 1, oo)), ONE / 0])
def test_a_definition_without_parameters_may_have_no_value(body):
    constant = Definition("constant", [], body)()
    with pytest.raises(Refused):
        prove_claim(Claim(Eq(constant - constant, 0)))
    assert Assumptions.of([constant > 0]).is_defined(constant)
    assert Assumptions.of([]).is_defined(Definition("two", [], 2)())


@pytest.mark.parametrize(
    "rule",
    [
        lambda given: logic.decide(given, x > 0),
        lambda given: logic.algebra(given, abs(x), x),
        lambda given: logic.absurd(given, x > 0),
        lambda given: limits.by_growth(given, Limit(x / n, n)),
        lambda given: calculus.fundamental(given, Integral(x, (y, 0, 1)), y, x * y),
        lambda given: calculus.change_variable(given, Integral(x, (y, 0, 1)), u, (ONE, ONE + 1), u - 1),
    ],
)
def test_hypotheses_from_an_iterator_are_kept(rule):
    given = [x > 0, (z[1] > 0) & (z[1] < 0)]
    assert set(given) <= set(rule(iter(given)).given)


def test_factors_and_premises_from_an_iterator_are_kept():
    assert sums.multiply(k, Range(1, 3), iter([k])).formula is sums.multiply(k, Range(1, 3), [k]).formula
    premise = logic.axiom(axioms.zeta_series)
    assert equality.congruence(exp(premise.formula.parts[0]), iter([premise])).axioms == {axioms.zeta_series}


def test_no_name_is_captured_when_a_binder_becomes_a_function():
    index = Variable("#argument 3", k.sort)
    sides = Sum(index - n, (index, 1, 3)), Sum(n - index, (index, 1, 3))
    assert not Assumptions.of([]).holds(Eq(*sides))
    with pytest.raises(Refused):
        logic.algebra([], *sides)


def test_a_whole_power_stays_whole_when_a_binder_becomes_a_function():
    total = Sum(z[k**2], (k, 1, n))
    assert Assumptions.of([total > 1]).holds(total > 0)


def test_one_member_does_not_give_a_cut_down_domain_a_value():
    membership = Where(k.in_(Range(0, 3)), 1 / k > 0)
    for hypothesis in (membership, Defined(Sum(1, z.in_(Tuples(0, membership.parts[1]))))):
        assert not Assumptions.of([hypothesis]).is_defined(Sum(1, membership))


def test_a_range_with_no_value_lends_nothing_to_its_terms():
    inverse = logic.algebra([Defined(1 / u)], u * (1 / u), ONE)
    lemma = logic.close(logic.cut(logic.decide([inverse.formula], Ne(u**10, 0)), inverse), [u], Defined(1 / u))
    # z3 reads the second product as the first, even at x = 0, where its range has no value.
    first, second = (Product(x**10, (k, 1, end)) for end in (1, Max(1, Min(1, floor(1 / x)))))
    assert not Assumptions.of([lemma.formula]).holds(Ne(first, 0) | (FALSE & (second > 0)))


@pytest.mark.parametrize("ends", [(0, 1), (1, 0), (oo, 0), (1, -oo), (oo, -oo), (oo, oo), (3, 2), (oo, 1)])
def test_the_kernel_and_the_evaluator_agree_on_what_an_interval_holds(ends):
    member = Number(Fraction(1, 2)).in_(Interval(*ends))
    assert Assumptions.of([]).holds(member if exact_value(member, {}) else ~member)


def test_a_reversed_interval_is_not_taken_for_an_empty_one():
    assert exact_value(ForAll(y > 2, y.in_(Interval(1, 0))), {}) is False
    assert verify(x > 0, given=[x.in_(Interval(0, y))]).status == "refuted"


def test_a_negative_number_of_draws_has_no_expectation():
    # The kernel may rewrite the body to anything there, since no sequence has that length.
    v = sequence("v", real=True)
    mean = Expect(Product(v[k], (k, 1, n)), v, Independent(Beta(1, 1), k, n))
    assert exact_value(mean, {n: 0}) == 1
    with pytest.raises(Undefined):
        exact_value(mean, {n: -1})


def test_a_limit_or_an_integral_with_a_value_may_have_terms_with_none():
    (a, x), (n,) = reals("a x"), integers("n")
    assert not Assumptions.of([Eq(Limit(1 / (n - a), n), 0)]).is_defined(1 / (1 - a))
    assert Assumptions.of([Eq(Sum(1 / (n - a), (n, 1, 5)), 0)]).is_defined(1 / (1 - a))
    half = Fraction(1, 2)
    for whole in Integral(sin(x - a) / (x - a), (x, 0, 1)), Expect(sin(x - a) / (x - a), x, Beta(1, 1)):
        assert not Assumptions.of([whole > 0]).is_defined(sin(half - a) / (half - a))
