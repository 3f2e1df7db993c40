"""Every axiom is checked like any other claim; the classical ones on the edges of their hypotheses too."""

from fractions import Fraction
from itertools import product

import pytest
from mpmath import fp

from pyverify.conditions import Assumptions
from pyverify.engines.fuzz import fuzz
from pyverify.engines.recompute import recompute
from pyverify.engines.sweep import sweep
from pyverify.evaluate import OutOfReach, exact_value
from pyverify.evidence import Status
from pyverify.kernel import axioms
from pyverify.language import And, Claim, Eq, Indicator, Lambda, integers, log, reals, sequence, sqrt
from pyverify.language.records import function_of
from pyverify.language.sorts import Sort
from pyverify.language.substitution import body_at, substitute
from pyverify.language.terms import Binder, Number, as_term
from pyverify.points.compare import is_admissible, is_met

HALF = Fraction(1, 2)

# Levin's transform does not settle on these at every point. test_series.py holds them against other values.
UNSETTLED = {axioms.even_fractions, axioms.odd_fractions, axioms.polar_exponential, axioms.polar_logarithm}
UNSETTLED |= {axioms.digamma_taylor, axioms.log_gamma_taylor, axioms.hurwitz_taylor, axioms.double_fractions}
UNSETTLED |= {axioms.dirichlet_marginal}  # The engines seldom reach an integral over a simplex: see below.

# These nest one binder in another, or settle slowly. Each is checked where an engine reaches it.
(y,), (j, k) = reals("y"), integers("j k")
INSTANCES = {
    axioms.termwise_integral: [{"f": Lambda(k, (-1) ** k), "a": a} for a in (1, 3 * HALF)],
    axioms.fubini_triangle: [{"f": Lambda((k, j), (-1) ** j / 2**k), "low": low} for low in (0, 1)],
    axioms.riemann_sums: [{"f": Lambda(y, y**3 - y + 1), "low": low, "c": low - 1, "m": 1} for low in (0, 1)],
    axioms.beta_derivatives: [{"p": 1, "q": 2, "m": m, "n": n} for m, n in ((0, 0), (2, 0), (0, 1), (1, 1))],
    axioms.euler_sum: [{"m": m} for m in (2, 3, 4)],
    axioms.hurwitz_formula: [{"s": 2, "a": 1}, {"s": 5 * HALF, "a": HALF}, {"s": 3 * HALF, "a": 1}],
}


def is_classical(axiom):
    """Whether it is about special functions, and so beyond the exact sweep."""
    is_swept = axiom in (axioms.euler_integral, axioms.partitions_by_sizes, axioms.multinomial_moments)
    return any(map(function_of, axiom.claim.formula.walk())) and not is_swept


@pytest.mark.parametrize("axiom", axioms.LISTED, ids=lambda axiom: axiom.id)
def test_in_general(axiom):
    if axiom in INSTANCES:
        assert not fuzz(axiom.claim, 0).status.is_fault
        return
    if axiom in UNSETTLED:
        assert not any(found.status.is_fault for found in (fuzz(axiom.claim, 0), recompute(axiom.claim)))
        return
    assert fuzz(axiom.claim, 0).status is Status.TESTED
    if is_classical(axiom):
        assert recompute(axiom.claim).status is Status.TESTED
    else:
        assert sweep(axiom.claim, 3).status is Status.EXACT


@pytest.mark.parametrize("axiom", INSTANCES, ids=lambda axiom: axiom.id)
def test_at_instances(axiom):
    for claim in (Claim(axiom.claim.formula.where(**values)) for values in INSTANCES[axiom]):
        statuses = fuzz(claim, 0).status, recompute(claim).status
        assert Status.TESTED in statuses
        assert not any(status.is_fault for status in statuses)


def marginal_side(side, shapes, place):
    term = axioms.dirichlet_marginal.claim.sides[side].where(f=Lambda(y, y**3 - y))
    values = {"v": tuple(map(Fraction, shapes)), "t": place}
    return exact_value(term, {variable: values[variable.name] for variable in term.free})


@pytest.mark.parametrize("place", [1, 2])
def test_the_marginal_of_two_shares_exactly(place):
    assert marginal_side(0, (HALF, 3), place) == marginal_side(1, (HALF, 3), place)


@pytest.mark.parametrize("place", [1, 2, 3])
def test_the_marginal_of_three_shares_by_quadrature(place):
    def integral(f):
        def weighted(first, part):
            shares = first, (1 - first) * part, (1 - first) * (1 - part)
            return f(shares[place - 1]) * shares[0] * shares[2] ** 2 * (1 - first)

        return fp.quad(weighted, [0, 1], [0, 1])

    mean = integral(lambda y: y**3 - y) / integral(lambda y: 1)
    assert float(marginal_side(1, (2, 1, 3), place)) == pytest.approx(mean)


def admits(axiom, values):
    return is_admissible(axiom.claim, {variable: Fraction(values[variable.name]) for variable in axiom.claim.variables})


@pytest.mark.parametrize(
    ("axiom", "values"),
    [
        (axioms.binomial_series, {"p": 0, "x": 1}),
        (axioms.binomial_series, {"p": -HALF, "x": 1}),
        (axioms.binomial_series, {"p": -2, "x": 1}),
        (axioms.binomial_series, {"p": HALF, "x": -1}),
        (axioms.binomial_series, {"p": 3, "x": 0}),
        (axioms.exponential_series, {"x": 0}),
        (axioms.logarithmic_series, {"x": -1}),
        (axioms.squared_arcsine_series, {"x": -1}),
        (axioms.incomplete_gamma_series, {"a": -3 * HALF, "x": 2}),
        (axioms.hurwitz_taylor, {"s": 3 * HALF, "a": HALF, "x": 0}),
        (axioms.hurwitz_taylor, {"s": 3 * HALF, "a": HALF, "x": -HALF / 4}),
        (axioms.double_fractions, {"a": 0, "x": -HALF}),
        (axioms.double_fractions, {"a": -HALF / 3, "x": HALF}),
        (axioms.kummer_transformation, {"p": -2, "r": -HALF, "x": 3}),
        (axioms.gauss_sum, {"p": -2, "q": HALF / 2, "r": -HALF}),
        (axioms.gauss_sum, {"p": 0, "q": HALF, "r": 1}),
        (axioms.digamma_series, {"p": -2, "r": HALF}),
        (axioms.harmonic_integral, {"s": -HALF}),
        (axioms.harmonic_integral, {"s": 0}),
        (axioms.gauss_multiplication, {"m": 1, "x": -HALF}),
        (axioms.gauss_multiplication, {"m": 3, "x": -3 * HALF}),
    ],
)
def test_on_an_edge(axiom, values):
    assert admits(axiom, values)
    assert recompute(Claim(axiom.claim.formula.where(**values))).status is Status.TESTED


@pytest.mark.parametrize(
    ("axiom", "values"),
    [
        (axioms.binomial_series, {"p": 1, "x": -1}),
        (axioms.binomial_series, {"p": HALF, "x": 1}),
        (axioms.logarithmic_series, {"x": 1}),
        (axioms.gauss_sum, {"p": HALF, "q": HALF, "r": 1}),
        (axioms.gauss_sum, {"p": -3 * HALF, "q": -HALF, "r": -1}),
        (axioms.digamma_series, {"p": 1, "r": 1}),
        (axioms.zeta_series, {"s": 1}),
        (axioms.incomplete_gamma_series, {"a": -1, "x": 2}),
        (axioms.hurwitz_taylor, {"s": 2, "a": 1, "x": -1}),
        (axioms.double_fractions, {"a": 0, "x": 0}),
        (axioms.gamma_integral, {"p": 0, "r": 1}),
        (axioms.gamma_integral, {"p": 1, "r": 0}),
        (axioms.harmonic_integral, {"s": -1}),
        (axioms.frullani_integral, {"p": 0, "q": 1}),
        (axioms.gauss_multiplication, {"m": 2, "x": -HALF}),
        (axioms.gauss_multiplication, {"m": 0, "x": 1}),
        (axioms.binomial_theorem, {"n": 0, "m": 1, "x": 1, "y": -1}),
        (axioms.vandermonde_sum, {"n": 0, "m": 1, "p": 0, "q": 0}),
        (axioms.beta_derivatives, {"p": 1, "q": 1, "m": -1, "n": 0}),
        (axioms.beta_derivatives, {"p": 1, "q": 1, "m": 0, "n": -1}),
        (axioms.hurwitz_formula, {"s": 1, "a": 1}),
        (axioms.euler_sum, {"m": 1}),
        (axioms.binomial_series, {"p": HALF, "x": -2}),
        (axioms.euler_representation, {"p": 1, "q": 1, "r": 2, "x": 1}),
        (axioms.wallis_integral, {"p": 0, "q": -1}),
        (axioms.gamma_derivatives, {"p": 1, "r": 1, "m": -1}),
        (axioms.bessel_integral, {"p": 0, "q": 1, "m": 0, "n": -1}),
        (axioms.zeta_reflection, {"s": 1}),
        (axioms.polar_logarithm, {"r": 1, "x": 0, "y": 0}),
        (axioms.polar_logarithm, {"r": 2, "x": 2, "y": 0}),
        (axioms.hurwitz_taylor, {"s": 1, "a": 1, "x": 0}),
        (axioms.hurwitz_taylor, {"s": 2, "a": 1, "x": 1}),
    ],
)
def test_nothing_is_said_where_a_side_has_no_value(axiom, values):
    assert not admits(axiom, values)


@pytest.mark.parametrize(
    ("axiom", "values"),
    [
        (axioms.binomial_theorem, {"n": 1, "m": -1, "x": 1, "y": 1}),
        (axioms.vandermonde_sum, {"n": 1, "m": -1, "p": HALF, "q": 3}),
        (axioms.bessel_integral, {"p": 1, "q": 1, "m": -1, "n": -1}),
    ],
)
def test_nothing_is_said_where_the_sides_differ(axiom, values):
    assert not admits(axiom, values)


def is_broken(condition):
    """Whether it is shown false, or to have no value. One about all members of a domain is tried at a few."""
    if isinstance(condition, Binder):
        members = [*map(Number, range(4)), *([Number(HALF)] if condition.variable.sort is Sort.REAL else [])]
        return any(is_met(x.in_(condition.domain), {}) and is_broken(body_at(condition, x)) for x in members)
    try:
        return not is_met(condition, {})
    except OutOfReach:
        return False


STAIRS = Lambda((k, j), Indicator(Eq(k, j)) - Indicator(Eq(k, j + 1)))  # its rows add up to 1, and its columns to 0
SWELL = Lambda((k, y), (k + 2) * y ** (k + 1) - (k + 1) * y**k)  # each has mean 0 on (0, 1), and their sum is −1
ALL_POINTS = {"low": 0, "c": 0, "m": 1}


@pytest.mark.parametrize(
    ("axiom", "values"),
    [
        (axioms.term_bound, {"f": Lambda(k, -1), "low": 1, "high": 2, "t": 1}),
        (axioms.tonelli_expectation, {"f": SWELL, "low": 0, "p": 1, "q": 1}),
        (axioms.partitions_by_sizes, {"f": Lambda(k, 1), "g": Lambda(k, 1 / (k - 1)), "n": 2}),
        (axioms.termwise_integral, {"f": Lambda(k, (-1) ** k * (k + 1)), "a": 1}),
        (axioms.fubini_triangle, {"f": STAIRS, "g": Lambda((k, j), 0), "low": 0}),
        (axioms.fubini_triangle, {"f": STAIRS, "g": Lambda((k, j), 1), "low": 0}),
        (axioms.stolz_cesaro, {"f": Lambda(k, 1), "g": Lambda(k, 2 - 1 / k), "low": 1}),
        (axioms.stolz_cesaro, {"f": Lambda(k, k), "g": Lambda(k, k + 1 + (-1) ** k * sqrt(k)), "low": 1}),
        (axioms.stolz_cesaro, {"f": Lambda(k, 1), "g": Lambda(k, k), "low": 0}),
        (axioms.stolz_cesaro, {"f": Lambda(k, k**2), "g": Lambda(k, k), "low": 1}),
        (axioms.riemann_sums, {"f": Lambda(y, log(abs(2 * y - 1))), **ALL_POINTS}),
        (axioms.riemann_sums, {"f": Lambda(y, 1 / sqrt(abs(y))), **ALL_POINTS}),
        (axioms.riemann_sums, {"f": Lambda(y, 1 / sqrt(abs(1 - y))), **ALL_POINTS}),
        (axioms.riemann_sums, {"f": Lambda(y, 1 / (y + 1)), **ALL_POINTS, "low": -1}),
        (axioms.riemann_sums, {"f": Lambda(y, 1 / (y - 2)), **ALL_POINTS, "c": 1}),
        (axioms.riemann_sums, {"f": Lambda(y, y), **ALL_POINTS, "m": 0}),
    ],
    ids=lambda each: getattr(each, "id", ""),
)
def test_a_function_for_which_the_formula_fails_breaks_a_hypothesis(axiom, values):
    at = {variable: as_term(values[variable.name]) for variable in And(*axiom.claim.given).free}
    assert any(is_broken(substitute(condition, at)) for condition in axiom.claim.given)


@pytest.mark.parametrize("axiom", [axioms.sum_by_fibres, axioms.product_by_fibres], ids=lambda axiom: axiom.id)
def test_fibres_need_no_value_at_zero(axiom):
    assert exact_value(axiom.claim.formula.where(f=Lambda(j, 1 / j)), {sequence("z"): (2, 1, 2), k: 2}) is True


@pytest.mark.parametrize("axiom", [axioms.riemann_sums], ids=lambda axiom: axiom.id)
def test_riemann_sums_keep_to_the_interval(axiom):
    first = body_at(axiom.claim.sides[0], Number(1))
    for low, c in product((0, 1), (-1, 0)):
        assert exact_value(first.where(f=Lambda(y, Indicator((y < 0) | (y > 1))), low=low, c=c), {}) == 0


@pytest.mark.parametrize("axiom", [axioms.termwise_integral], ids=lambda axiom: axiom.id)
def test_a_series_that_converges_may_have_an_integral_that_does_not_converge_absolutely(axiom):
    assert all(map(Assumptions.of(axiom.claim.given).is_defined, axiom.claim.sides))
