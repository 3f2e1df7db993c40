"""The rules of analysis and probability: each conclusion with its side conditions, written out, and each refusal."""

from fractions import Fraction

import pytest
from brute_force import value

from pyverify import axioms
from pyverify.kernel import calculus, differentiation, equality, expectations, limits, order, series
from pyverify.kernel.bijections import reindex
from pyverify.kernel.derivatives import derivative
from pyverify.kernel.forge import derive, same
from pyverify.kernel.identities import differentiated
from pyverify.kernel.theorem import Refused
from pyverify.language import *
from pyverify.language.substitution import alike, canonical
from pyverify.language.terms import ONE, ZERO, Binder, Op
from pyverify.theories.hypergeometric import hyp2f1

i, j, k, m, n = integers("i j k m n")
a, b, t, x, y = reals("a b t x y")
f, g = functions("f g")
v, w, z = sequence("v", real=True), sequence("w"), sequence("z")
DRAWS, DRAWS_EXIST = Independent(Uniform(0, j), j, n), [n >= 0, ForAll(ZERO < j, (j, 1, n))]


def onward(term):
    return Sum(term, (k, m, oo))


def each(condition):
    return ForAll(condition, (k, m, oo))


def between(condition):
    return ForAll(condition, x.in_(Interval(a, b)))


def area(body, low, high):
    return Integral(body, (x, low, high))


def jet(body, variable, point, times):
    return Binder("derivative", variable, Op("jet", point, times), body)


def premise(formula, *given):
    return derive(formula, given, axioms=[axioms.euler_integral])


# A variable such as k or x that is free beside a binder of the same name must not be captured.
STATEMENTS = [
    (
        lambda: series.as_limit(onward(f(k)), j, n),
        same(onward(f(k)), Limit(Sum(f(k), (k, m, i + n)), i, j)),
        [Defined(j), Defined(n)],
    ),
    (
        lambda: series.as_limit(Sum(f(i), (i, m, oo)), j, i),
        same(onward(f(k)), Limit(Sum(f(k), (k, m, n + i)), n, j)),
        [Defined(j), Defined(i)],
    ),
    (
        lambda: series.halves(Sum(f(k), (k, -oo, n))),
        same(Sum(f(k), (k, -oo, n)), Sum(f(n - k), (k, 0, oo))),
        [Defined(n)],
    ),
    (
        lambda: series.grouped(onward(f(k)), 1),
        same(onward(f(k)), Sum(f(1 * k + m + 0), (k, 0, oo))),
        [Defined(m), Eq(Limit(f(1 * k + m + 0), k, 0), 0)],
    ),
    (
        lambda: series.alternating(onward((-1) ** k * f(k)), k),
        Defined(onward((-1) ** k * f(k))),
        [each(Defined((-1) ** k * f(k))), ForAll(f(j + 1) <= f(j), (j, k, oo)), Eq(Limit(f(j), j, k), 0)],
    ),
    (
        lambda: series.summable([a > 1], onward(k**-a)),
        Defined(onward(k**-a)),
        [a > 1, each(Defined(k**-a))],
    ),
    (
        lambda: series.summable([], Product(1 + 1 / k**2, (k, m, oo))),
        Defined(Product(1 + 1 / k**2, (k, m, oo))),
        [each(Defined(1 + 1 / k**2))],
    ),
    (
        lambda: series.weighted([a <= 0], onward(k**a * f(k))),
        Defined(onward(k**a * f(k))),
        [a <= 0, each(Defined(k**a)), each(f(k) >= 0), Defined(onward(f(k)))],
    ),
    (
        lambda: order.mean_value(log(x), x, a, b, strictly=True),
        log(b) > log(a),
        [b > a, Defined(log(a)), Defined(log(b)), between(Defined(log(x))), between(derivative(log(x), x) > 0)],
    ),
    (
        lambda: order.above_limit(premise(1 / x > 1 / (x + 1), x >= a, a > 0), x, a),
        1 / a > 0,
        [a > 0, Defined(a), Defined(ZERO)],
    ),
    (
        lambda: order.termwise(Sum(f(k), (k, m, n)), Sum(g(j) + k, (j, m, n))),
        Sum(f(k), (k, m, n)) >= Sum(g(j) + k, (j, m, n)),
        [Defined(Sum(f(k), (k, m, n))), Defined(Sum(g(j) + k, (j, m, n))), ForAll(f(j) >= g(j) + k, (j, m, n))],
    ),
    (
        lambda: order.termwise(Product(a, (k, m, n)), Product(b, (k, m, n))),
        Product(a, (k, m, n)) >= Product(b, (k, m, n)),
        [*(Defined(Product(c, (k, m, n))) for c in (a, b)), ForAll(a >= b, (k, m, n)), ForAll(b >= 0, (k, m, n))],
    ),
    (lambda: order.enclosed(1 / x, x, Fraction(1), Fraction(2)), 1 / x > 0, [x >= 1, x <= 2, Defined(1 / x)]),
    (lambda: differentiation.of_order_zero(jet(f(x), x, a, n)), same(jet(f(x), x, a, n), f(a)), [Defined(a), Eq(n, 0)]),
    (
        lambda: differentiation.in_stages(jet(f(x), x, a, n), floor(x), j),
        same(jet(f(x), x, a, n), jet(jet(f(t), t, y, floor(x)), y, a, j)),
        [floor(x) >= 0, j >= 0, Eq(floor(x) + j, n)],
    ),
    (
        lambda: differentiation.as_limit(jet(f(x), x, a, n)),
        same(jet(f(x), x, a, n), Limit((f(x) - f(a)) / (x - a), x, to=a)),
        [Eq(n, 1)],
    ),
    (
        lambda: differentiation.of_any_order(jet(x + log(b), x, a, n)),
        Defined(jet(x + log(b), x, a, n)),
        [n >= 0, Defined(a), Defined(a + log(b)), Defined(ONE * 1)],
    ),
    (
        lambda: differentiation.nearby(jet(f(x), x, a, n), y, premise(Eq(f(y), g(y)), b >= 0)),
        same(jet(f(x), x, a, n), jet(g(x), x, a, n)),
        [Defined(a), b >= 0],
    ),
    (
        lambda: differentiated(premise(between(Eq(x, y)), y > 0)),
        between(Eq(ONE, 0)),
        [y > 0, between(Defined(ONE)), between(Defined(ZERO))],
    ),
    (
        lambda: calculus.proper(Integral(1 / x, (x, a, b))),
        Defined(Integral(1 / x, (x, a, b))),
        [Defined(a), Defined(b), Defined(1 / a), Defined(1 / b), between(Defined(1 / x))],
    ),
    (
        lambda: calculus.between_ends(area(1 / x, a, b), x, log(x)),
        Eq(area(1 / x, a, b), log(b) - log(a)),
        [
            *(Defined(each) for end in (a, b) for each in (end, log(end), 1 / end)),
            between(Defined(log(x))),
            between(Eq(1 / x, 1 / x * 1)),
        ],
    ),
    (lambda: calculus.empty(area(f(x), a, b)), Eq(area(f(x), a, b), 0), [Eq(a, b)]),
    (
        lambda: calculus.split(area(f(x), a, b), y),
        same(area(f(x), a, b), area(f(x), a, y) + area(f(x), y, b)),
        [a < y, y < b, Defined(f(y))],
    ),
    (
        lambda: calculus.fundamental([y > 0], area(1, a, b), x, x),
        Eq(area(1, a, b), b - a),
        [y > 0, a < b, between(Defined(x)), between(Eq(ONE, 1))],
    ),
    (
        lambda: calculus.change_variable([y > 0], area(f(x), a, b), t, (a, b), t),
        same(area(f(x), a, b), area(f(x) * (1 * ONE), a, b)),
        [y > 0, a < b, between(Defined(x)), between(Ne(ONE, 0))],
    ),
    (lambda: limits.by_growth([a > 0], Limit(a, k, m)), Eq(Limit(a, k, m), a), [a > 0, each(Defined(a))]),
    (lambda: limits.at_a_point([x > 0], Limit(x, x, to=a, dir="+")), Eq(Limit(x, x, to=a, dir="+"), a), [x > 0]),
    (lambda: expectations.certain(x, Beta(a, b)), Eq(Expect(1, x, Beta(a, b)), 1), [a > 0, b > 0]),
    (
        lambda: expectations.of_sum(Expect(Sum(x**i, (i, 1, n)), x, Beta(i, b))),
        Eq(Expect(Sum(x**i, (i, 1, n)), x, Beta(i, b)), apart := Sum(Expect(x**j, x, Beta(i, b)), (j, 1, n))),
        [i > 0, b > 0, Defined(apart)],
    ),
    (
        lambda: expectations.of_all_draws(v, DRAWS, i, y, y**i),
        Eq(
            Expect(Product(v[i] ** i, (i, 1, n)), v, DRAWS), apart := Product(Expect(y**i, y, Uniform(0, i)), (i, 1, n))
        ),
        [*DRAWS_EXIST, Defined(apart)],
    ),
    (
        lambda: expectations.of_some_draws(v, DRAWS, y, [(i, y), (k, f(y))]),
        Eq(
            Expect(ONE * v[i] * f(v[k]), v, DRAWS),
            apart := ONE * Expect(y, y, Uniform(0, i)) * Expect(f(y), y, Uniform(0, k)),
        ),
        [*DRAWS_EXIST, i.in_(Range(1, n)), k.in_(Range(1, n)), Ne(i, k), Defined(apart)],
    ),
]


@pytest.mark.parametrize(("rule", "formula", "given"), STATEMENTS)
def test_what_a_rule_states(rule, formula, given):
    theorem = rule()
    assert alike(theorem.formula, formula)
    assert set(map(canonical, theorem.given)) == set(map(canonical, given))


@pytest.mark.parametrize(
    ("term", "slope"),
    [(Sum(x**k, (k, 1, 3)), 34), (Product(x + k, (k, 1, 2)), 9), (Integral(t**2, (t, 2 * x, x**2)), 414)],
    ids=str,
)
def test_the_derivative_of_a_binder_at_three(term, slope):
    assert value(derivative(term, x), {x: Fraction(3)}) == slope


def test_the_index_of_a_series_is_not_the_variable_of_that_name_outside_it():
    assert series.summable([k > 0], onward(1 / k**2)).formula is Defined(onward(1 / k**2))
    (primed,) = integers("k′")
    for start, lead in (k, ZERO), (m, k), (primed, ZERO), (m, primed):
        terms = Sum(f(k), (k, start, oo))
        partial = Sum(f(j), (j, start, n if lead is ZERO else n + lead))
        assert alike(series.as_limit(terms, ONE, lead).formula, same(terms, Limit(partial, n)))


def test_enclosures_leave_no_gap_between_their_pieces(monkeypatch):
    monkeypatch.setattr(order, "MOST_PIECES", 200)
    for dip in Fraction(2, 5), Fraction(1, 5):
        with pytest.raises(Refused):
            order.enclosed(abs(x - dip), x, Fraction(0), Fraction(1))


@pytest.mark.parametrize(
    ("term", "condition"),
    [
        (harmonic(x, 2), (x + 1 > 0) | ~Eq(floor(x + 1), x + 1)),
        (harmonic(1 / x, 2), Defined(1 / x)),
        (density(Exponential(rate=1 / a), x), Defined(1 / a)),
        (density(Independent(Exponential(rate=1 / j), j, n), v), ForAll(Defined(1 / j), (j, 1, n))),
        (Expect(k, k, Distribution(f(k), k.in_(Range(m, oo)))), Defined(onward(abs(k) * f(k)))),
    ],
    ids=str,
)
def test_a_term_is_unfolded_only_where_it_has_a_value(term, condition):
    assert canonical(condition) in map(canonical, equality.unfold(term).given)


def test_the_axioms_of_a_premise_are_kept():
    for theorem in (
        order.above_limit(premise(1 / x > 1 / (x + 1)), x, ONE),
        differentiation.nearby(jet(f(x), x, a, n), y, premise(Eq(f(y), g(y)))),
        differentiated(premise(between(Eq(x, y)))),
    ):
        assert theorem.axioms == {axioms.euler_integral}


@pytest.mark.parametrize(
    ("function", "condition"),
    [(b**x, b > 0), (Sum(k**x, (k, 0, n)), ForAll(k > 0, (k, 0, n)))],
)
def test_the_mean_value_theorem_needs_a_positive_base_for_a_varying_power(function, condition):
    assert canonical(condition) in map(canonical, order.mean_value(function, x, ZERO, ONE, strictly=False).given)


@pytest.mark.parametrize(
    "rule",
    [
        lambda: series.summable([], Product(1 / k**2 - 1, (k, 1, oo))),
        lambda: series.summable([], onward(1 + 1 / k**2)),
        lambda: series.weighted([], onward(1 + f(k))),
        lambda: series.weighted([], onward(k)),
        lambda: list(order._continuous(Sum(x**k, (k, 1, oo)), x)),
        lambda: list(order._continuous(Sum(1, (k, 1, floor(x))), x)),
        lambda: list(order._continuous(hyp2f1(x, a, b, a), x)),
        lambda: order.above_limit(premise(1 / x > 1 / (x + 1), x >= x / 2), x, x / 2),
        lambda: order.termwise(Product(a, (k, 1, n)), Product(b, (k, 1, n)), strictly=True),
        lambda: order.termwise(Product(a, (k, 1, oo)), Product(b, (k, 1, oo))),
        lambda: order.termwise(onward(a), onward(b), strictly=True),
        lambda: order.termwise(jet(x, x, a, ONE), jet(x - x, x, a, ONE)),
        lambda: order.enclosed(x, x, Fraction(0), Fraction(0)),
        lambda: differentiation.nearby(jet(sin(pi * x), x, a, n), k, premise(Eq(sin(pi * k), 0))),
        lambda: calculus.ordered(a, -oo),
        lambda: calculus.fundamental([], area(0, 0, 1 / a), x, ONE),
        lambda: calculus.fundamental([], area(0, 0, 1), k, ONE),
        lambda: limits.at_a_point([], Limit(1, x, to=1 / a)),
        lambda: limits.at_a_point([], Limit(1, k)),
        lambda: derivative(Sum(x, (k, 1, floor(x))), x),
        lambda: derivative(Integral(x * t, (t, 0, 1)), x),
        lambda: reindex(Product(2, z.in_(Tuples(1, Naturals))), w, [(w, Tuples(1, Naturals), z)]),
        lambda: reindex(Sum(i, (i, 1, 6)), j, [(j, Range(1, 6), i), (k, Naturals, ONE)]),
        lambda: expectations.of_sum(Sum(Sum(i, (i, 1, n)), (k, 1, n))),
        lambda: expectations.of_all_draws(v, Distribution(1, x.in_(Interval(0, 1))), i, y, y),
        lambda: expectations.of_all_draws(v, DRAWS, i, k, k),
        lambda: expectations.of_all_draws(z, Independent(Poisson(a), j, n), i, i, i),
    ],
)
def test_a_rule_refuses(rule):
    with pytest.raises(Refused):
        rule()
