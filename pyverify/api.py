"""`pyverify.verify`: one claim from Python."""

import threading
from collections.abc import Iterable
from dataclasses import replace

from pyverify.check.options import CLAIM_SECONDS, checked_seconds
from pyverify.check.single import check_claim
from pyverify.check.verdicts import Verdict
from pyverify.evidence import Status
from pyverify.language.read.reader import Ambiguous, Input, Reading, read_claim

_reading = threading.Lock()  # equal terms are one object, which two threads must not both create


def verify(
    claim: Input,
    *,
    given: Input | Iterable[Input] = (),
    integers: Input | Iterable[Input] = (),
    functions: Input | Iterable[Input] = (),
    let: str | Iterable[str] = (),
    timeout: float = CLAIM_SECONDS,
) -> Verdict:
    """Prove or refute a claim, with no hints, within `timeout` seconds.

    The claim and the hypotheses in `given` are text, sympy expressions or terms of `pyverify.language`. Variables are
    real unless named in `integers` or used as the end of a range. The names in `functions` stand for any function,
    and `let` holds definitions such as "f(x) = x^2". Bad input raises `InputError`, and a crash
    that leaves the claim unsettled raises `InternalError`.

    >>> verify("Sum(k, (k, 1, n)) == n*(n+1)/2", given="n >= 0")
    <Verdict: proved>
    """
    seconds = checked_seconds(timeout)

    def checked(reading: Reading, seconds: float) -> Verdict:
        return replace(check_claim(reading.claim, seconds), assumed=reading.assumed)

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
    return checked(reading, seconds)
