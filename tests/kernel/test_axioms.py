"""Every axiom is checked like any other claim; the classical ones on the edges of their hypotheses too."""

from fractions import Fraction

import pytest

from pyverify.engines.fuzz import fuzz
from pyverify.engines.recompute import recompute
from pyverify.engines.sweep import sweep
from pyverify.evidence import Status
from pyverify.kernel import axioms
from pyverify.language import Claim
from pyverify.language.records import function_of
from pyverify.points.compare import is_admissible

HALF = Fraction(1, 2)

# Levin's transform does not settle on these at every point. test_series.py holds them against other values.
UNSETTLED = {axioms.even_fractions, axioms.odd_fractions, axioms.polar_exponential, axioms.polar_logarithm}
UNSETTLED |= {axioms.digamma_taylor, axioms.log_gamma_taylor}


def is_classical(axiom):
    """Whether it is about special functions, and so beyond the exact sweep."""
    is_swept = axiom in (axioms.euler_integral, axioms.partitions_by_sizes)
    return any(map(function_of, axiom.claim.formula.walk())) and not is_swept


@pytest.mark.parametrize("axiom", axioms.LISTED, ids=lambda axiom: axiom.id)
def test_in_general(axiom):
    if axiom in UNSETTLED:
        assert not any(found.status.is_fault for found in (fuzz(axiom.claim, 0), recompute(axiom.claim)))
        return
    assert fuzz(axiom.claim, 0).status is Status.TESTED
    if is_classical(axiom):
        assert recompute(axiom.claim).status is Status.TESTED
    else:
        assert sweep(axiom.claim, 3).status is Status.EXACT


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
        (axioms.gamma_integral, {"p": 0, "r": 1}),
        (axioms.gamma_integral, {"p": 1, "r": 0}),
        (axioms.harmonic_integral, {"s": -1}),
        (axioms.frullani_integral, {"p": 0, "q": 1}),
        (axioms.gauss_multiplication, {"m": 2, "x": -HALF}),
        (axioms.gauss_multiplication, {"m": 0, "x": 1}),
    ],
)
def test_nothing_is_said_where_a_side_has_no_value(axiom, values):
    assert not admits(axiom, values)
