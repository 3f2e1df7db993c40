"""Calls under a time limit. A long FLINT or z3 call ignores signals, so each runs in a process that can be killed."""

import ctypes
import faulthandler
import gc
import multiprocessing
import os
import pickle
import signal
import sys
import threading
import time
import warnings
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import BrokenExecutor, Future, ThreadPoolExecutor
from contextlib import suppress
from importlib import import_module
from multiprocessing.util import Finalize
from typing import Any, TypeVar

import psutil

from pyverify.errors import InputError, InternalError

# Importing loky would take the start method "loky" away from joblib's own copy, and upset the caller's use of joblib.
_registry = vars(multiprocessing.context)["_concrete_contexts"]
_registered = dict(_registry)
from loky import ProcessPoolExecutor, process_executor  # noqa: E402
from loky.backend.context import LokyContext  # noqa: E402

_registry.update(_registered)

_Subject = TypeVar("_Subject")
_Answer = TypeVar("_Answer")

START_SECONDS = 60  # far more than a fresh interpreter needs to import sympy
WATCH_SECONDS = 0.5  # between a worker's looks at whether its parent lives
MOST_GROWTH = 280e6  # bytes; at 300e6, loky would replace the process itself, with a warning
_PR_SET_PDEATHSIG = 1  # from <linux/prctl.h>
_STDERR = 2

_subjects: list[Any] = []  # in a worker
# One lasting thread starts all the workers of a process, for Linux kills a worker when the thread that started it ends.
_starters: dict[int, ThreadPoolExecutor] = {}


class Stopped(Exception):
    """A call ran out of time, memory or stack, as the message says. That is no fault of pyverify's."""


class NotStarted(InternalError):
    """No worker could be had, so there is no use in going on."""


class Worker:
    """One process, kept warm between calls. It is replaced once it is stopped, or has grown by `most_growth` bytes.

    The `subjects` reach it once, so that a step is the same object in every call.
    """

    def __init__(self, subjects: Iterable[object] = (), most_growth: float = MOST_GROWTH) -> None:
        self._most_growth, self._lock, self.is_closed = most_growth, threading.Lock(), False
        self._pool: ProcessPoolExecutor | None = None
        self.hold(subjects)

    def hold(self, subjects: Iterable[object]) -> None:
        """Take these subjects in place of any others. A process that cannot be sent them makes way for a new one."""
        self._subjects, self._places = list(subjects), dict[int, int]()
        if self._pool:
            try:
                self.call(_keep, self._subjects, START_SECONDS)
            except Exception:
                self._stop()
        self._places = {id(subject): place for place, subject in enumerate(self._subjects)}

    def call(self, function: Callable[[_Subject], _Answer], subject: _Subject, seconds: float) -> _Answer:
        """What the function returns or raises. Otherwise `Stopped`, or `InternalError` if the process dies."""
        if seconds <= 0:
            raise Stopped("time limit")
        place = self._places.get(id(subject))
        try:
            call = pickle.dumps((function, subject if place is None else None))
            answer: _Answer = self._outcome(call, place, seconds)
        except RecursionError:
            raise Stopped("too deeply nested") from None
        except MemoryError:
            raise Stopped("out of memory") from None
        return answer

    def _outcome(self, call: bytes, place: int | None, seconds: float) -> Any:
        self._stop_if_unfit()
        try:
            with self._lock:
                future = self._running().submit(_apply, call, place)
            error = future.exception(seconds)
        except BaseException as interruption:
            self._stop()
            if isinstance(interruption, TimeoutError):
                raise Stopped("time limit") from None
            raise
        if isinstance(error, BrokenExecutor):
            self._stop()
            raise InternalError("the worker process died") from error
        self._stop_if_unfit()
        return future.result()

    def _stop_if_unfit(self) -> None:
        """It may have grown too large, or been killed while idle."""
        with suppress(psutil.NoSuchProcess):
            if self._pool and 0 < self._process.memory_info().rss <= self._first_size + self._most_growth:
                return
        self._stop()

    def _running(self) -> ProcessPoolExecutor:
        if self.is_closed:
            raise Stopped("interrupted")
        if self._pool is None:
            context = _context()
            starter = _starters.setdefault(os.getpid(), ThreadPoolExecutor(1, "pyverify"))
            process_executor._CURRENT_DEPTH = 0  # or loky would refuse to fork inside a pool of its own
            try:
                self._pool = ProcessPoolExecutor(
                    1, context=context, initializer=_prepare, initargs=(os.getpid(), self._subjects)
                )
                # A process of multiprocessing waits for its children as it exits, and first closes queues at 10.
                self._kill = Finalize(None, self._pool.shutdown, kwargs={"kill_workers": True}, exitpriority=11)
                self._process = psutil.Process(starter.submit(_start, self._pool).result().result(START_SECONDS))
                self._first_size = self._process.memory_info().rss
            except Exception as error:
                raise NotStarted(f"a worker process could not be started: {error!r}") from error
        return self._pool

    def _stop(self) -> None:
        with self._lock:
            if self._pool:
                self._pool = None
                self._kill()

    def close(self) -> None:
        """End the process, and with it any call that another thread is waiting on."""
        self.is_closed = True
        self._stop()


def _context() -> multiprocessing.context.BaseContext:
    """A fork starts warm, but only on Linux is it safe. loky spawns without running the caller's script again."""
    method = os.environ.get("PYVERIFY_WORKERS") or ("fork" if sys.platform == "linux" else "spawn")
    if method not in ("fork", "spawn"):
        raise InputError(f"PYVERIFY_WORKERS must be fork or spawn, not {method!r}")
    return multiprocessing.get_context("fork") if method == "fork" else LokyContext()


def _start(pool: ProcessPoolExecutor) -> Future[int]:
    """Start the pool's process, and ask for its pid."""
    # A process of `multiprocessing.Pool` is denied children, lest they be orphaned. Ours end with their parent.
    caller = multiprocessing.current_process()
    was_daemon, caller.daemon = caller.daemon, False
    try:
        # Python warns of forking beside other threads. Ours hold no lock that the child needs.
        with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
            pid: Future[int] = pool.submit(os.getpid)
    finally:
        caller.daemon = was_daemon
    return pid


def _keep(subjects: Sequence[object]) -> None:
    _subjects[:] = subjects


def _prepare(parent: int, subjects: Sequence[object]) -> None:
    _keep(subjects)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    if sys.platform == "linux":  # unlike the thread below, this needs no turn at the interpreter
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
    threading.Thread(target=_end_after, args=(parent,), daemon=True).start()
    faulthandler.enable(_STDERR)  # or loky would, on `sys.stderr`, which in a notebook is no file
    sys.set_int_max_str_digits(0)  # exact values are long, and the time limit does this limit's job
    import_module("pyverify.engines.calls")  # a spawned worker loads sympy now, and not in an engine's share of time
    # The engines keep large caches and make few cycles, so collecting often would only walk the caches again.
    gc.freeze()
    gc.set_threshold(100_000, 20, 100)


def _end_after(parent: int) -> None:
    """For other systems, and for a parent that ended while this process was starting."""
    with suppress(psutil.NoSuchProcess):
        watched = psutil.Process(parent)
        while watched.status() != psutil.STATUS_ZOMBIE:
            time.sleep(WATCH_SECONDS)
    os._exit(1)


def _apply(call: bytes, place: int | None) -> object:
    function, subject = pickle.loads(call)
    return function(subject if place is None else _subjects[place])
