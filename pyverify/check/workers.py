"""Calls under a time limit. A long FLINT or z3 call ignores signals, so each runs in a process that can be killed."""

import fcntl
import gc
import multiprocessing
import os
import signal
import threading
import warnings
from collections.abc import Callable, Iterable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from multiprocessing.util import Finalize
from typing import Any, TypeVar

_Subject = TypeVar("_Subject")
_Value = TypeVar("_Value")

_forking = threading.Lock()  # two children forked at once would hold each other's pipes open
_inherited: dict[int, Any] = {}


class Stopped(Exception):
    """A call gave no answer, for the reason in the message."""


class Worker:
    """One forked process, kept warm between calls and replaced after it is stopped.

    The `subjects` reach it by forking and not by pickling, so that steps and definitions keep their identity.
    """

    def __init__(self, subjects: Iterable[object] = ()) -> None:
        self._subjects = {id(subject): subject for subject in subjects}
        self._pool: ProcessPoolExecutor | None = None
        self._kill: Callable[[], object] = lambda: None
        self._is_closed = False

    def call(self, function: Callable[[_Subject], _Value], subject: _Subject, seconds: float) -> _Value:
        if seconds <= 0:
            raise Stopped("time limit")
        sent = None if id(subject) in self._subjects else subject
        try:
            future = self._started().submit(_apply, function, id(subject), sent, seconds)
            future.exception(seconds)
        except BaseException as error:
            self._stop()
            if isinstance(error, BrokenExecutor):  # it died while idle
                return self.call(function, subject, seconds)
            if isinstance(error, TimeoutError):
                raise Stopped("time limit") from None
            raise
        if isinstance(future.exception(), BrokenExecutor):
            self._stop()
            raise Stopped("the worker process died, perhaps for lack of memory")
        return future.result()

    def _started(self) -> ProcessPoolExecutor:
        with _forking:
            if self._is_closed:
                raise Stopped("interrupted")
            if self._pool is None:
                self._pool = ProcessPoolExecutor(1, multiprocessing.get_context("fork"), _prepare, (self._subjects,))
                # Python warns of forking beside other threads. Ours hold no lock that the child needs.
                with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
                    pid = self._pool.submit(os.getpid).result()
                process = next(child for child in multiprocessing.active_children() if child.pid == pid)
                self._kill = Finalize(None, process.kill, exitpriority=0)
            return self._pool

    def _stop(self) -> None:
        with _forking:
            pool, self._pool = self._pool, None
            self._kill()
        if pool:
            pool.shutdown()

    def close(self) -> None:
        """End the process, and with it any call that another thread is waiting on."""
        self._is_closed = True
        self._stop()


def _prepare(subjects: dict[int, Any]) -> None:
    _inherited.update(subjects)
    # The engines keep large caches and make few cycles, so collecting often would only walk the caches again.
    gc.freeze()
    gc.set_threshold(100_000, 20, 100)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    for fatal in (signal.SIGTERM, signal.SIGALRM, signal.SIGIO):
        signal.signal(fatal, signal.SIG_DFL)
    # When the parent ends, however it ends, this pipe closes and the system sends SIGIO.
    parent = multiprocessing.parent_process()
    assert parent
    fcntl.fcntl(parent.sentinel, fcntl.F_SETOWN, os.getpid())
    fcntl.fcntl(parent.sentinel, fcntl.F_SETFL, os.O_ASYNC)
    if not parent.is_alive():
        os._exit(1)


def _apply(function: Callable[[Any], _Value], key: int, sent: object, seconds: float) -> _Value:
    signal.alarm(int(seconds) + 5)  # ends an orphan on systems where SIGIO does not
    try:
        return function(_inherited[key] if sent is None else sent)
    finally:
        signal.alarm(0)


def _unlock() -> None:
    global _forking
    _forking = threading.Lock()


os.register_at_fork(after_in_child=_unlock)
