"""The search finds a witness of the right kind for what is wrong, and none for what is right."""

import json
import re
from fractions import Fraction
from pathlib import Path

import pytest

from pyverify.engines.calls import is_plausible
from pyverify.engines.hunt import hunt
from pyverify.language.read.reader import read_claim
from pyverify.points.compare import failure_at
from pyverify.points.witnesses import exceptional_sets, minimise, point_of
from pyverify.proofs.pitman_yor import lemma_2_3, lemma_3_3, theorem_2_1

DATA = Path(__file__).parent.parent / "data"
CASES = {
    case["id"]: case
    for name in ("field", "traps", "fresh_traps")
    for case in map(json.loads, (DATA / f"{name}.jsonl").read_text().splitlines())
}
CAUGHT = {"false": {"refuted", "undefined"}, "undefined": {"undefined"}, "vacuous": {"vacuous"}}
# Undamped waves, a logarithm of a logarithm, and a singularity at an irrational end.
OUT_OF_REACH = {
    "divergent-sine",
    "divergent-cosine-series",
    "integral-dirichlet",
    "slow-iterated-log",
    "integral-irrational-end",
}


def claim_of(name):
    case = CASES[name]
    return read_claim(case["claim"], case["given"], case["integers"]).claim


@pytest.mark.parametrize("name", [name for name, case in CASES.items() if case["truth"] != "true"])
def test_untrue_claims_are_caught(name):
    claim = claim_of(name)
    found = hunt(claim)
    assert found.status in ({"undecided"} if name in OUT_OF_REACH else CAUGHT[CASES[name]["truth"]])
    if found.witness:
        assert failure_at(claim, point_of(claim, found.witness), thorough=True)


@pytest.mark.parametrize("name", [name for name, case in CASES.items() if case["truth"] == "true"])
def test_true_claims_are_not_faulted(name):
    # The thorough search takes a second on a series with parameters, so it is kept for the traps' twins.
    is_quick = not name.endswith("-twin") or "oo" in CASES[name]["claim"]
    found = hunt(claim_of(name), quick=is_quick)
    assert found.status == "tested" or (is_quick and re.search("only one value|rough estimate", found.summary))
    assert is_plausible(found)


ERRATA = {slip.id: slip for module in (lemma_2_3, lemma_3_3, theorem_2_1) for slip in module.proof.errata}


@pytest.mark.parametrize("name", ERRATA)
def test_errata_have_small_witnesses(name):
    found = hunt(ERRATA[name].claim)
    assert found.status == ERRATA[name].expect
    numbers = [x for value in found.witness.point.values() for x in (value if isinstance(value, tuple) else [value])]
    assert max(max(abs(x.numerator), x.denominator) for x in numbers) <= 4


@pytest.mark.parametrize(("name", "n"), [("late-partial-row", 11), ("late-abs-kink", 1001), ("pole-far-in-range", 200)])
def test_late_witnesses_are_the_first(name, n):
    assert hunt(claim_of(name)).witness.point == {"n": n}


def test_minimise_keeps_the_kind_of_failure():
    claim = read_claim("Sum(x, (k, 1, n)) == 1/(x - 1)", ["n >= 2"]).claim
    point = {variable: 37 if variable.name == "n" else Fraction(-41, 17) for variable in claim.variables}
    witness = minimise(claim, failure_at(claim, point))
    assert witness.point == {"n": 2, "x": 0}
    assert not witness.cause


@pytest.mark.parametrize(
    ("name", "condition"),
    [("weighted-geometric-at-one", "x == 1"), ("cancel-difference", "x == y"), ("gosper-certificate-pole", "n == 1")],
)
def test_exceptional_sets(name, condition):
    claim = claim_of(name)
    assert condition in map(str, exceptional_sets(claim, hunt(claim).witness)[:2])


def test_no_point_means_no_test():
    found = hunt(read_claim("x**4 == 4", ["x**2 == 2"]).claim)
    assert (found.status, found.counts["points"]) == ("undecided", 0)


@pytest.mark.parametrize("quick", [True, False])
@pytest.mark.parametrize("rate", ["1", "a"])
def test_an_estimate_that_misses_a_peak_is_no_test(rate, quick):
    text = f"Integral(exp(-{rate}*x) + exp(-(x - 1000)^2)*log(log(x + 3)), (x, 0, oo)) == 1/{rate}"
    found = hunt(read_claim(text, [f"{rate} > 0"]).claim, quick=quick)
    assert (found.status, found.counts["points"]) == ("undecided", 0)


def test_a_sum_over_sequences_is_kept_to_few_items():
    claim = read_claim("Sum(1, z in Compositions(n)) == 2^(n - 1)", "n >= 1").claim
    assert hunt(claim).counts["points"] <= 12


@pytest.mark.parametrize(
    "text", ["Integral(sin(x)/x, (x, 0, oo)) == pi/2", "Integral(cos(x)/sqrt(x), (x, 0, oo)) == sqrt(pi/2)"]
)
def test_a_conditionally_convergent_integral_is_no_fault(text):
    assert hunt(read_claim(text).claim).status == "undecided"


def test_a_series_of_a_recursive_definition_is_given_up():
    claim = read_claim("Sum(stirling1(k, 2)*x^k/k!, (k, 2, oo)) == log(1 - x)^2/2", ["0 < x < 1"], []).claim
    assert hunt(claim, quick=True).status == "undecided"


@pytest.mark.parametrize(("variance", "is_right"), [(5, True), (3, False)])
def test_an_integral_over_the_mean_of_a_normal_law_is_evaluated(variance, is_right):
    marginal = "Expect(density(Normal(2*m, sd=1), y), m, Normal(0, sd=1))"
    claim = read_claim(f"{marginal} == density(Normal(0, variance={variance}), y)").claim
    assert (failure_at(claim, dict.fromkeys(claim.variables, 1)) is None) is is_right


def test_a_term_equals_itself_only_where_it_has_a_value():
    claim = read_claim("If(pi/x == pi/x, 1, 2) == 1").claim
    assert failure_at(claim, dict.fromkeys(claim.variables, 3)) is None
    assert failure_at(claim, dict.fromkeys(claim.variables, 0)).cause
