"""The rules for series, each without one of its conditions; and the axioms that Levin's transform does not settle."""

from fractions import Fraction

import pytest
from brute_force import inexact, mp, value_or_none

from pyverify.conditions import Assumptions
from pyverify.evaluate.balls import enclose
from pyverify.kernel import axioms, logic, series
from pyverify.kernel.identities import differentiated
from pyverify.kernel.theorem import Refused
from pyverify.language import *
from pyverify.language.substitution import alike, by_name
from pyverify.language.terms import ONE, ZERO
from pyverify.points.compare import is_admissible
from pyverify.search.prover import start

j, k = integers("j k")
x, y = reals("x y")
(p,) = functions("p")
MASS = [ForAll(p(k) >= 0, (k, 1, oo)), Eq(Sum(p(k), (k, 1, oo)), 1)]


def from_one(term):
    return Sum(term, (k, 1, oo))


@pytest.mark.parametrize(
    ("rule", "given"),
    [
        (lambda: series.summable([], from_one(1 / k)), []),
        (lambda: series.summable([], from_one(1 / (k * log(k + 1)))), []),
        (lambda: series.summable([], from_one(1 / (k - 2) ** 2)), []),
        (lambda: series.summable([abs(x) <= 1], from_one(x**k)), [abs(x) <= 1]),
        (lambda: series.summable([], Product(1 + 1 / k, (k, 1, oo))), []),
        (lambda: series.summable([], Product(2 + 1 / k**2, (k, 1, oo))), []),
        (lambda: series.summable([], Sum(1 / (k**2 + 2**k), (k, -oo, oo))), []),
        (lambda: series.weighted([], from_one(log(k) * p(k))), MASS),
        (lambda: series.weighted([], from_one(1 / (k - 2) * p(k))), MASS),
        (lambda: series.weighted([], from_one((-1) ** k * p(k))), MASS[1:]),
        (lambda: series.weighted([], from_one(1 / k * p(k))), MASS[:1]),
        (lambda: series.dominated(from_one(-1 / k), p(k)), MASS),
        (lambda: series.dominated(from_one(p(k)), p(k)), MASS[:1]),
        (lambda: series.grouped(from_one((-1) ** k), 2), []),
        (lambda: series.grouped(from_one(1 / k**2), 0), []),
        (lambda: series.regrouped(from_one((-1) ** k), 2), []),
        (lambda: series.alternating(from_one((-1) ** k * (1 + 1 / k)), ONE), []),
        (lambda: series.alternating(from_one((-1) ** k * ((-1) ** k / k)), ONE), []),
        (lambda: series.alternating(from_one((-1) ** k * (1 / (k - 1))), ONE + 1), []),
        (lambda: series.alternating(from_one((-1) ** j * (1 / k)), ONE), []),
        (lambda: series.as_limit(from_one(1 / k**2), ONE, floor(1 / x)), []),
        (lambda: series.halves(from_one(1 / k**2)), []),
    ],
)
def test_a_rule_refuses_without_a_condition(rule, given):
    with pytest.raises(Refused):
        start(*given).settle(rule())


def test_what_the_rules_say():
    halves = Sum(p(k), (k, 0, oo)) + Sum(p(-1 - k), (k, 0, oo))
    assert alike(series.halves(Sum(p(k), (k, -oo, oo))).formula.parts[1], halves)
    assert alike(series.halves(Sum(p(k), (k, -oo, j))).formula.parts[1], Sum(p(j - k), (k, 0, oo)))
    pairs = Sum(p(2 * k + j + 0) + p(2 * k + j + 1), (k, 0, oo))
    assert alike(series.grouped(Sum(p(k), (k, j, oo)), 2).formula.parts[1], pairs)
    assert start().settle(series.alternating(from_one((-1) ** k * (1 / k)), ONE)).given == ()


def test_an_identity_is_differentiated_only_over_an_interval_and_where_it_is_smooth():
    slopes = differentiated(logic.assume(ForAll(Eq(abs(x), sqrt(x**2)), x.in_(Interval(-1, 1)))))
    assert not any(map(Assumptions.of([]).holds, slopes.given[1:]))
    with pytest.raises(Refused):
        differentiated(logic.assume(ForAll(Eq(sin(pi * k), ZERO), (k, 1, oo))))


F = Fraction
POWER_SERIES = [
    (axioms.polar_exponential, {"r": F(-5, 2), "x": F(2), "y": F(1, 3)}),
    (axioms.polar_logarithm, {"r": F(-1, 2), "x": F(4), "y": F(1, 3)}),
    (axioms.digamma_taylor, {"a": F(3, 2), "x": F(-1, 2)}),
    (axioms.log_gamma_taylor, {"a": F(1, 2), "x": F(1, 5)}),
]


@pytest.mark.parametrize(("axiom", "values"), POWER_SERIES, ids=lambda each: getattr(each, "id", ""))
def test_a_power_series_against_its_first_terms(axiom, values):
    whole, value = axiom.claim.sides
    point = dict(zip(by_name(axiom.claim.variables, values), values.values(), strict=True))
    assert is_admissible(axiom.claim, point)
    first = whole.rebuild(Range(whole.domain.parts[0], 40), whole.body)
    assert abs(enclose(first - value, point)) < 1e-10


@pytest.mark.parametrize("axiom", [axioms.even_fractions, axioms.odd_fractions], ids=lambda axiom: axiom.id)
def test_partial_fractions_against_the_complex_cotangent(axiom):
    values = {"a": F(-4, 3), "x": F(-1, 2)}
    point = dict(zip(by_name(axiom.claim.variables, values), values.values(), strict=True))
    cot = mp.pi * mp.cot(mp.pi * mp.mpc(inexact(values["a"]), inexact(values["x"])))
    expected = cot.real if axiom is axioms.odd_fractions else -cot.imag / inexact(values["x"])
    assert abs(value_or_none(axiom.claim.sides[1], point) - expected) < 1e-25
    assert abs(enclose(axiom.claim.sides[0], point) - float(expected)) < 1e-5
