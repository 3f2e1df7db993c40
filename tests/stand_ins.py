"""What tests have a worker call. A spawned worker imports each by name, which it could not do from a test module."""

import ctypes
import os
import signal
import time

from pyverify.engines.calls import KERNEL, Derivation
from pyverify.evidence import Evidence, Status

hoard = []


def own_pid(_):
    return os.getpid()


def grow(size):
    hoard.append(b"x" * size)
    return os.getpid()


def stall(_):
    """Stands for a long library call: it holds the interpreter's lock and never returns."""
    while True:
        ctypes.PyDLL(None).pause()


def announce_and_stall(_):
    print(os.getpid(), flush=True)
    stall(_)


def die(_):
    os.kill(os.getpid(), signal.SIGKILL)


def break_down(_):
    raise KeyError("oops")


def descend(_):
    return descend(_)


def exhaust(_):
    return bytes(1 << 60)


def refuse(_):
    return Evidence(KERNEL, Status.UNDECIDED, "refused")


def accept(_):
    return Derivation(KERNEL, Status.PROVED, "")


def no_evidence(_):
    return Evidence("hunt", Status.UNDECIDED, "")


def one_point(_):
    return Evidence("hunt", Status.UNDECIDED, "", {"points": 1})


def recalled_steps(_):
    from pyverify.search.scripts import _recalled

    return [reason for reason, _ in _recalled]


def own_process(_):
    time.sleep(0.2)  # so that calls from several threads overlap
    return Evidence("hypotheses", Status.VACUOUS, "", {"pid": os.getpid()})
