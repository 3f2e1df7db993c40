"""Calls under a time limit. A long FLINT or z3 call ignores signals, so each runs in a process that can be killed.

A call goes straight down a pipe: the threads and queues of an executor would take longer than an easy claim does.
"""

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
import traceback
import warnings
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from importlib import import_module
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection
from multiprocessing.context import ForkContext, SpawnContext
from multiprocessing.process import BaseProcess
from multiprocessing.util import Finalize
from queue import SimpleQueue
from typing import Any, NamedTuple, TypeVar, cast

import psutil

from pyverify.errors import InputError, InternalError
from pyverify.stack import with_room

# Importing loky would take the start method "loky" away from joblib's own copy, and upset the caller's use of joblib.
_registry = vars(multiprocessing.context)["_concrete_contexts"]
_registered = dict(_registry)
from loky.backend.context import LokyContext  # noqa: E402

_registry.update(_registered)

_Subject = TypeVar("_Subject")
_Answer = TypeVar("_Answer")

START_SECONDS = 60  # far more than a fresh interpreter needs to import sympy
WATCH_SECONDS = 0.5  # between a worker's looks at whether its parent lives
BRIEF_SECONDS = 0.02  # a shorter call cannot add much, so the worker's size may wait until the next
MOST_GROWTH = 200e6  # bytes, after which a worker is replaced: two then stay under 600 MB, caller included
_PR_SET_PDEATHSIG = 1  # from <linux/prctl.h>
_STDERR = 2
_NEVER = 2**31 - 1


class _Child(NamedTuple):
    process: psutil.Process
    pipe: Connection
    kill: Callable[[], object]


_Orders = SimpleQueue[tuple[Future[_Child], Callable[[], _Child]]]

_subjects: list[Any] = []  # in a worker
# One lasting thread starts all the workers of a process, for Linux kills a worker when the thread that started it ends.
_starters: dict[int, _Orders] = {}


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
        self._child: Future[_Child] | None = None  # from before it starts, so that Ctrl-C cannot lose it
        self._pipe: Connection | None = None
        self._free_for: int | None = None  # the process that may call: none while an answer is owed, and never a fork
        self.hold(subjects)

    def hold(self, subjects: Iterable[object]) -> None:
        """Take these subjects in place of any others. A process that cannot be sent them makes way for a new one."""
        self._subjects, self._places = list(subjects), dict[int, int]()
        if self._pipe:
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
            call = pickle.dumps((function, subject if place is None else None, place))
            answer, error = cast(tuple[_Answer, Exception | None], pickle.loads(self._reply(call, seconds)))
            if error:
                raise error
        except RecursionError:
            raise Stopped("too deeply nested") from None
        except MemoryError:
            raise Stopped("out of memory") from None
        return answer

    def _reply(self, call: bytes, seconds: float) -> bytes:
        self._stop_if_unfit()
        start = time.monotonic()
        try:
            self._free_for = None
            with self._lock:
                pipe = self._running()
            pipe.send_bytes(call)
            if not pipe.poll(seconds):
                raise Stopped("time limit")
            reply = pipe.recv_bytes()
            self._free_for = os.getpid()
        except (EOFError, ConnectionError) as error:
            self._stop()
            raise (Stopped("interrupted") if self.is_closed else InternalError("the worker process died")) from error
        except BaseException:
            self._stop()
            raise
        if time.monotonic() - start > BRIEF_SECONDS:
            self._stop_if_unfit()
        return reply

    def _stop_if_unfit(self) -> None:
        """It may have grown too large, been killed while idle, or have an answer that is meant for another call."""
        is_free = self._pipe and self._free_for == os.getpid()
        with suppress(psutil.NoSuchProcess):
            if is_free and 0 < self._process.memory_info().rss <= self._first_size + self._most_growth:
                return
        self._stop()

    def _running(self) -> Connection:
        if self.is_closed:
            raise Stopped("interrupted")
        if self._pipe is None:
            start, self._child = partial(_start, _context(), self._subjects), Future()
            try:
                _starter().put((self._child, start))
                self._process, self._pipe, _ = self._child.result()
                if not self._pipe.poll(START_SECONDS):
                    raise TimeoutError
                self._first_size = self._pipe.recv()
            except Exception as error:
                raise NotStarted(f"a worker process could not be started: {error!r}") from error
        return self._pipe

    def _stop(self) -> None:
        with self._lock:
            self._pipe = None
            if self._child and not self._child.cancel() and not self._child.exception():
                self._child.result().kill()
            self._child = None

    def close(self) -> None:
        """End the process, and with it any call that another thread is waiting on."""
        self.is_closed = True
        self._stop()


def _context() -> ForkContext | SpawnContext:
    """A fork starts warm, but only on Linux is it safe. loky spawns without running the caller's script again."""
    method = os.environ.get("PYVERIFY_WORKERS") or ("fork" if sys.platform == "linux" else "spawn")
    if method not in ("fork", "spawn"):
        raise InputError(f"PYVERIFY_WORKERS must be fork or spawn, not {method!r}")
    return multiprocessing.get_context("fork") if method == "fork" else LokyContext()


def _starter() -> _Orders:
    """Its thread is a daemon. That of an executor would end with the main thread, while others may still call."""
    if os.getpid() not in _starters:
        orders = _Orders()
        threading.Thread(target=_fill, args=(orders,), name="pyverify", daemon=True).start()
        _starters.setdefault(os.getpid(), orders)
    return _starters[os.getpid()]


def _fill(orders: _Orders) -> None:
    while True:
        child, start = orders.get()
        if child.set_running_or_notify_cancel():
            try:
                child.set_result(start())
            except BaseException as error:
                child.set_exception(error)
        del child, start  # or its pipe and its subjects would be kept until the next order


def _start(context: ForkContext | SpawnContext, subjects: Sequence[object]) -> _Child:
    if sys.platform != "win32":
        if not isinstance(context, ForkContext):
            resource_tracker.ensure_running()  # loky would start it later, which unblocks the signal
        # The child inherits this. If Ctrl-C ended it while it reads its subjects, loky would wait for ever.
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    ours, theirs = context.Pipe()
    child = context.Process(target=with_room, args=(_serve, theirs, os.getpid(), subjects))
    # A process of `multiprocessing.Pool` is denied children, lest they be orphaned. Ours end with their parent.
    caller = multiprocessing.current_process()
    was_daemon, caller.daemon = caller.daemon, False
    try:
        # Python warns of forking beside other threads. Ours hold no lock that the child needs.
        with theirs, warnings.catch_warnings(action="ignore", category=DeprecationWarning):
            child.start()
    finally:
        caller.daemon = was_daemon
    # Or a fork of the caller would take it for its own child, and fail to wait for it at exit.
    vars(multiprocessing.process)["_children"].discard(child)
    process = psutil.Process(child.pid)
    # Unlike a function given to `atexit`, this runs when a process of multiprocessing exits, and never in a fork.
    return _Child(process, ours, Finalize(None, _kill, (process, child), exitpriority=0))


def _kill(process: psutil.Process, child: BaseProcess) -> None:
    with suppress(psutil.NoSuchProcess):
        process.kill()
    child.join()


def _serve(pipe: Connection, parent: int, subjects: Sequence[object]) -> None:
    """A worker's life. It says how large it is once it is ready, and then answers calls."""
    _prepare(parent, subjects)
    with suppress(EOFError, ConnectionError):
        pipe.send(psutil.Process().memory_info().rss)
        while True:
            pipe.send_bytes(_answer(pipe.recv_bytes()))


def _answer(call: bytes) -> bytes:
    try:
        function, subject, place = pickle.loads(call)
        return pickle.dumps((function(subject if place is None else _subjects[place]), None))
    except Exception as error:
        error.add_note(f"In the worker:\n{traceback.format_exc()}")
        return pickle.dumps((None, error))


def _keep(subjects: Sequence[object]) -> None:
    _subjects[:] = subjects


def _prepare(parent: int, subjects: Sequence[object]) -> None:
    _keep(subjects)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    signal.signal(signal.SIGTERM, signal.SIG_DFL)
    if sys.platform == "linux":  # unlike the thread below, this needs no turn at the interpreter
        ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)
    threading.Thread(target=_end_after, args=(parent,), daemon=True).start()
    faulthandler.enable(_STDERR)  # not `sys.stderr`, which in a notebook is no file
    sys.set_int_max_str_digits(0)  # exact values are long, and the time limit does this limit's job
    import_module("pyverify.engines.calls")  # a spawned worker loads sympy now, and not in an engine's share of time
    # The engines make few cycles, and what outlives one collection is mostly in their caches. It is not walked again:
    # any garbage among it goes when the worker is replaced.
    gc.freeze()
    gc.set_threshold(100_000, _NEVER)


def _end_after(parent: int) -> None:
    """For other systems, and for a parent that ended while this process was starting."""
    with suppress(psutil.NoSuchProcess):
        watched = psutil.Process(parent)
        while watched.status() != psutil.STATUS_ZOMBIE:
            time.sleep(WATCH_SECONDS)
    os._exit(1)
