"""The settings of a run."""

import numbers
import os
from dataclasses import dataclass, field

from pyverify.errors import InputError
from pyverify.evidence import Status

CLAIM_SECONDS = 10.0  # the default for one claim
ENGINE_SECONDS = 30.0  # for one engine on one step, in a run without a limit of its own
DEEP_SECONDS = 600.0  # likewise, for a sweep or a fuzzer that was asked to go further
MOST_SECONDS = 1_000_000  # a wait of weeks overflows the system's timers
MOST_JOBS = 256  # beyond these three, a value is a slip of the keyboard
MOST_SIZE = 1000
MOST_EXAMPLES = 100_000
EXAMPLES = 50  # random points for each step
STATEMENT_FACTOR = 4  # a statement gets so many times as many


def checked_seconds(timeout: object) -> float:
    if not isinstance(timeout, numbers.Real) or not 0 < float(timeout) <= MOST_SECONDS:
        raise InputError(f"the timeout must be a number of seconds above 0 and at most {MOST_SECONDS}, not {timeout!r}")
    return float(timeout)


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@dataclass(frozen=True)
class Options:
    size: int | None = None  # how far the sweep goes
    seed: int = 0
    jobs: int = field(default_factory=cores)
    timeout: float | None = None  # for the whole run
    require: Status | None = None  # in place of what each script asks for
    examples: int = EXAMPLES
