from contextlib import closing, nullcontext

import pytest
from stand_ins import accept, break_down, descend, die, refuse, stall

from pyverify import InternalError
from pyverify.check.citations import all_steps, cited_first, cited_results
from pyverify.check.options import Options
from pyverify.check.runner import Checker, check
from pyverify.check.targets import resolve
from pyverify.check.workers import Worker
from pyverify.engines import calls
from pyverify.evidence import Status
from pyverify.language import *

(x,), (m, n) = reals("x"), integers("m n")
ALONE = Options(jobs=1)


def statuses(result):
    return {each.step.id: each.verdict.status for each in result.steps}


def test_a_result_is_as_weak_as_any_step_of_what_it_cites():
    lemma = Proof("lemma", Eq(x + x, 2 * x))
    lemma.step("aside", Eq(x * x, x))
    for cite in (lambda proof: proof.conclude(by=lemma), lambda proof: proof.rely_on(lemma)):
        cite(theorem := Proof("theorem", Eq(x + x + 1, 2 * x + 1)))
        run = check([theorem], ALONE)
        assert statuses(run.results[0]) == {"statement": "proved"}
        assert (run.results[0].status, run.cited[0].proof, run.exit_code) == ("refuted", lemma, 1)


def test_true_steps_do_not_prove_a_false_statement():
    proof = Proof("gap", Eq(x + x, 3 * x))
    proof.chain(x + x).step("double", 2 * x)
    assert statuses(*check([proof], ALONE).results) == {"double": "proved", "statement": "refuted"}


def resting(result):
    return {each.step.id: each.verdict.rests_on for each in result.steps if each.verdict.rests_on}


def brocard(n):
    """An open problem from n = 8 on, so no step that states it is proved without its reasons."""
    return Ne(factorial(n) + 1, m * m)


def test_a_step_that_fails_only_through_another_names_it():
    lemma = Proof("lemma", Eq(x * x, x))
    proof = Proof("main", brocard(n), given=[n >= 8])
    wrong, right = proof.step("wrong", Eq(x + x, x)), proof.step("right", Eq(x + x, x * 2))
    proof.step("also-wrong", Eq(x + x, 3 * x), by=wrong)
    user = proof.step("user", brocard(n), by=[right, wrong])
    proof.conclude(by=[user, lemma])
    assert resting(*check([proof], ALONE).results) == {"user": ("wrong",), "statement": ("wrong", "lemma")}


def test_a_failed_induction_is_blamed_on_the_case_that_fails():
    proof = Proof("brocard", brocard(n), given=[n >= 8])
    induction = proof.induction("all", brocard(n), over=[n], decreasing=n)
    base = proof.step("base", Eq(n, 1), given=[Eq(n, 8)])
    earlier = proof.step("earlier", brocard(n - 1), given=[n >= 9], by=induction.hypothesis.at(n=n - 1))
    induction.conclude(by=[base, earlier])
    proof.conclude(by=induction)
    assert resting(*check([proof], ALONE).results) == dict.fromkeys(("earlier", "all", "statement"), ("base",))


def test_contradictory_hypotheses_are_vacuous():
    (result,) = check([Proof("empty", Eq(x, x + 1), given=[x > 1, x < 0])], ALONE).results
    assert (result.status, result.exit_code) == ("vacuous", 1)


def test_an_erratum_fails_the_run_only_if_it_is_not_found():
    proof = Proof("slips", Eq(x + x, 2 * x))
    proof.erratum("real", Eq(x + x, x))
    assert check([proof], ALONE).exit_code == 0
    proof.erratum("imagined", Eq(x + x, x * 2))
    (result,) = check([proof], ALONE).results
    assert ([slip.found for slip in result.errata], result.status, result.exit_code) == ([True, False], "proved", 1)


def test_the_required_status_comes_from_the_script_or_the_options(monkeypatch):
    monkeypatch.setattr(calls, "prove", refuse)
    modest = Proof("modest", Eq(x + x, 2 * x), require="exact")
    assert check([modest], ALONE).exit_code == 0
    assert check([modest], Options(jobs=1, require=Status.PROVED)).exit_code == 3


def test_an_unsound_kernel_is_caught(monkeypatch):
    monkeypatch.setattr(calls, "prove", accept)
    run = check([Proof("false", Eq(x + x, x), require="undecided")], ALONE)
    assert run.results[0].steps[0].verdict.internal_error
    assert run.exit_code == 1


@pytest.mark.parametrize(("crash", "words"), [(break_down, "KeyError('oops')"), (die, "died")])
def test_a_crash_fails_the_run_and_the_other_engines_stand(monkeypatch, crash, words):
    monkeypatch.setattr(calls, "recompute", crash)
    proof = Proof("true", Eq(x + x, 2 * x), require="undecided")
    proof.step("false", Eq(x + x, x))
    run = check([proof], ALONE)
    assert (run.exit_code, statuses(run.results[0])) == (70, {"false": "refuted", "statement": "proved"})
    assert words in run.results[0].steps[-1].verdict.internal_error


def test_a_crash_fails_a_step_s_test(monkeypatch):
    monkeypatch.setattr(calls, "recompute", break_down)
    proof = Proof("true", Eq(x + x, 2 * x))
    with closing(Checker([proof], ALONE)) as checker, pytest.raises(InternalError, match="mpmath engine crashed"):
        checker.examine([proof.statement])
        checker.raise_crash(proof.statement)


@pytest.mark.parametrize(("prove", "is_raised"), [(calls.prove, False), (refuse, True)])
def test_a_crash_on_a_cited_step_matters_only_if_that_step_stays_open(monkeypatch, prove, is_raised):
    monkeypatch.setattr(calls, "prove", prove)
    monkeypatch.setattr(calls, "glance", break_down)  # only cited steps get a glance
    proof = Proof("true", Eq(x + x + 1, 2 * x + 1))
    proof.conclude(by=proof.step("double", Eq(x + x, 2 * x)))
    with closing(Checker([proof], ALONE)) as checker:
        checker.examine([proof.statement])
        with pytest.raises(InternalError, match="glance engine crashed") if is_raised else nullcontext():
            checker.raise_crash(proof.statement)


def engines(step):
    return {found.engine for found in step.verdict.evidence}


def test_a_cited_step_gets_a_glance_if_it_is_proved_and_every_search_if_not(monkeypatch):
    lemma = Proof("lemma", Eq(x + x, 2 * x))
    (theorem := Proof("theorem", Eq(x + x + 1, 2 * x + 1))).conclude(by=lemma)
    run = check([theorem], ALONE)
    assert engines(*run.results[0].steps) == {"kernel", "sweep", "fuzz", "mpmath"}
    assert engines(*run.cited[0].steps) == {"kernel", "hunt"}  # a glance is a short hunt
    monkeypatch.setattr(calls, "prove", refuse)
    assert engines(*check([theorem], ALONE).cited[0].steps) == {"kernel", "sweep", "fuzz", "hunt"}


def test_a_prover_that_runs_out_of_stack_is_no_crash(monkeypatch):
    monkeypatch.setattr(calls, "prove", descend)
    run = check([Proof("deep", Eq(x + x, 2 * x))], ALONE)
    assert (run.exit_code, run.results[0].steps[0].verdict.stopped) == (3, "too deeply nested")


def test_spawned_workers_prove_what_forked_ones_do(monkeypatch):
    proofs, outcomes = resolve(["lemma-3.1", "lemma-3.2"]), []
    for method in ("fork", "spawn"):
        monkeypatch.setenv("PYVERIFY_WORKERS", method)
        steps = [step for proof in cited_first(proofs, cited_results) for step in all_steps(proof)]
        with closing(Worker(steps)) as worker:
            outcomes.append([worker.call(calls.prove, step, 60) for step in steps])
    assert {found.status for found in outcomes[1]} == {"proved"}
    assert [found.axioms for found in outcomes[0]] == [found.axioms for found in outcomes[1]]


def test_a_stalled_proof_keeps_the_best_status_and_is_not_tried_again(monkeypatch):
    monkeypatch.setattr(calls, "prove", stall)
    proof = Proof("slow", Eq(x + x, 2 * x))
    proof.chain(x + x).step("double", 2 * x)
    first, statement = (each.verdict for each in check([proof], Options(jobs=2, timeout=4)).results[0].steps)
    assert (first.status, first.stopped) == ("exact", "time limit")
    assert "cut short" in statement.stopped
    assert statement.rests_on == ("double",)
