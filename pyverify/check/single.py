"""Checking one claim with no hints, within a time limit."""

import os
import time
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from queue import Empty, Full, LifoQueue

from pyverify.check.findings import Engine, Findings
from pyverify.check.options import CLAIM_SECONDS, cores
from pyverify.check.verdicts import Verdict
from pyverify.check.workers import NotStarted, Stopped, Worker
from pyverify.engines import calls
from pyverify.engines.calls import KERNEL
from pyverify.evidence import Status
from pyverify.language.claims import Claim

WAIT_SHARE = 1 / 4  # of the time limit, to wait for a warm worker while other threads have them all
NOTE_SHARE = 1 / 10  # of the time limit, to find where a failing claim does hold

_idle: dict[int, LifoQueue[Worker]] = {}  # by process, since a fork cannot use its parent's


def check_claim(claim: Claim, seconds: float = CLAIM_SECONDS) -> Verdict:
    """Look briefly for a witness, try to prove the claim, and failing both look thoroughly."""
    start, findings = time.monotonic(), Findings(claim)

    def left() -> float:
        return start + seconds - time.monotonic()

    with borrowed_worker(seconds) as worker:

        def consult(name: str, engine: Engine, share: float) -> None:
            """Give an engine a share of the time that is left, so that one which stalls does not starve the rest."""
            if not findings.is_settled:
                findings.consult(name, engine, worker, share * left())

        stop = _glance_and_prove(findings, worker, left() / 2)
        if findings.has(Status.PROVED) and findings.is_admissible:
            return replace(findings.verdict(), seconds=time.monotonic() - start)
        consult("glance", calls.glance, 1 / 4)
        if stop and calls.is_plausible(findings.evidence["glance"]):
            findings.cut_short(KERNEL, stop)
        if not findings.is_admissible:
            consult("hypotheses", calls.hypotheses, 1 / 4)
        consult(KERNEL, calls.prove, 1 / 2)
        if claim.has_expectation and not findings.has(Status.PROVED):
            consult("denial", calls.deny, 1 / 3)
        consult("hunt", calls.hunt, 1 / 2)
        consult("sweep", calls.sweep, 2 / 3)
        consult("fuzz", calls.brief_fuzz, 1)
        if findings.has_too_few_points:
            consult("mpmath", calls.recompute, 1)
        if not findings.has(Status.PROVED, Status.EXACT, Status.TESTED) and not claim.has_functions:
            consult("denial", calls.deny, 1)
        if not findings.is_settled:
            findings.raise_crash()
        verdict = findings.verdict()
        if verdict.witness and not verdict.internal_error:
            verdict = _with_exception(verdict, worker, min(NOTE_SHARE * seconds, left()))
    return replace(verdict, seconds=time.monotonic() - start)


def _glance_and_prove(findings: Findings, worker: Worker, seconds: float) -> Stopped | None:
    """Both in one trip to the worker, which settles most claims. A stall or a crash leaves no evidence of either."""
    try:
        seen, proof = worker.call(partial(calls.if_plausible, calls.glance, calls.prove), findings.claim, seconds)
    except Stopped as stop:
        return stop
    except NotStarted:
        raise
    except Exception:  # It will recur in the engine that is at fault.
        return None
    findings.evidence |= {"glance": seen, KERNEL: proof} if proof else {"glance": seen}
    return None


def _with_exception(verdict: Verdict, worker: Worker, seconds: float) -> Verdict:
    """Add where a failing claim does hold. The witness stands, whatever becomes of this."""
    assert verdict.witness
    try:
        outside = worker.call(partial(calls.exception, witness=verdict.witness), verdict.claim, seconds)
    except Stopped:
        return verdict
    except Exception as error:
        return replace(verdict, internal_error=f"the search for where the claim holds crashed with {error!r}")
    return replace(verdict, holds_except=outside)


@contextmanager
def borrowed_worker(seconds: float = CLAIM_SECONDS) -> Iterator[Worker]:
    """One of the workers that are kept, one to a core. If all stay busy, an extra one, so that the time limit holds."""
    idle = _idle.get(os.getpid()) or _idle.setdefault(os.getpid(), _team())
    try:
        worker = idle.get(timeout=WAIT_SHARE * seconds)
    except Empty:
        worker = Worker()
    try:
        yield worker
    finally:
        try:
            idle.put_nowait(Worker() if worker.is_closed else worker)
        except Full:
            worker.close()


def _team() -> LifoQueue[Worker]:
    """No worker has a process before its first call, and the one that was used last is the warmest."""
    team = LifoQueue[Worker](cores())
    while not team.full():
        team.put(Worker())
    return team
