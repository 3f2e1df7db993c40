"""`pyverify.verify`: one claim or one proof, from Python."""

import threading
from collections.abc import Iterable
from dataclasses import replace
from typing import overload

from pyverify.check.options import CLAIM_SECONDS, Options, checked_seconds
from pyverify.check.single import borrowed_worker, check_claim
from pyverify.check.verdicts import ResultVerdict, Verdict
from pyverify.errors import InputError
from pyverify.evidence import Status
from pyverify.language.proof import Proof
from pyverify.language.read.reader import Ambiguous, Forked, Input, Reading, read_claim, shown

_RIVAL_SECONDS = 2.0  # for each other way in which the author of a false claim may have meant it
_HOLDS = (Status.PROVED, Status.EXACT, Status.TESTED)
_reading = threading.Lock()  # equal terms are one object, which two threads must not both create


@overload
def verify(claim: Proof, *, timeout: float | None = None) -> ResultVerdict: ...
@overload
def verify(
    claim: Input,
    *,
    given: Input | Iterable[Input] = (),
    integers: Input | Iterable[Input] = (),
    functions: Input | Iterable[Input] = (),
    let: str | Iterable[str] = (),
    timeout: float = CLAIM_SECONDS,
) -> Verdict: ...
def verify(
    claim: Input | Proof,
    *,
    given: Input | Iterable[Input] = (),
    integers: Input | Iterable[Input] = (),
    functions: Input | Iterable[Input] = (),
    let: str | Iterable[str] = (),
    timeout: float | None = None,
) -> Verdict | ResultVerdict:
    """Prove or refute a claim, with no hints, within `timeout` seconds; or check a `Proof`, as `pyverify check` would.

    The claim and the hypotheses in `given` are text, LaTeX between dollar signs, sympy expressions or terms of
    `pyverify.language`. Variables are real unless named in `integers` or used as the end of a range. The names in
    `functions` stand for any function, and `let` holds definitions such as "f(x) = x^2". Bad input raises
    `InputError`, and a crash that leaves the claim unsettled raises `InternalError`.

    >>> verify("Sum(k, (k, 1, n)) == n*(n+1)/2", given="n >= 0")
    <Verdict: proved>
    """
    if isinstance(claim, Proof):
        from pyverify.check.runner import check

        if any(option not in ((), []) for option in (given, integers, functions, let)):
            raise InputError("a proof states its own hypotheses and variables: write verify(proof)")
        options = Options(timeout=None if timeout is None else checked_seconds(timeout))
        with borrowed_worker() as prover:
            return check([claim], options, prover=prover).results[0]
    seconds = checked_seconds(CLAIM_SECONDS if timeout is None else timeout)

    def checked(reading: Reading, seconds: float) -> Verdict:
        verdict = replace(check_claim(reading.claim, seconds), assumed=reading.assumed)
        for advice, rival in reading.rivals if verdict.status.is_fault else ():
            if check_claim(rival.claim, min(seconds, _RIVAL_SECONDS)).status in _HOLDS:
                raise InputError(shown(advice, (reading, rival)))
        return verdict

    try:
        with _reading:
            reading = read_claim(claim, given, integers, functions, let)
    except Ambiguous as doubt:
        # A proof of the wide reading covers the narrow one, and a fault of the narrow one is a fault of both.
        if (wide := checked(doubt.wide, seconds / 2)).status is Status.PROVED:
            return wide
        if doubt.narrow and (narrow := checked(doubt.narrow, seconds / 2)).status in (Status.REFUTED, Status.UNDEFINED):
            return narrow
        raise
    except Forked as fork:
        first, *others = (checked(each, seconds / len(fork.readings)) for each in fork.readings)
        if first.status in (Status.PROVED, Status.REFUTED) and all(other.status is first.status for other in others):
            note = f"the formula has {len(fork.readings)} readings, and each is {first.status}"
            return replace(first, assumed=(*first.assumed, note))
        raise
    return checked(reading, seconds)
