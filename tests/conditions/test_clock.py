import threading

from pyverify.conditions import solver
from pyverify.conditions.clock import within
from pyverify.conditions.encoding import encode
from pyverify.language import Eq, integers


def test_a_call_that_ends_in_time_gives_its_result():
    assert within(60, lambda: "done", threading.Event().set) == "done"


def test_the_result_of_an_interrupted_call_is_dropped():
    stop = threading.Event()

    def spin():
        while not stop.is_set():
            pass
        return "unsat"

    assert within(0.01, spin, stop.set) is None


def test_a_call_that_misses_an_interrupt_gets_another():
    interrupts = threading.Semaphore(0)
    received = []

    def wait_for_two():
        received.extend(interrupts.acquire(timeout=5) for _ in range(2))
        return "unsat"

    assert within(-1, wait_for_two, interrupts.release) is None
    assert received == [True, True]


def test_no_interrupt_is_left_to_hit_the_next_call():
    started, returned, arrived = threading.Event(), threading.Event(), threading.Event()

    def interrupt_slowly():
        started.set()
        returned.wait(0.05)
        arrived.set()

    assert within(-1, lambda: started.wait(5), interrupt_slowly) is None
    has_arrived = arrived.is_set()
    returned.set()
    assert has_arrived


def test_a_question_that_outlasts_the_clock_is_not_settled(monkeypatch):
    monkeypatch.setattr(solver, "RESOURCES", 0)  # no limit
    monkeypatch.setattr(solver, "SECONDS", 0.05)
    monkeypatch.setattr(solver, "_idle", [])
    a, b, c = integers("a b c")
    assert not solver.is_unsatisfiable([encode(Eq(a**3 + b**3 + c**3, 33))])
    monkeypatch.undo()
    assert solver.is_unsatisfiable([encode(a < b), encode(b < a)])
