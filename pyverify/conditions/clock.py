"""A limit on the processor time of a call that can be interrupted from another thread.

z3's own limit waits for a thread at every question. Where the cores are busy, that takes many times what a question
does. Processor time is used so that a busy machine gives the same answers.
"""

from __future__ import annotations

import os
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import TypeVar

_Result = TypeVar("_Result")

TICK_SECONDS = 0.05


@dataclass(eq=False)
class _Call:
    deadline: float
    interrupt: Callable[[], None]
    is_interrupted: bool = False


def within(seconds: float, call: Callable[[], _Result], interrupt: Callable[[], None]) -> _Result | None:
    """What the call returns, or None if it was interrupted. No interrupt arrives once this has returned."""
    running, lock = _watched(os.getpid())
    own = _Call(time.process_time() + seconds, interrupt)
    try:
        running.add(own)
        result = call()
    finally:
        running.discard(own)
        with lock:  # waits for an interrupt that is on its way
            is_interrupted = own.is_interrupted
    return None if is_interrupted else result


@cache
def _watched(process: int) -> tuple[set[_Call], threading.Lock]:
    """The calls that are running, and a lock that is held while one is interrupted. A fork gets its own."""
    watched = set[_Call](), threading.Lock()
    threading.Thread(target=_watch, args=watched, name="pyverify clock", daemon=True).start()
    return watched


def _watch(running: set[_Call], lock: threading.Lock) -> None:
    """A late call is interrupted at every tick, since z3 forgets an interrupt that comes before its search starts."""
    while True:
        time.sleep(TICK_SECONDS)
        with lock:
            _interrupt_late(running)


def _interrupt_late(running: set[_Call]) -> None:
    for call in running.copy():
        if time.process_time() > call.deadline:
            call.is_interrupted = True
            call.interrupt()
