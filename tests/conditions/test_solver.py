import random

from pyverify.conditions import solver
from pyverify.conditions.encoding import encode
from pyverify.language import reals

x, y, z = reals("x y z")


def test_a_running_interpreter_answers_each_script_alone():
    """The formulas clash in known pairs, so a line that lingered, or one that was lost, would change an answer."""
    pairs = [(encode(part > 0), encode(part < 0)) for part in (x, y, z)]
    draw, interpreter, answers = random.Random(0), solver._Interpreter(), set()
    for _ in range(200):
        chosen = [code for pair in pairs for code in pair if draw.random() < 0.6]
        clashes = any(above in chosen and below in chosen for above, below in pairs)
        answers.add(answer := interpreter.answer(solver._script(chosen)))
        assert answer == ("unsat" if clashes else "sat")
    assert len(answers) == 2


def test_an_interpreter_that_could_not_tell_shows_nothing_and_is_not_asked_again(monkeypatch):
    monkeypatch.setattr(solver, "_idle", [solver._Interpreter()])
    monkeypatch.setattr(solver, "_answer", solver._answer.__wrapped__)
    monkeypatch.setattr(solver, "_over_the_reals", solver._over_the_reals.__wrapped__)
    monkeypatch.setattr(solver._Interpreter, "run", lambda *_: "unknown")
    assert not solver.is_unsatisfiable([encode(x * y > 0)])
    assert not solver._idle
