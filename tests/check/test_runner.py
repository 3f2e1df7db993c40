import time

from pyverify.check.options import Options
from pyverify.check.runner import check
from pyverify.engines import calls
from pyverify.engines.calls import KERNEL, Derivation
from pyverify.evidence import Evidence, Status
from pyverify.language import *

(x,) = reals("x")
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


def refuse(step):
    return Evidence(KERNEL, Status.UNDECIDED, "refused")


def accept(step):
    return Derivation(KERNEL, Status.PROVED, "")


def stall(step):
    time.sleep(600)


def break_down(claim):
    raise KeyError("oops")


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


def test_an_engine_that_breaks_down_is_reported_and_the_others_stand(monkeypatch):
    monkeypatch.setattr(calls, "recompute", break_down)
    verdict = check([Proof("true", Eq(x + x, 2 * x))], ALONE).results[0].steps[0].verdict
    assert verdict.status == "proved"
    assert "engine failure: KeyError('oops')" in [found.summary for found in verdict.evidence]


def test_a_stalled_proof_keeps_the_best_status_and_is_not_tried_again(monkeypatch):
    monkeypatch.setattr(calls, "prove", stall)
    proof = Proof("slow", Eq(x + x, 2 * x))
    proof.chain(x + x).step("double", 2 * x)
    first, statement = (each.verdict for each in check([proof], Options(jobs=2, timeout=4)).results[0].steps)
    assert (first.status, first.stopped) == ("exact", "time limit")
    assert "cut short" in statement.stopped
