from fractions import Fraction

import pytest
from mpmath import mp

from pyverify.engines.recompute import recompute, sample_points
from pyverify.evaluate import OutOfReach
from pyverify.evaluate.floats import approximate
from pyverify.language import Claim, Eq, Limit
from pyverify.language.read.reader import read_claim, read_term
from pyverify.proofs.pitman_yor import lemma_3_1, lemma_3_3, proposition_2_2
from pyverify.proofs.pitman_yor.sticks_sum_to_one import m, mean_left, parameters

KNOWN = {
    "Sum(rf(1,k)/rf(1+10/9,k),(k,0,oo))": "10",
    "Sum(1/k**2,(k,1,oo))": "pi**2/6",
    "Sum((-1)**k/(k+1),(k,0,oo))": "log(2)",
    "Sum(binomial(6,k),(k,0,oo))": "64",
    "Product(4*k**2/(4*k**2-1),(k,1,oo))": "pi/2",
    "Integral((1-x)**(-999/1000)*x,(x,0,1))": "1000000/1001",
    "Integral((1-(1-x)**2)*x**(-19/10),(x,0,1))": "20-10/11",
    "Integral(x**(-99/100)/(1+x)**(1/50),(x,0,oo))": "beta(1/100,1/100)",
    "Integral(exp(-x**2),(x,oo,-oo))": "-sqrt(pi)",
}


@pytest.mark.parametrize("text", KNOWN)
def test_thirty_digits(text):
    value, truth = (approximate(read_term(each), {}) for each in (text, KNOWN[text]))
    with mp.workdps(50):
        assert abs(value / mp.mpf(truth) - 1) < 1e-30


@pytest.mark.parametrize(
    "text",
    ["Sum(2**k,(k,0,oo))", "Sum(1/sqrt(k),(k,1,oo))", "Sum((-1)**k,(k,0,oo))", "Integral(exp(x),(x,0,oo))"],
)
def test_what_diverges_is_given_no_value(text):
    with pytest.raises(OutOfReach):
        approximate(read_term(text), {})


@pytest.mark.parametrize("module", [lemma_3_1, lemma_3_3, proposition_2_2])
def test_results_agree_and_slips_do_not(module):
    claim = module.proof.claim
    assert recompute(claim).status == "tested"
    left, right = claim.sides
    assert recompute(Claim(Eq(left, right * (1 + Fraction(1, 10**25))), claim.given)).status == "refuted"


def test_a_point_lies_near_the_edge_whatever_the_name():
    claim = read_claim("gamma(u + 1) == u*gamma(u)", ["0 < u < 1"]).claim
    assert [Fraction(9, 10)] in [list(point.values()) for point in sample_points(claim)]


def test_mpmath_alone_refutes_nothing():
    found = recompute(read_claim("Sum(Max(k - 100, 1)/2**k, (k, 1, oo)) == 1 + 1/2**100").claim)
    assert found.status == "tested"
    found = recompute(read_claim("Sum(Max(k - 20, 1)/2**k, (k, 1, oo)) == 1 + 1/2**20").claim)
    assert (found.status, found.witness) == ("undecided", None)
    assert found.counts["disagreements"] == 1


@pytest.mark.thorough
def test_a_limit_of_expectations_is_extrapolated_from_exact_terms():
    assert recompute(Claim(Eq(Limit(mean_left(m), m), 0), parameters)).status == "tested"
    assert recompute(Claim(Eq(Limit(mean_left(m), m), 1), parameters)).counts["disagreements"] == 1
