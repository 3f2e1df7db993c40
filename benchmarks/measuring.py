"""What the benchmarks share: clocks for calls and for commands, and the table."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing, suppress
from dataclasses import dataclass
from pathlib import Path
from time import perf_counter
from typing import TypeVar

import psutil

from pyverify.check.workers import Worker

T = TypeVar("T")
Row = tuple[str, str, str, str]
HEADER = ("time", "memory", "target or outcome")  # after the title of a `row`
PYVERIFY = str(Path(sys.executable).with_name("pyverify"))
CHEAP = 1.0  # what takes fewer seconds than this is run three times


def timed(action: Callable[[], T]) -> tuple[float, T]:
    start = perf_counter()
    result = action()
    return perf_counter() - start, result


def forked(action: Callable[[], T], limit: float) -> T:
    """Run in a copy of this process, so that no cache outlives the call. Raises `Stopped` at the limit."""
    with closing(Worker([action])) as worker:
        return worker.call(_called, action, limit)


def _called(action: Callable[[], T]) -> T:
    return action()


def best(measure: Callable[[], T], seconds: Callable[[T], float], cheap: float = CHEAP) -> T:
    """The fastest of three measurements, or a single one if it is slow."""
    first = measure()
    return min(first, measure(), measure(), key=seconds) if seconds(first) < cheap else first


@dataclass(frozen=True)
class Usage:
    seconds: float
    megabytes: float
    code: int
    output: str


def command(*words: str, cheap: float = CHEAP) -> Usage:
    """A whole process, from start to exit, with bytecode cached as it is for users."""
    return best(lambda: _usage(words), lambda usage: usage.seconds, cheap)


def _usage(words: Sequence[str]) -> Usage:
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
    with tempfile.TemporaryFile("w+") as output, ThreadPoolExecutor(1) as thread:
        start, peak = perf_counter(), 0.0
        process = psutil.Popen(words, stdout=output, stderr=subprocess.STDOUT, env=environment)
        ending = thread.submit(lambda: (os.waitpid(process.pid, 0)[1], perf_counter()))
        while wait([ending], 0.2).not_done:
            peak = max(peak, megabytes(process))
        status, end = ending.result()
        output.seek(0)
        return Usage(end - start, peak, os.waitstatus_to_exitcode(status), output.read())


def megabytes(process: psutil.Process) -> float:
    """The memory of a process and its descendants, with each shared page counted once. It needs Linux."""
    with suppress(psutil.Error):  # one of them has just ended
        return sum(each.memory_full_info().pss for each in (process, *process.children(recursive=True))) / 1e6
    return 0


def row(title: str, usage: Usage, note: str = "") -> Row:
    return title, f"{usage.seconds:.1f} s", f"{usage.megabytes:.0f} MB", note


def print_table(header: Sequence[str], rows: Iterable[Sequence[str]]) -> None:
    """Markdown, with each row as soon as it is measured."""
    print(f"\n| {' | '.join(header)} |\n{'|---' * len(header)}|")
    for row in rows:
        print(f"| {' | '.join(row)} |", flush=True)


def against(target: str, is_met: bool) -> str:
    return f"{target}: {'met' if is_met else 'MISSED'}"
