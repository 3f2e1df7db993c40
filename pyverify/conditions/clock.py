"""A limit on the processor time of a call that can be interrupted from another thread.

z3's own limit waits for a thread at every question. Where the cores are busy, that takes many times what a question
does. Processor time is used so that a busy machine gives the same answers.
"""

import os
import threading
import time
from collections.abc import Callable
from functools import cache
from typing import TypeVar

_Result = TypeVar("_Result")

TICK_SECONDS = 0.05

_deadlines: dict[Callable[[], None], float] = {}  # of the calls that are running, by the way to interrupt each


def within(seconds: float, call: Callable[[], _Result], interrupt: Callable[[], None]) -> _Result | None:
    """What the call returns. None if it was interrupted, or is about to be."""
    _start_watching(os.getpid())
    _deadlines[interrupt] = time.process_time() + seconds
    try:
        result = call()
    finally:
        is_in_time = _deadlines.pop(interrupt, None) is not None
    return result if is_in_time else None


@cache
def _start_watching(process: int) -> None:
    threading.Thread(target=_watch, name="pyverify clock", daemon=True).start()


def _watch() -> None:
    while True:
        time.sleep(TICK_SECONDS)
        for interrupt, deadline in _deadlines.copy().items():
            if time.process_time() > deadline and _deadlines.pop(interrupt, None) is not None:
                interrupt()
