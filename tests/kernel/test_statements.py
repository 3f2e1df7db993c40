"""Each rule's conclusion and side conditions, written out; and no rule loses what its premises rest on."""

import pytest

from pyverify import axioms
from pyverify.kernel import calculus, equality, limits, logic, sums
from pyverify.kernel.forge import derive, same
from pyverify.kernel.logic import UNIVERSE, has_value
from pyverify.kernel.theorem import Refused
from pyverify.language import *
from pyverify.language.substitution import alike, canonical
from pyverify.language.terms import ONE, ZERO, Binder, Op

i, j, k, m, n = integers("i j k m n")
a, b, x, y = reals("a b x y")
f, g = functions("f g")
v = sequence("v", real=True)
span, total, product, series = Range(m, n), Sum(f(k), (k, m, n)), Product(f(k), (k, m, n)), Sum(f(k), (k, m, oo))


def first(formula, *given):
    """A premise, which rests on a hypothesis, an axiom and a certificate of its own."""
    return derive(formula, [a > 0, *given], axioms=[axioms.euler_integral], certificates=[("first", a)])


def second(formula, *given):
    return derive(formula, [b > 0, *given], axioms=[axioms.zeta_reflection], certificates=[("second", b)])


def schema(variable, proviso, formula):
    return Binder("forall", variable, UNIVERSE, Op("provided", proviso, formula))


def assert_states(theorem, formula, given):
    assert alike(theorem.formula, formula)
    assert set(map(canonical, theorem.given)) == set(map(canonical, given))


earlier = schema(j, (j > m) & (j < n), f(j) > 0)

FROM_ONE = [
    (lambda: logic.instantiate(first(x > 0, x < 1), {x: f(y)}), f(y) > 0, [f(y) < 1, Defined(f(y))]),
    (lambda: logic.generalise(first(k > 0, k.in_(span)), k, span), ForAll(k > 0, (k, m, n)), [has_value(span)]),
    (lambda: logic.specialise(first(ForAll(k > 0, (k, m, n))), j), j > 0, [j.in_(span)]),
    (lambda: logic.specialise(first(schema(x, x > 1, x > 0)), y), Op("provided", y > 1, y > 0), [Defined(y)]),
    (lambda: logic.close(first(x > 0, x > 1), [x], x > 1), schema(x, x > 1, x > 0), []),
    (lambda: logic.detach(first(Op("provided", (x > 1) & (y > 1), x > 0))), x > 0, [x > 1, y > 1]),
    (lambda: equality.weaken(first(Eq(x, y))), same(x, y), []),
    (lambda: equality.symmetric(first(same(x, y))), same(y, x), []),
    # Nothing but a branch of an `if` may assume a condition that stands beside it.
    (
        lambda: equality.congruence((y > 0) | (x > 0), [None, first(same(x > 0, x > 1), y > 0)]),
        same((y > 0) | (x > 0), (y > 0) | (x > 1)),
        [y > 0],
    ),
    (
        lambda: equality.congruence(If(x > 0, 1, 2), [first(same(x > 0, y > 0), x > 0, ~(x > 0)), None, None]),
        same(If(x > 0, 1, 2), If(y > 0, 1, 2)),
        [x > 0, ~(x > 0)],
    ),
]
FROM_TWO = [
    (lambda: logic.cut(first(x > 0, x > 1), second(x > 1)), x > 0, []),
    (lambda: logic.cases(y > 0, first(x > 0, y > 0), second(x > 0, ~(y > 0))), x > 0, [(y > 0) | ~(y > 0)]),
    (lambda: logic.induction([n > m], [n], first(f(n) > 0, earlier), second(n >= m)), f(n) > 0, [n > m]),
    (lambda: equality.transitive(first(same(x, y)), second(same(y, n))), same(x, n), []),
    (lambda: equality.transitive(first(same(x, y)), second(Eq(y, n))), Eq(x, n), []),
    (lambda: equality.transport(first(same(x > 0, y > 0)), second(y > 0)), x > 0, []),
    (lambda: equality.congruence(x - y, [first(Eq(x, m)), second(Eq(y, n))]), same(x - y, m - n), []),
    (
        lambda: equality.under(total, j, first(Eq(f(j), g(j)), j.in_(span)), second(same(span, Range(1, i)))),
        same(total, Sum(g(k), (k, 1, i))),
        [],
    ),
]
mean, means = Expect(f(y), y, Beta(a, b)), Expect(f(v), v, Independent(Beta(a + i, b), i, n))
density = Product(beta_density(a + i, b, v[i]), (i, 1, n))
cut_down = Where(k.in_(span), g(k) > 0)
double = Sum(f(i, k), (i, 1, j), (k, m, n))
combination, products = a * total + b * Sum(g(k), (k, m, n)), ONE * product * Product(g(k), (k, m, n))
area, wide = Integral(2 * x, (x, a, b)), Interval(a, b)
FROM_NONE = [
    (lambda: calculus.empty(area), Eq(area, 0), [Eq(a, b)]),
    (
        lambda: calculus.split(area, y),
        same(area, Integral(2 * x, (x, a, y)) + Integral(2 * x, (x, y, b))),
        [a < y, y < b, Defined(2 * y)],
    ),
    (
        lambda: calculus.split(Integral(x, (x, -oo, oo)), 1 / y),
        same(Integral(x, (x, -oo, oo)), Integral(x, (x, -oo, 1 / y)) + Integral(x, (x, 1 / y, oo))),
        [Defined(1 / y)],
    ),
    (
        lambda: calculus.fundamental([y > 0], Integral(1, (x, a, b)), x, x),
        Eq(Integral(1, (x, a, b)), b - a),
        [y > 0, a < b, ForAll(Defined(x), x.in_(wide)), ForAll(Eq(1, 1), x.in_(wide))],
    ),
    (
        lambda: calculus.change_variable([m > 0], area, y, (a, b), y),
        same(area, Integral(2 * y * (1 * ONE), (y, a, b))),
        [m > 0, a < b, ForAll(Defined(y), y.in_(wide)), ForAll(Ne(1, 0), y.in_(wide))],
    ),
    (
        lambda: limits.start_later(Limit(f(k), k, m), n),
        same(Limit(f(k), k, m), Limit(f(k), k, n)),
        [m <= n, ForAll(Defined(f(k)), (k, m, n - 1))],
    ),
    (lambda: equality.unfold(Indicator(x > 0)), same(Indicator(x > 0), If(x > 0, 1, 0)), []),
    (lambda: equality.unfold(mean), same(mean, Integral(f(y) * beta_density(a, b, y), (y, 0, 1))), [a > 0, b > 0]),
    (
        lambda: equality.unfold(means),
        same(means, Integral(f(v) * density, v.in_(Tuples(n, Interval(0, 1))))),
        [n >= 0, ForAll(a + i > 0, (i, 1, n)), ForAll(b > 0, (i, 1, n))],
    ),
    (
        lambda: equality.unfold(Sum(f(k), k.in_(cut_down.parts[1]))),
        same(Sum(f(k), cut_down), Sum(If(g(k) > 0, f(k), 0), (k, m, n))),
        [has_value(cut_down.parts[1])],
    ),
    (lambda: sums.empty(total), Eq(total, 0), [n < m]),
    (lambda: sums.single(total), same(total, f(m)), [Eq(m, n)]),
    (
        lambda: sums.split(total, j),
        same(total, Sum(f(k), (k, m, j)) + Sum(f(k), (k, j + 1, n))),
        [m - 1 <= j, j <= n],
    ),
    (lambda: sums.split(series, j), same(series, Sum(f(k), (k, m, j)) + Sum(f(k), (k, j + 1, oo))), [m - 1 <= j]),
    (lambda: sums.shift(series, j), same(series, Sum(f(k - j), (k, m + j, oo))), [Defined(j)]),
    (
        lambda: sums.swap(double),
        same(double, Sum(f(i, k), (k, m, n), (i, 1, j))),
        [has_value(span), has_value(Range(1, j))],
    ),
    (
        lambda: sums.linear("sum", k, span, [(a, f(k)), (b, g(k))]),
        Eq(Sum(a * f(k) + b * g(k), (k, m, n)), combination),
        [Defined(combination)],
    ),
    (
        lambda: sums.multiply(k, span, [f(k), g(k)]),
        Eq(Product(ONE * f(k) * g(k), (k, m, n)), products),
        [has_value(span), Defined(products)],
    ),
    (lambda: sums.zero(k, span), Eq(Sum(0, (k, m, n)), 0), [has_value(span)]),
    (
        lambda: sums.telescope(total, j, g(j)),
        Eq(total, g(n) - g(m - 1)),
        [m - 1 <= n, Defined(g(m - 1)), ForAll(Eq(g(j - 1) + f(j), g(j)), (j, m, n))],
    ),
]


@pytest.mark.parametrize(("rule", "formula", "given"), FROM_NONE)
def test_rules_without_premises(rule, formula, given):
    assert_states(rule(), formula, given)


@pytest.mark.parametrize(("rule", "formula", "given"), FROM_ONE)
def test_rules_with_one_premise(rule, formula, given):
    assert_states(theorem := rule(), formula, [a > 0, *given])
    assert theorem.axioms == {axioms.euler_integral}
    assert theorem.certificates == (("first", a),)


@pytest.mark.parametrize(("rule", "formula", "given"), FROM_TWO)
def test_rules_with_two_premises(rule, formula, given):
    assert_states(theorem := rule(), formula, [a > 0, b > 0, *given])
    assert theorem.axioms == {axioms.euler_integral, axioms.zeta_reflection}
    assert dict(theorem.certificates) == {"first": a, "second": b}


def test_a_note_changes_nothing_else():
    assert_states(theorem := logic.noting(first(x > 0), "note", y), x > 0, [a > 0])
    assert theorem.axioms == {axioms.euler_integral}
    assert dict(theorem.certificates) == {"first": a, "note": y}


def test_a_theorem_may_use_every_hypothesis_of_its_claim():
    assert logic.assume(x > 0).establishes(Claim(x > 0, (x > 0,)))


def test_an_exchanged_index_captures_nothing():
    outer = Sum(Sum(f(k), (k, 1, 2)), (j, 1, k))
    assert alike(equality.sides(sums.swap(outer))[1], Sum(Sum(f(i), (j, 1, k)), (i, 1, 2)))


@pytest.mark.parametrize(
    "rule",
    [
        lambda: logic.assume(x),
        lambda: equality.reflexive(same(x, x)),
        lambda: same(x > 0, same(x, x)),
        lambda: same(same(x, x), x > 0),
        lambda: logic.algebra([], 0 * x, 0 * (1 / x)),
        lambda: logic.algebra([], 0 * (1 / x), 0 * x),
        lambda: logic.algebra([], v, v),
        lambda: logic.generalise(first(x > 0), x, UNIVERSE),
        lambda: equality.under(Integral(floor(y), (y, 0, 1)), k, None),
        lambda: sums.empty(Sum(f(k), (k, -oo, n))),
        lambda: sums.swap(Sum(f(i, k), (i, 1, n), (k, 1, oo))),
        lambda: sums.swap(Sum(f(i, k), (i, 1, oo), (k, 1, n))),
        lambda: sums.swap(ForAll(f(i, k) > 0, (i, 1, m), (k, 1, n))),
        lambda: sums.linear("sum", k, span, []),
        lambda: sums.telescope(total, x, x),
        lambda: calculus.fundamental([], Integral(1, (x, 0, 1)), k, k),
        lambda: calculus.split(Integral(x, (x, oo, 1)), ZERO),
        lambda: calculus.split(Integral(x, (x, -1, -oo)), ZERO),
    ],
)
def test_refused(rule):
    with pytest.raises(Refused):
        rule()
