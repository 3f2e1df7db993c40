import errno
import operator
import os
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import psutil
import pytest
import stand_ins
from stand_ins import own_pid

from pyverify import InputError, InternalError
from pyverify.check import workers
from pyverify.check.workers import Stopped, Worker


def is_running(pid):
    try:
        return psutil.Process(pid).status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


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


def test_a_worker_outlasts_the_thread_that_first_used_it(worker):
    with ThreadPoolExecutor(1) as thread:
        pid = thread.submit(worker.call, own_pid, 0, 30).result()
    time.sleep(0.1)
    assert worker.call(own_pid, 0, 30) == pid


def test_a_call_past_its_limit_is_killed_and_the_next_one_works(worker):
    pid = worker.call(own_pid, 0, 30)
    with pytest.raises(Stopped, match="time limit"):
        worker.call(stand_ins.stall, 0, 0.1)
    assert ends(pid)
    assert worker.call(abs, -3, 30) == 3


@pytest.mark.parametrize(("call", "reason"), [(stand_ins.descend, "nested"), (stand_ins.exhaust, "memory")])
def test_running_out_of_room_is_a_stop(worker, call, reason):
    with pytest.raises(Stopped, match=reason):
        worker.call(call, 0, 30)


def test_a_death_is_an_error_and_the_next_call_works(worker):
    with pytest.raises(InternalError, match="died"):
        worker.call(stand_ins.die, 0, 30)
    assert worker.call(abs, -3, 30) == 3


def test_a_worker_that_died_while_idle_is_replaced(worker):
    os.kill(pid := worker.call(own_pid, 0, 30), signal.SIGKILL)
    assert ends(pid)
    assert worker.call(abs, -3, 30) == 3


def test_a_worker_that_cannot_start_is_an_error(worker, monkeypatch):
    def refuse(process):
        raise OSError(errno.EAGAIN, "no more processes")

    monkeypatch.setattr("multiprocessing.process.BaseProcess.start", refuse)
    with pytest.raises(InternalError, match=r"could not be started.*no more processes"):
        worker.call(abs, -3, 30)


def test_a_worker_that_has_grown_is_replaced():
    with closing(Worker(most_growth=100e6)) as worker:
        first, second, third = (worker.call(stand_ins.grow, size, 30) for size in (1, 110_000_000, 1))
    assert first == second != third
    assert ends(first)


def test_errors_come_back_as_they_were_raised(worker):
    with pytest.raises(ValueError, match="invalid literal") as raised:
        worker.call(int, "three", 30)
    assert "Traceback" in raised.value.__notes__[0]


def test_closing_a_worker_ends_the_call_that_another_thread_waits_on(worker):
    worker.call(abs, 0, 30)
    with ThreadPoolExecutor(1) as thread:
        call = thread.submit(worker.call, stand_ins.stall, 0, 30)
        time.sleep(0.1)
        worker.close()
        with pytest.raises(Stopped, match="interrupted"):
            call.result()


def interrupt(*_):
    raise KeyboardInterrupt


def test_an_interruption_while_a_worker_starts_leaves_no_process(worker, monkeypatch):
    started, result = [], workers.Future.result

    def interrupted(future):
        monkeypatch.undo()
        started.append(result(future).process.pid)
        interrupt()

    monkeypatch.setattr(workers.Future, "result", interrupted)
    with pytest.raises(KeyboardInterrupt):
        worker.call(abs, -3, 30)
    assert not is_running(started[0])
    assert worker.call(abs, -4, 30) == 4


def test_an_answer_does_not_go_to_the_next_call_if_stopping_is_interrupted(worker, monkeypatch):
    worker.call(abs, 0, 30)
    with monkeypatch.context() as patch:
        patch.setattr(workers.Connection, "poll", interrupt)
        patch.setattr(worker, "_stop", interrupt)
        with pytest.raises(KeyboardInterrupt):
            worker.call(abs, -3, 30)
    assert worker.call(abs, -4, 30) == 4


def output_of(program):
    ran = subprocess.run([sys.executable, "-W", "ignore", "-c", program], capture_output=True, text=True, timeout=60)
    return ran.stdout + ran.stderr


def test_a_thread_may_call_after_the_main_one_has_ended():
    program = """
import threading
from pyverify.check.workers import Worker
warm = Worker()
warm.call(abs, 0, 30)
def late():
    threading.main_thread().join()
    print(warm.call(abs, -3, 30), Worker().call(abs, -4, 30))
threading.Thread(target=late).start()
"""
    assert output_of(program) == "3 4\n"


def test_a_fork_has_a_process_of_its_own_and_exits_quietly():
    program = """
import os, sys
from pyverify.check.workers import Worker
worker = Worker()
def served_by():
    return worker.call(os.readlink, "/proc/self", 30)
first = served_by()
if not (fork := os.fork()):
    print(served_by() == first)
    sys.exit()
os.waitpid(fork, 0)
print(served_by() == first)
"""
    assert output_of(program) == "False\nTrue\n"


def test_a_subject_is_one_object_in_every_call():
    subject = []
    with closing(Worker([subject])) as worker:
        worker.call(operator.methodcaller("append", 1), subject, 30)
        assert (worker.call(len, subject, 30), subject) == (1, [])


def test_standard_error_need_not_be_a_file():
    program = "import io, sys, pyverify; sys.stderr = io.StringIO(); print(pyverify.verify('1 = 2').status)"
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "refuted\n"


def test_joblib_keeps_its_start_method():
    program = """
import multiprocessing
multiprocessing.context._concrete_contexts["loky"] = theirs = multiprocessing.context.SpawnContext()
import pyverify.check.workers
assert multiprocessing.get_context("loky") is theirs
"""
    subprocess.run([sys.executable, "-c", program], check=True)


def test_an_unknown_way_to_start_is_refused(worker, monkeypatch):
    monkeypatch.setenv("PYVERIFY_WORKERS", "thread")
    with pytest.raises(InputError, match="fork or spawn"):
        worker.call(abs, -3, 30)


def test_a_script_without_a_guard_runs_once_when_workers_are_spawned(tmp_path):
    (script := tmp_path / "unguarded.py").write_text("import pyverify\nprint('run')\nprint(pyverify.verify('1 = 2'))")
    ran = subprocess.run(
        [sys.executable, script], env={**os.environ, "PYVERIFY_WORKERS": "spawn"}, capture_output=True, text=True
    )
    assert (ran.stdout, ran.stderr) == ("run\n<Verdict: refuted>\n", "")


@pytest.mark.parametrize(
    ("method", "ending"), [("fork", signal.SIGINT), ("fork", signal.SIGKILL), ("spawn", signal.SIGKILL)]
)
def test_no_worker_outlives_its_parent(method, ending):
    program = """
import signal, stand_ins
from pyverify.check.workers import Worker
signal.signal(signal.SIGINT, signal.default_int_handler)
Worker().call(stand_ins.announce_and_stall, 0, 30)
"""
    with subprocess.Popen(
        [sys.executable, "-c", program],
        cwd=Path(stand_ins.__file__).parent,
        env={**os.environ, "PYVERIFY_WORKERS": method},
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
    ) as parent:
        pid = int(parent.stdout.readline())
        family = [child.pid for child in psutil.Process(parent.pid).children(recursive=True)]
        parent.send_signal(ending)
        assert pid in family
        assert all(map(ends, family))


def test_a_worker_ends_if_its_parent_is_killed_while_it_starts():
    program = """
import os, signal
from pyverify.check.workers import Worker
class FatalToUnpickle:
    def __reduce__(self):
        return os.kill, (os.getpid(), signal.SIGKILL)
Worker([FatalToUnpickle()]).call(abs, 0, 30)
"""
    environment = {**os.environ, "PYVERIFY_WORKERS": "spawn"}
    # The output ends only when the worker, which shares it, has ended too.
    ran = subprocess.run([sys.executable, "-c", program], env=environment, capture_output=True, timeout=30)
    assert ran.returncode == -signal.SIGKILL


def test_a_worker_is_deaf_to_ctrl_c_while_it_starts():
    program = """
import os, signal
from pyverify.check.workers import Worker
class InterruptsWhenUnpickled:
    def __reduce__(self):
        return signal.raise_signal, (signal.SIGINT,)
signal.signal(signal.SIGINT, signal.default_int_handler)
os.environ["PYVERIFY_WORKERS"] = "spawn"
print(Worker([InterruptsWhenUnpickled()]).call(abs, -3, 30))
"""
    assert output_of(program) == "3\n"
