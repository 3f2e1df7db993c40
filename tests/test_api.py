import doctest
import multiprocessing
import os
import sys
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from fractions import Fraction
from pathlib import Path

import loky
import psutil
import pytest
import sympy
from stand_ins import break_down, die, no_evidence, one_point, own_process, recalled_steps, stall

import pyverify
from pyverify import InputError, InternalError, verify
from pyverify.check.single import borrowed_worker
from pyverify.check.verdicts import point_text
from pyverify.engines import calls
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


@pytest.fixture
def own_workers(monkeypatch):
    """A worker that is forked while an engine is replaced must not serve other tests."""
    monkeypatch.setattr("pyverify.check.single._idle", idle := {})
    yield
    for worker in idle[os.getpid()].queue:
        worker.close()


def test_a_prover_that_stalls_leaves_time_for_a_witness(monkeypatch, own_workers):
    monkeypatch.setattr(calls, "glance", one_point)
    monkeypatch.setattr(calls, "prove", stall)
    verdict = verify("x**2 == x", timeout=8)
    assert (verdict.status, verdict.evidence[0].summary) == ("refuted", "time limit")


def test_a_glance_that_stalls_leaves_time_for_a_proof(monkeypatch, own_workers):
    monkeypatch.setattr(calls, "glance", stall)
    assert verify("x + x == 2*x", timeout=5).status == "proved"


def test_a_cited_result_is_recalled_only_while_its_claim_stays(own_workers):
    def status(value):
        cited = Proof("cited", Eq(Sum(k, (k, 1, n)), value), given=[n >= 0])
        proof = Proof("citing", Eq(2 * Sum(k, (k, 1, n)), 2 * value), given=[n >= 0])
        proof.conclude(by=cited)
        return verify(proof).status

    k, n = integers("k n")
    assert [status(n * (n + last) / 2) for last in (1, 1, -1)] == ["proved", "proved", "refuted"]
    with borrowed_worker() as worker:
        assert worker.call(recalled_steps, None, 10) == ["cited (statement)"]


@pytest.mark.parametrize("crash", [break_down, die])
def test_a_crash_is_raised_unless_the_claim_is_settled_without_that_engine(monkeypatch, own_workers, crash):
    monkeypatch.setattr(calls, "prove", crash)
    with pytest.raises(InternalError, match="the kernel engine crashed"):
        verify("x + x == 2*x")
    monkeypatch.setattr(calls, "glance", no_evidence)
    verdict = verify("x + x == x")
    assert (verdict.status, "crashed" in verdict.internal_error) == ("refuted", True)


def test_numbers_may_be_longer_than_python_prints():
    limit = sys.get_int_max_str_digits()
    verdicts = verify("harmonic(10000) < 10"), verify("harmonic(10000) < 9")
    assert [(verdict.status, verdict.internal_error) for verdict in verdicts] == [("proved", ""), ("refuted", "")]
    assert point_text({"x": Fraction(1, 10**5000)}) == "x = 1/1" + "0" * 5000
    assert sys.get_int_max_str_digits() == limit


FORK = multiprocessing.get_context("fork")


@pytest.mark.parametrize(
    "pool",
    [
        lambda: ThreadPoolExecutor(2),
        lambda: ProcessPoolExecutor(1, FORK),
        lambda: FORK.Pool(1),
        lambda: loky.ProcessPoolExecutor(1),
    ],
    ids=["threads", "processes", "multiprocessing", "loky"],
)
def test_verify_works_inside_a_pool(pool):
    with pool() as running:
        verdicts = running.map(verify, ["x + x == 2*x", "1 = 2"] * 2)
        assert [verdict.status for verdict in verdicts] == ["proved", "refuted"] * 2


def test_threads_share_a_worker_a_core_unless_that_takes_too_long(monkeypatch, own_workers):
    def pids(count):
        with ThreadPoolExecutor(count) as threads:
            verdicts = threads.map(lambda _: verify("1 = 2", timeout=100), range(count))
            return {verdict.evidence[0].counts["pid"] for verdict in verdicts}

    monkeypatch.setattr("pyverify.check.single.cores", lambda: 1)
    monkeypatch.setattr(calls, "glance", own_process)
    assert len(pids(4)) == 1
    monkeypatch.setattr("pyverify.check.single.WAIT_SHARE", 0)
    assert len(used := pids(3)) > sum(map(psutil.pid_exists, used)) == 1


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


def test_two_readings_get_a_verdict_only_if_it_holds_under_both():
    assert pyverify.verify("x > y - 1", given="0 < x, y < 1").status == "proved"
    assert pyverify.verify("x < y", given="0 < x, y < 1").status == "refuted"
    with pytest.raises(pyverify.InputError, match="two readings"):
        pyverify.verify("x*y < 1", given="0 < x, y < 1")


@pytest.mark.parametrize("given", ["Sum(1/2^k, (k, 0, infty)) > 1", "Limit(1/k, k, infty) = 0", "sin(Pi/2) > 0"])
def test_a_constant_in_a_hypothesis_stays_one(given):
    assert pyverify.verify("Sum(1/2^k, (k, 0, infty)) + cos(Pi) < 1", given=given).claim.variables == ()


def test_a_proof_takes_no_further_hypotheses():
    (x,) = reals("x")
    with pytest.raises(InputError, match="its own hypotheses"):
        verify(Proof("square", x**2 > 0), given=[x > 0])


def test_a_doubt_without_a_second_reading_is_never_refuted():
    with pytest.raises(InputError, match="imaginary unit"):
        verify("I^2 = -1")


def test_two_readings_that_both_lack_a_value_get_no_verdict():
    with pytest.raises(InputError, match="either"):
        verify(r"$1/2x = 1/0$")
