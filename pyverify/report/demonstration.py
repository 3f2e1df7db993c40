"""What a demonstration is written with: sliders, charts, values of terms, and an exercise. See docs/teaching.md."""

from __future__ import annotations

import shlex
import threading
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextvars import ContextVar
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache, partial
from math import prod
from typing import TYPE_CHECKING, Any

from pyverify.errors import InputError
from pyverify.language.claims import Claim
from pyverify.language.printer import chained, plain
from pyverify.language.proof import Proof
from pyverify.language.show.signs import RAISED
from pyverify.language.sorts import Sort
from pyverify.language.terms import Term, TermLike, as_term
from pyverify.language.vocabulary import Eq
from pyverify.report.charts import Chart

if TYPE_CHECKING:
    from pyverify.evaluate.walk import Evaluator

__all__ = ["Chart", "Demonstration", "Exercise", "Frame", "Slider", "line_of", "text_of", "value"]

MOST_FRAMES = 1000  # Each is stored in the page.
IS_OWN_PROCESS = ContextVar("is_own_process", default=False)  # set while `report` draws: its threads are all ours
_VALUE_SECONDS = 600  # a worker needs some limit; a value worth drawing takes far less
_SHORT = 100_000  # A fraction with a part this large is shown in decimals.


@dataclass(frozen=True)
class Slider:
    """A choice among a few values, which reach `draw` under `name`. Text such as "1/2" stands for a fraction."""

    name: str
    choices: Sequence[Any]
    start: Any = None
    label: str = ""

    @property
    def values(self) -> list[Any]:
        return [Fraction(choice) if isinstance(choice, str) else choice for choice in self.choices]

    @property
    def position(self) -> int:
        return 0 if self.start is None else self.choices.index(self.start)


@dataclass(frozen=True)
class Frame:
    """What is shown at one setting of the sliders. A fact is a term or some words, and its value."""

    charts: Sequence[Chart]
    facts: Sequence[tuple[Term | str, Any]] = ()
    note: str = ""


@dataclass(frozen=True)
class Exercise:
    """The task of finding a closed form for `term`, which uses no named definitions. `moral` answers in words."""

    question: str
    term: Term
    answer: TermLike
    given: Sequence[Term] = ()
    moral: str = ""

    def arguments(self, answer: str) -> list[str]:
        """What `pyverify` is called with to check an answer."""
        claim = Claim(Eq(self.term, as_term(self.answer)), tuple(self.given))
        whole = [variable.name for variable in claim.variables if variable.sort is Sort.INTEGER]
        options = {"--given": map(plain, chained(claim.given)), "--integer": whole}
        words = [word for option, texts in options.items() if (text := ", ".join(texts)) for word in (option, text)]
        return ["claim", f"{plain(self.term)} == {answer}", *words]

    def command(self, answer: str) -> str:
        return shlex.join(["pyverify", *self.arguments(answer)])


@dataclass(frozen=True)
class Demonstration:
    """A figure for the page of `proof`. `draw` is called once for every setting of the sliders."""

    proof: Proof
    title: str
    draw: Callable[..., Frame]
    sliders: Sequence[Slider] = field(default=())
    look_for: str = ""
    exercise: Exercise | None = None

    def __post_init__(self) -> None:
        if not 1 <= (count := prod(len(slider.choices) for slider in self.sliders)) <= MOST_FRAMES:
            raise InputError(f"the sliders have {count:,} settings; there must be from 1 to {MOST_FRAMES:,}")
        for slider in self.sliders:
            if slider.start is not None and slider.start not in slider.choices:
                raise InputError(
                    f"the slider {slider.name} cannot start at {slider.start}: it is not among its choices"
                )


def line_of(proof: Proof, id: str) -> Any:
    """The right side of a step, to be taken apart or evaluated."""
    for step in (*proof.steps, proof.statement):
        if step.id == id and step.claim.sides:
            return step.claim.sides[1]
    raise InputError(f"{proof.id} has no equation called {id}")


def value(term: Term, **values: Any) -> Any:
    """A term's value with its variables given by name: exact if it is found to be rational, and otherwise a float."""
    if missing := {variable.name for variable in term.free} - values.keys():
        raise InputError(f"{term} needs a value for {', '.join(sorted(missing))}")
    # Balls need FLINT's precision, which all threads share. Where there are others, it is set in a worker instead.
    if threading.active_count() == 1 or IS_OWN_PROCESS.get():
        return _value(values, term)
    from pyverify.check.single import borrowed_worker

    with borrowed_worker() as worker:
        return worker.call(partial(_value, values), term, _VALUE_SECONDS)


def _value(values: Mapping[str, Any], term: Term) -> Any:
    from flint import ctx

    evaluator, bits = _evaluator()
    with ctx.workprec(bits):
        point = evaluator.scope({variable: _exact(values[variable.name]) for variable in term.free})
        return _in_python(evaluator.value(term, point))


@cache
def _evaluator() -> tuple[Evaluator, int]:
    from pyverify.evaluate.balls import EFFORTS
    from pyverify.evaluate.balls.arithmetic import Balls
    from pyverify.evaluate.walk import Evaluator

    return Evaluator(Balls(EFFORTS[0])), EFFORTS[0].bits


def _exact(number: Any) -> Any:
    return tuple(map(Fraction, number)) if isinstance(number, tuple | list) else Fraction(number)


def _in_python(number: Any) -> Any:
    if isinstance(number, tuple):
        return tuple(map(_in_python, number))
    if isinstance(number, int):
        return number
    return Fraction(int(number.p), int(number.q)) if hasattr(number, "q") else float(number)


def text_of(number: Any) -> str:
    """A value in a few characters: a short fraction as it is, and a long one to four digits."""
    if isinstance(number, Iterable) and not isinstance(number, str):
        return f"({', '.join(map(text_of, number))})"
    text = f"{number:,}" if isinstance(number, int) else str(number) if is_short(number) else f"{float(number):.4g}"
    digits, _, power = text.partition("e") if isinstance(number, float | Fraction) else (text, "", "")
    return digits.replace("-", "−") + (power and f" × 10{str(int(power)).translate(RAISED)}")


def is_short(number: Any) -> bool:
    """Whether `text_of` gives a value exactly."""
    if isinstance(number, Fraction):
        return max(abs(number.numerator), number.denominator) < _SHORT
    return not isinstance(number, float)
