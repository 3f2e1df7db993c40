from fractions import Fraction

import pytest

from pyverify.conditions import Assumptions, domains, solver
from pyverify.conditions.lemmas import Lemma
from pyverify.language import *
from pyverify.language.terms import ONE, ZERO, Binder, Op

i, j, k, n = integers("i j k n")
x, y = reals("x y")
(f,) = functions("f")
C, sigma, z = map(sequence, ("C", "sigma", "z"))
positive_entries = z.in_(Tuples(n, Naturals))


@pytest.mark.parametrize(
    ("term", "enough", "too_little"),
    [
        (1 / x, x > 0, x >= 0),
        (Mod(n, k), k > 0, k >= 0),
        (sqrt(x), x >= 0, x > -1),
        (log(x), x > 0, x >= 0),
        (x**n, n >= 0, n >= -1),
        (x**y, (x >= 0) & (y >= 0), x >= 0),
        (x**y, (x < 0) & Eq(y, 2), (x < 0) & (y > 0)),
        (gamma(x), (x > -1) & Ne(x, 0), (x >= -1) & Ne(x, 0)),
        (gamma(x), (x > -3) & (x < -2), (x > -3) & (x <= -2)),
        (1 / gamma(n), n >= 1, n >= 0),
        (factorial(n), n >= 0, n >= -1),
        (harmonic(x), x > -1, x >= -1),
        (beta(x, y), (x > 0) & (y > 0), (x > 0) & (y > -1) & Ne(y, 0)),
        (rf(x, n), x < 1, x <= 1),
        (rf(x, n), x + n > 0, x + n >= 0),
        (ff(x, n), x > -1, x >= -1),
        (rf(x, y), (x > 0) & (y > 0), x > 0),
        (1 / rf(x, n), (n >= 0) & (x > -1) & Ne(x, 0), (n >= 0) & Ne(x, 0)),
        (1 / binomial(n, k), (0 <= k) & (k <= n), (0 <= k) & (0 <= n)),
        (binomial(x, y), (y > 0) & (x > y), x > 0),
        (zeta(x), x > 1, x >= 1),
        (tan(x), cos(x) > 0, (cos(x) >= 0) & (cos(x) < 1)),
        (asin(x), abs(x) <= 1, x <= 1),
        (z[k], positive_entries & (1 <= k) & (k <= n), positive_entries & (0 <= k) & (k <= n)),
        (z[k], positive_entries & (1 <= k) & (k <= n), positive_entries & (1 <= k) & (k <= n + 1)),
        (Sum(1 / (i - 200), (i, 0, n)), n < 200, n <= 200),
        (If(x > y, 1 / x, 0), y >= 0, y >= -1),
        (If(x > y, 0, 1 / x), y < 0, y <= 0),
        (Indicator((x <= y) | (1 / x > 0)), y >= 0, y <= 0),
        (Indicator((x > y) & (1 / x > 0)), y >= 0, y <= 0),
        (Sum(x**i, (i, 0, oo)), Sum(x**j, (j, 0, oo)) > 0, abs(x) < 2),
        (f(k), Defined(Sum(f(i), (i, 1, n))) & (1 <= k) & (k <= n), Defined(Sum(f(i), (i, 1, n))) & (1 <= k)),
        (f(x), f(x) > 0, (y > 0) | (f(x) > 0)),
        (f(x), If(f(x) > 0, 1, 0) >= 0, If(y > 0, f(x), 0) >= 0),
        (f(k, 2), Defined(Sum(f(i, 2), (i, k, k))), Defined(Sum(f(i, 1), (i, k, k)))),
        (Definition("one", [y], 1)(1 / x), x > 0, x >= 0),
        (1 / x, Defined(1 / x), Op("same", 1 / x, 1 / x)),
        (stirling2(n, k), stirling2(n, k) >= 0, n >= 0),
    ],
)
def test_where_a_term_has_a_value(term, enough, too_little):
    assert Assumptions.of([enough]).is_defined(term)
    assert not Assumptions.of([too_little]).is_defined(term)


@pytest.mark.parametrize(
    ("given", "true", "false"),
    [
        ([positive_entries], Sum(z[i], (i, 1, n)) >= n, Sum(z[i], (i, 1, n)) > n),
        ([x > 0, n >= 1], Sum(x, (i, 1, n)) > 0, Sum(x, (i, 1, n)) >= 1),
        ([x > 0], Sum(x, (i, 1, n)) >= 0, Sum(x, (i, 1, n)) > 0),
        ([x >= 0], Product(x + i, (i, 1, n)) > 0, Product(x + i, (i, 0, n)) > 0),
        ([x < 0], Ne(Product(x, (i, 1, n)), 0), Product(x, (i, 1, n)) > 0),
        ([sigma.in_(Permutations(3))], Ne(sigma[1], sigma[2]), sigma[1] < sigma[2]),
        ([sigma.in_(Permutations(3))], sigma[1] <= 3, sigma[1] < 3),
        ([C.in_(Partitions(n)), n >= 1], count(C, largest(C)) >= 1, count(C, largest(C) + 1) >= 1),
        ([positive_entries, n >= 1], z[1] <= largest(z), z[1] < largest(z)),
        ([positive_entries], largest(z) >= 0, largest(z) >= 1),
        ([z.in_(Compositions(n))], length(z) <= n + abs(Sum(z[i], (i, 1, length(z))) - length(z)), length(z) < 1),
        ([x.in_(Interval(1, y)), y < 1], x < 1, x > 1),
        ([k > 0], ForAll(k + i > 0, (i, 0, n)), ForAll(k > 0, (k, 0, n))),
        ([ForAll(f(i) > i, (i, 1, 5))], f(5) > 5, f(6) > 6),
        ([x > 0], x * gamma(x) / exp(y) > 0, x * y > 0),
        ([x < 0], Ne(x / (x - 1), 0), Ne(x * y, 0)),
        ([], Eq(Tuple(i * i, i, 3)[2], 4), Eq(Tuple(i * i, i, 3)[4], 16)),
        ([x >= -1], Defined(Product(x * i, (i, 1, 2))), Product(If(i > 1, 5, x), (i, 1, 2)) >= -1),
        *(([Defined(g)], g**2 > 0, (g + 1) ** 2 > 0) for g in (gamma(x), factorial(x), beta(x, y))),
        ([], ceiling(x) >= x, ceiling(x) > x),
        ([n > 0], Mod(k, n) >= 0, Mod(k, -n) >= 0),
    ],
)
def test_what_follows(given, true, false):
    assert Assumptions.of(given).holds(true)
    assert not Assumptions.of(given).holds(false)


def test_a_goal_with_no_value_does_not_hold():
    assert not Assumptions.of([]).holds((1 / x > 0) | (1 / x <= 0))
    assert not Assumptions.of([]).holds((1 / x).in_(Reals))


@pytest.mark.parametrize(
    "proviso",
    [
        ONE.in_(Range(1, 1 + 0 * floor(1 / y))),
        ForAll(1 / y > i, (i, 1, 2)) | ~ForAll(1 / y > i, (i, 1, 2)),
        Eq(0 * (1 / y), 0),
    ],
    ids=str,
)
def test_a_proviso_with_no_value_is_not_met(proviso):
    lemma = Binder("forall", y, Op("universe"), Op("provided", proviso, f(y) > 0))
    assert not Assumptions.of([lemma, Defined(f(0))]).holds(f(0) > 0)


@pytest.mark.parametrize(
    "lemma",
    [ForAll(f(j) > 0, (j, 1, j)), ForAll(ForAll(f(j) > 0, (j, 1, k)), (k, 1, j))],
    ids=str,
)
def test_the_variables_of_a_lemma_capture_nothing(lemma):
    known = Assumptions.of([lemma, Eq(k, 2), Defined(f(2))])
    assert not known.holds(f(2) > 0)
    assert known.assuming(j >= 2).holds(f(2) > 0)


def test_contradictions():
    assert Assumptions.of([x**2 + y**2 < 2, x * y > 1]).is_contradictory()
    assert not Assumptions.of([x**2 + y**2 <= 2, x * y >= 1]).is_contradictory()


def test_a_model_meets_the_hypotheses():
    assert Assumptions.of([Eq(3 * x, 1)]).model(n > x, n < 2) == {x: Fraction(1, 3), n: 1}
    assert Assumptions.of([x > 0]).model(x < 0) is None


def test_unknown_is_not_yes(monkeypatch):
    for procedure in "_answer", "_over_the_reals":
        monkeypatch.setattr(solver, procedure, lambda script: "unknown")
    (w,) = reals("unasked")
    assert not Assumptions.of([w > 1]).holds(w * w > w)


@pytest.mark.parametrize(
    "judgement",
    [Op("same", x, x), Op("provided", x > 0, x > 0), Binder("forall", x, Op("universe"), x**2 >= 0)],
    ids=str,
)
def test_a_judgement_is_no_term_with_a_value(judgement):
    known = Assumptions.of([])
    assert not known.is_defined(judgement) and not known.holds(judgement)


@pytest.mark.parametrize(("variables", "guards", "high"), [((k,), (), n), ((), (k > 0,), n), ((), (), k)])
def test_the_new_variable_of_a_lemma_is_none_of_its_others(variables, guards, high):
    body = ForAll(f(k) > 0, (k, 1, high))
    assert Lemma(variables, guards, body).inside(body).variables[-1] is not k


def test_a_density_has_a_value_only_where_its_formula_has(monkeypatch):
    """No law's formula lacks one where its conditions hold, but a new record's might."""
    monkeypatch.setattr(domains, "density_meaning", lambda law, point: 1 / point)
    needed = domains.requirements.__wrapped__(density(Uniform(0, 1), x))
    for given, is_enough in (x > 0, True), (x >= 0, False):
        assert all(any(map(Assumptions.of([given]).holds, ways)) for ways in needed) == is_enough


@pytest.mark.parametrize("relation", ["gt", "ge"])
def test_a_function_that_is_never_zero_may_be_negative(relation):
    known = Assumptions.of([-1 < x, x < 0])
    assert known.holds(Ne(gamma(x), 0))
    assert not known.holds(Op(relation, gamma(x), ZERO))
