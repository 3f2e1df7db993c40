from fractions import Fraction

import pytest

from pyverify.check.findings import Findings
from pyverify.check.verdicts import ExitCode, exit_code, weakest, worst
from pyverify.engines.calls import KERNEL, Derivation
from pyverify.evidence import Evidence, Status, Witness
from pyverify.language import Claim, Eq, reals

(x,) = reals("x")
PROOF = Derivation(KERNEL, Status.PROVED, "", axioms=("euler-integral",))
REFUSAL = Evidence(KERNEL, Status.UNDECIDED, "no rule applies")
SWEPT, FUZZED = Evidence("sweep", Status.EXACT, ""), Evidence("fuzz", Status.TESTED, "")


def failure(engine, value, status=Status.REFUTED):
    return Evidence(engine, status, "", witness=Witness({"x": Fraction(value)}))


def gathered(*evidence):
    findings = Findings(Claim(Eq(x, x)))
    findings.evidence.update({found.engine: found for found in evidence})
    return findings


def weigh(*evidence):
    return gathered(*evidence).verdict()


def test_a_theorem_counts_only_with_an_admissible_point():
    assert weigh(PROOF).status == "undecided"
    assert weigh(PROOF, Evidence("hypotheses", Status.UNDECIDED, "", {"models": 0})).status == "undecided"
    assert weigh(PROOF, Evidence("hypotheses", Status.UNDECIDED, "", {"models": 1})).status == "proved"
    assert weigh(PROOF, Evidence("fuzz", Status.UNDECIDED, "", {"points": 0})).status == "undecided"
    assert weigh(PROOF, Evidence("fuzz", Status.UNDECIDED, "only one value of x", {"points": 1})).status == "proved"
    assert weigh(PROOF, FUZZED).axioms == ("euler-integral",)


def test_contradictory_hypotheses_outrank_a_theorem():
    assert weigh(PROOF, SWEPT, Evidence("hypotheses", Status.VACUOUS, "")).status == "vacuous"


def test_without_a_theorem_the_best_check_stands_and_says_why():
    verdict = weigh(REFUSAL, FUZZED, SWEPT)
    assert (verdict.status, verdict.stopped, verdict.counterexample) == ("exact", "no rule applies", None)


def test_the_smallest_witness_is_kept():
    assert weigh(failure("sweep", "22/7"), failure("fuzz", 1), failure("hunt", 90)).counterexample == {"x": 1}


def test_a_counterexample_to_a_theorem_is_an_internal_error():
    verdict = weigh(PROOF, SWEPT, failure("fuzz", 1))
    assert verdict.status == "refuted"
    assert "kernel proved" in verdict.internal_error
    assert exit_code(verdict.status, Status.UNDECIDED) == 1


@pytest.mark.parametrize(
    ("status", "required", "code"),
    [("proved", "proved", 0), ("exact", "proved", 3), ("exact", "tested", 0), ("vacuous", "undecided", 1)],
)
def test_exit_codes(status, required, code):
    assert exit_code(Status(status), Status(required)) == code


def test_a_fault_outranks_weakness():
    assert weakest([Status.UNDECIDED, Status.UNDEFINED, Status.PROVED]) == "undefined"
    assert (worst([0, 3, 1]), worst([0, 3]), worst([])) == (1, 3, 0)


def test_a_crash_outranks_every_other_exit_code():
    assert worst(ExitCode) is ExitCode.CRASHED


def test_a_theorem_without_a_point_settles_nothing():
    assert not gathered(PROOF).is_settled
    assert gathered(PROOF, FUZZED).is_settled


def test_the_witness_of_a_glance_is_not_dropped_for_a_hunt_that_passed():
    assert weigh(failure("glance", 1), Evidence("hunt", Status.TESTED, "")).status == "refuted"


def test_a_witness_of_the_preferred_kind_outranks_a_smaller_one():
    findings = gathered(failure("sweep", 90), failure("fuzz", 1, Status.UNDEFINED))
    assert [findings.verdict(prefer).status for prefer in (None, Status.REFUTED)] == ["undefined", "refuted"]


def test_a_step_is_blocked_only_if_nothing_is_wrong_with_it():
    blocked = Evidence(KERNEL, Status.UNDECIDED, "", is_blocked=True)
    assert gathered(blocked, FUZZED).is_blocked
    assert not any(gathered(*found).is_blocked for found in [(blocked, failure("fuzz", 1)), (REFUSAL,), (PROOF,), ()])
