import doctest
import multiprocessing
import time
from collections import defaultdict
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from fractions import Fraction
from pathlib import Path

import pytest
import sympy

import pyverify
from pyverify import InputError, verify
from pyverify.engines import calls
from pyverify.evidence import Evidence, Status
from pyverify.language import *


def test_text_sympy_and_terms_are_all_claims():
    x, (y,) = sympy.Symbol("x"), reals("y")
    assert verify("x/x == 1", given="x > 0").status == "proved"
    assert verify(sympy.Eq(sympy.gamma(x + 1), x * sympy.gamma(x)), given=x > 0).status == "proved"
    assert verify(Eq(y / y, 1), given=[y > 0]).status == "proved"


def test_library_definitions_keep_their_identity():
    z, (j,) = sequence("z"), integers("j")
    assert verify(count(z, j) >= 0).status == "proved"


def test_a_counterexample_is_exact_and_never_missing():
    assert verify("(3*x - 1)/(3*x - 1) == 1").counterexample == {"x": Fraction(1, 3)}
    assert verify("1 + 1 == 3").counterexample == {}
    assert verify("1 + 1 == 2").counterexample is None


def test_a_proof_lists_its_axioms():
    verdict = verify("Integral(y**(a - 1)*(1 - y)**(b - 1), (y, 0, 1)) == beta(a, b)", given=["a > 0", "b > 0"])
    assert verdict.axioms == (pyverify.axioms.euler_integral.id,)


def test_no_exceptional_set_is_named_unless_the_rest_is_proved():
    assert verify("x/x + (x - 1)/(x - 1) == 2").holds_except == ""


@pytest.mark.parametrize(
    ("claim", "options"),
    [(sympy.Eq(sympy.Symbol("x"), 0.5), {}), (True, {}), ("x == x", {"timeout": 0}), ("x == x", {"timeout": "1"})],
)
def test_bad_input(claim, options):
    with pytest.raises(InputError):
        verify(claim, **options)


def stall(claim):
    time.sleep(600)


def no_evidence(claim):
    return Evidence("hunt", Status.UNDECIDED, "")


def test_a_prover_that_stalls_leaves_time_for_a_witness(monkeypatch):
    monkeypatch.setattr("pyverify.check.single._idle", defaultdict(list))
    calls.load()
    monkeypatch.setattr(calls, "glance", no_evidence)
    monkeypatch.setattr(calls, "prove", stall)
    verdict = verify("x**2 == x", timeout=4)
    assert (verdict.status, verdict.evidence[0].summary) == ("refuted", "time limit")


def status_of(claim):
    return verify(claim).status


def test_threads_and_forked_processes_get_their_own_workers():
    claims, expected = ["x + x == 2*x", "x + x == x"] * 3, ["proved", "refuted"] * 3
    with ThreadPoolExecutor(3) as threads:
        assert list(threads.map(status_of, claims)) == expected
    with ProcessPoolExecutor(1, multiprocessing.get_context("fork")) as processes:
        assert list(processes.map(status_of, claims)) == expected


def test_the_manual_says_what_verify_does():
    outcome = doctest.testfile(str(Path(__file__).parent.parent / "docs" / "cli.md"), module_relative=False)
    assert outcome.attempted
    assert not outcome.failed


def test_only_a_proved_verdict_is_true():
    assert verify("x + x == 2*x")
    assert not verify("x + x == 3*x")
    assert not verify("Integral(sin(x)/x, (x, 0, oo)) == pi/2")


def test_the_public_modules_need_no_import_of_their_own():
    assert pyverify.__getattr__("testing").assert_sampler
    assert pyverify.__getattr__("strategies").parameters
