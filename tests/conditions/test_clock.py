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


def test_a_question_that_outlasts_the_clock_is_not_settled(monkeypatch):
    monkeypatch.setattr(solver, "RESOURCES", 0)  # no limit
    monkeypatch.setattr(solver, "SECONDS", 0.05)
    monkeypatch.setattr(solver, "_idle", [])
    a, b, c = integers("a b c")
    assert not solver.is_unsatisfiable([encode(Eq(a**3 + b**3 + c**3, 33))])
    monkeypatch.undo()
    assert solver.is_unsatisfiable([encode(a < b), encode(b < a)])
