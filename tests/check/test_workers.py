import ctypes
import os
import signal
import subprocess
import sys
import time
from contextlib import closing

import pytest

from pyverify.check.workers import Stopped, Worker


def own_pid(_):
    return os.getpid()


def deaf_call(_):
    """Stands for a long library call: it holds the interpreter's lock and never returns."""
    while True:
        ctypes.PyDLL(None).pause()


def die(_):
    os.kill(os.getpid(), signal.SIGKILL)


def is_running(pid):
    state = subprocess.run(["ps", "-o", "stat=", "-p", str(pid)], capture_output=True, text=True).stdout.strip()
    return state != "" and not state.startswith("Z")


def ends(pid):
    return any(not is_running(pid) or time.sleep(0.05) for _ in range(200))


@pytest.fixture
def worker():
    with closing(Worker()) as worker:
        yield worker


def test_a_worker_is_kept_between_calls_and_ends_when_closed(worker):
    pid = worker.call(own_pid, 0, 30)
    assert worker.call(own_pid, 0, 30) == pid != os.getpid()
    worker.close()
    assert ends(pid)


def test_a_call_past_its_limit_is_killed_and_the_next_one_works(worker):
    pid = worker.call(own_pid, 0, 30)
    with pytest.raises(Stopped, match="time limit"):
        worker.call(deaf_call, 0, 0.1)
    assert ends(pid)
    assert worker.call(abs, -3, 30) == 3


def test_a_crash_is_not_taken_for_a_time_limit(worker):
    with pytest.raises(Stopped, match="died"):
        worker.call(die, 0, 30)
    assert worker.call(abs, -3, 30) == 3


def test_errors_come_back_as_they_were_raised(worker):
    with pytest.raises(ValueError, match="invalid literal"):
        worker.call(int, "three", 30)


def test_subjects_are_inherited_and_not_copied():
    subject = lambda: None  # noqa: E731 (it cannot be pickled)
    with closing(Worker([subject])) as worker:
        assert worker.call(id, subject, 30) == id(subject)


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
def test_no_worker_outlives_its_parent(ending):
    program = """
import ctypes, os, signal
from pyverify.check.workers import Worker
def stall(_):
    print(os.getpid(), flush=True)
    ctypes.PyDLL(None).pause()
signal.signal(signal.SIGINT, signal.default_int_handler)
Worker().call(stall, 0, 30)
"""
    with subprocess.Popen([sys.executable, "-c", program], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as parent:
        pid = int(parent.stdout.readline())
        parent.send_signal(ending)
        assert ends(pid)
