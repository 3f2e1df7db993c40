"""A proof worked through at one example: the exact value of each step. The terminal and the site both show it."""

import re
import time
from collections.abc import Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from dataclasses import dataclass
from decimal import Decimal
from functools import partial
from itertools import chain
from queue import SimpleQueue

import sympy

from pyverify.check.citations import all_steps
from pyverify.check.pointwise import evaluate_case
from pyverify.check.verdicts import SideValue
from pyverify.check.workers import Stopped, Worker
from pyverify.errors import InputError
from pyverify.evidence import Status, value_text
from pyverify.language.claims import Claim
from pyverify.language.proof import Proof, Step
from pyverify.language.read.reader import read_term
from pyverify.language.read.syntax import spelled
from pyverify.language.sorts import Sort
from pyverify.language.terms import Number
from pyverify.points.assignments import point_names, read_point, show_point
from pyverify.points.choices import Case
from pyverify.points.compare import Point
from pyverify.points.completion import filled_in
from pyverify.report.values import DIGITS

EXAMPLE_SECONDS = 60.0
STEP_SHARE = 1 / 6  # of the time, for one step, so that one which stalls leaves time for the others
NO_CASE = "its hypotheses exclude this example"
NOT_COMPUTED = "it is too hard to compute directly"
_UNKNOWN = SideValue(None, note="not computed")


@dataclass(frozen=True)
class StepExample:
    """One step in the example. Either `skipped` says why it has no value, or `status` says whether it holds there."""

    at: Mapping[str, str]  # the values of the variables that this step adds, as for `--at`
    sides: tuple[SideValue, ...] = ()
    status: Status = Status.UNDECIDED
    skipped: str = ""

    @property
    def says_nothing(self) -> bool:
        """Whether it reads 0 = 0."""
        return {side.text for side in self.sides} == {"0"} and not self.status.is_fault

    @property
    def outcome(self) -> str:
        """A phrase, with a place for the value of each side."""
        if not self.sides:
            return "true" if self.status in (Status.EXACT, Status.TESTED) else str(self.status)
        if self.sides[0] == self.sides[1] and not self.status.is_fault:
            return "{0} on both sides"
        known = [
            f"{{{place}}} on the {name}"
            for place, name in enumerate(("left", "right"))
            if self.sides[place] != _UNKNOWN
        ]
        return ", ".join(known) + "; the other side is not computed" * (len(known) == 1)


@dataclass(frozen=True)
class Example:
    proof: Proof
    at: Mapping[str, str]  # the values that all steps share
    steps: Mapping[Step, StepExample]  # in order, with the statement last

    @property
    def has_fault(self) -> bool:
        return any(step.status.is_fault for step in self.steps.values())


def worked_example(proof: Proof, at: Mapping[str, str] | None = None, timeout: float | None = None) -> Example:
    """Work through `proof.example`, overridden by `at`. A default that does not fit `at` gives way to one that does."""
    with closing(_worker_for([proof])) as worker:
        return _worked(proof, at or {}, timeout or EXAMPLE_SECONDS, worker)


def worked_examples(proofs: Sequence[Proof], seconds: float, jobs: int) -> dict[Proof, Example | str]:
    """Each proof's own example within so many seconds, or why there is none."""
    idle = SimpleQueue[Worker]()

    def example(proof: Proof) -> Example | str:
        worker = idle.get()
        try:
            return _worked(proof, {}, seconds, worker)
        except InputError as error:
            return str(error)
        finally:
            idle.put(worker)

    with ThreadPoolExecutor(jobs) as threads, ExitStack() as workers:
        for _ in range(jobs):
            idle.put(workers.enter_context(closing(_worker_for(proofs))))
        return dict(zip(proofs, threads.map(example, proofs), strict=True))


def _worker_for(proofs: Sequence[Proof]) -> Worker:
    return Worker([*proofs, *(step for proof in proofs for step in all_steps(proof))])


def _worked(proof: Proof, at: Mapping[str, str], seconds: float, worker: Worker) -> Example:
    steps, shared = all_steps(proof), _shared_claim(proof)
    typed, deadline = _by_known_name(at, steps), time.monotonic() + seconds
    try:
        values = worker.call(partial(_shared_values, typed=typed), proof, seconds)
    except Stopped as stop:
        raise InputError(f"no example of {proof.id} was found ({stop}): give its values with --at") from None
    worked = {}
    for step in steps:
        allowed = min(seconds * STEP_SHARE, deadline - time.monotonic())
        try:
            worked[step] = worker.call(partial(_work, shared=values, typed=typed), step, allowed)
        except Stopped:
            worked[step] = StepExample({}, skipped=NOT_COMPUTED)
    return Example(proof, show_point(shared, read_point(shared, values)), worked)


def _by_known_name(at: Mapping[str, str], steps: list[Step]) -> dict[str, str]:
    known = dict.fromkeys(name for step in reversed(steps) for name in point_names(step.claim))
    typed = {name if name in known else spelled(name): text for name, text in at.items()}
    for name in typed:
        if name not in known:
            raise InputError(f"there is no variable {name!r} here; choose from {', '.join(known) or 'none'}")
    return typed


def _shared_claim(proof: Proof) -> Claim:
    """The statement under the hypotheses that all the steps have."""
    return Claim(proof.claim.formula, proof.given)


def _among(claim: Claim, texts: Mapping[str, str]) -> dict[str, str]:
    names = point_names(claim)
    return {name: text for name, text in texts.items() if name in names}


def _as_texts(point: Point) -> dict[str, str]:
    return {variable.name: value_text(value) for variable, value in point.items()}


def _extended(claim: Claim, point: Case, texts: Mapping[str, str]) -> Case | None:
    """The point with further values, or None if they do not fit the hypotheses and the values before them."""
    try:
        return read_point(claim, {**texts, **_as_texts(point)})
    except InputError:
        return None


def _filled(claim: Claim, point: Case, defaults: Mapping[str, str]) -> Point | None:
    """The point with those of the defaults that fit it, and simple values for what is still missing."""
    preferred = point
    for name, text in _among(claim, defaults).items():
        preferred = _extended(claim, preferred, {name: text}) or preferred
    return next(chain(filled_in(claim, preferred), filled_in(claim, point)), None)


def _shared_values(proof: Proof, typed: Mapping[str, str]) -> dict[str, str]:
    claim = _shared_claim(proof)
    if claim.has_functions:
        return _as_texts(read_point(claim, _among(claim, {**proof.example, **typed})))
    if (point := _filled(claim, read_point(claim, _among(claim, typed)), proof.example)) is None:
        raise InputError(f"no simple example meets the hypotheses of {proof.id}: give its values with --at")
    return _as_texts(point)


def _work(step: Step, shared: Mapping[str, str], typed: Mapping[str, str]) -> StepExample:
    claim = step.claim
    if functions := [variable.name for variable in claim.variables if variable.sort is Sort.FUNCTION]:
        return StepExample({}, skipped=f"it is about any function {', '.join(functions)}")
    own = {name: text for name, text in typed.items() if name not in _among(_shared_claim(step.proof), typed)}
    given = _extended(claim, {}, _among(claim, {**own, **shared}))
    if given is None or (point := _filled(claim, given, step.proof.example)) is None:
        return StepExample({}, skipped=NO_CASE)
    added = show_point(claim, {variable: value for variable, value in point.items() if variable.name not in shared})
    sides, evidence = evaluate_case(claim, point)
    sides = tuple(map(_readable, sides))
    return StepExample(
        added, sides, evidence.status, NOT_COMPUTED * (set(sides) == {_UNKNOWN} and not evidence.witness)
    )


def _readable(side: SideValue) -> SideValue:
    """Without the evaluator's own words, and with like factors of a constant merged: 4/√π for 4 π^(1/2)/π."""
    if side.note.startswith("out of reach"):
        return _UNKNOWN
    if ball := re.fullmatch(r"within \[(\S+) \+/- (\S+)\]", side.note):
        middle, radius = map(Decimal, ball.groups())
        digits = min(DIGITS, middle.adjusted() - radius.adjusted() - 1)
        return SideValue(None, note=f"about {middle:.{digits}g}") if digits > 0 else _UNKNOWN
    if side.term is not None and not side.term.free and not isinstance(side.term, Number):
        with suppress(InputError):
            term = read_term(str(sympy.sympify(side.text)))
            return side if term.free else SideValue(str(term), term)
    return side
