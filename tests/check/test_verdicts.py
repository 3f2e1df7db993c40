"""What a verdict says of itself: whether it passes, and how far a status short of a proof reaches."""

import pytest

from pyverify.check.verdicts import ResultVerdict, StepVerdict, Verdict
from pyverify.evidence import Evidence, Status
from pyverify.language import Eq, Proof, reals

(x,) = reals("x")
PROOF = Proof("same", Eq(x + x, 2 * x))
SWEPT = Evidence("sweep", Status.EXACT, "", reach="for n ≤ 7")
FUZZED = Evidence("fuzz", Status.TESTED, "", {"points": 50}, reach="at 50 points")
HUNTED = Evidence("hunt", Status.TESTED, "", {"points": 4}, reach="at 4 points")
CRASH = Evidence("fuzz", Status.UNDECIDED, "crashed", {"failures": 1})


def verdict(status, *evidence):
    return Verdict(PROOF.claim, status, evidence)


def result(status, *verdicts, cited=()):
    steps = tuple(StepVerdict(PROOF.statement, each) for each in verdicts)
    return ResultVerdict(PROOF, steps, (), cited, status, Status.PROVED)


@pytest.mark.parametrize("status", Status)
def test_only_what_is_proved_passes_an_assertion(status):
    assert bool(verdict(status)) == bool(result(status, verdict(status))) == (status == "proved")


def test_a_result_with_a_crash_fails_an_assertion():
    assert not result(Status.PROVED, verdict(Status.PROVED, CRASH))


def test_the_reach_is_that_of_the_status():
    assert verdict(Status.EXACT, FUZZED, SWEPT).headline == "exact for n ≤ 7; not proved"
    assert verdict(Status.TESTED, FUZZED).headline == "tested at 50 points; not proved"
    assert verdict(Status.TESTED, HUNTED, FUZZED).headline == "tested at 50 points or more; not proved"
    assert verdict(Status.PROVED, FUZZED, SWEPT).headline == "proved"


def test_a_result_reaches_no_further_than_its_weakest_steps_and_those_that_it_cites():
    proved, far, near = verdict(Status.PROVED), verdict(Status.TESTED, FUZZED), verdict(Status.TESTED, HUNTED)
    assert result(Status.TESTED, proved, far).headline == "tested at 50 points; not proved"
    citing = result(Status.TESTED, far, cited=(result(Status.TESTED, near),))
    assert citing.headline == "tested as far as each step says; not proved"
