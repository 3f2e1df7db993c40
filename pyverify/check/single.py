"""Checking one claim with no hints, within a time limit."""

import os
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from functools import partial

from pyverify.check.findings import Engine, Findings
from pyverify.check.options import CLAIM_SECONDS
from pyverify.check.verdicts import Verdict
from pyverify.check.workers import Worker
from pyverify.engines import calls
from pyverify.engines.calls import KERNEL
from pyverify.language.claims import Claim
from pyverify.language.terms import Call

_idle: defaultdict[int, list[Worker]] = defaultdict(list)  # by process, since a fork cannot use its parent's


def check_claim(claim: Claim, seconds: float = CLAIM_SECONDS) -> Verdict:
    """Look briefly for a witness, try to prove the claim, and failing both look thoroughly."""
    start, findings = time.monotonic(), Findings(claim)
    with _worker_for(claim) as worker:

        def consult(name: str, engine: Engine, share: float) -> None:
            """Give an engine a share of the time that is left, so that one which stalls does not starve the rest."""
            if not findings.is_settled:
                findings.consult(name, engine, worker, share * (start + seconds - time.monotonic()))

        consult("glance", calls.glance, 1 / 4)
        if not findings.is_admissible:
            consult("hypotheses", calls.hypotheses, 1 / 4)
        consult(KERNEL, calls.prove, 1 / 2)
        consult("hunt", calls.hunt, 1 / 2)
        consult("sweep", calls.sweep, 2 / 3)
        consult("fuzz", calls.fuzz, 1)
        verdict = findings.verdict()
        if verdict.witness and not verdict.internal_error:
            with suppress(Exception):  # the verdict stands without this note
                left = min(seconds / 10, start + seconds - time.monotonic())
                outside = worker.call(partial(calls.exception, witness=verdict.witness), claim, left)
                verdict = replace(verdict, holds_except=outside)
    return replace(verdict, seconds=time.monotonic() - start)


@contextmanager
def _worker_for(claim: Claim) -> Iterator[Worker]:
    if any(isinstance(part, Call) for term in (claim.formula, *claim.given) for part in term.walk()):
        # A pickled definition is a copy, which the axioms would not recognise.
        with closing(Worker([claim])) as worker:
            yield worker
        return
    idle = _idle[os.getpid()]
    try:
        worker = idle.pop()
    except IndexError:
        worker = Worker()
    try:
        yield worker
    finally:
        idle.append(worker)
