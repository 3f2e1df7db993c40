"""One case of a claim, as `--at` asks for it: each side from its own expression, with some parameters left symbolic."""

import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, suppress
from fractions import Fraction
from functools import partial
from itertools import chain, islice

from pyverify.check.verdicts import CaseVerdict, SideValue, Verdict
from pyverify.check.workers import Stopped, Worker
from pyverify.engines.sweep import suspects_in
from pyverify.errors import InputError
from pyverify.evaluate import ClosedForm, OutOfReach, Undefined, exact_value
from pyverify.evaluate.balls import EFFORTS, enclose
from pyverify.evaluate.exact.regions import Region
from pyverify.evaluate.exact.splitting import Hypotheses, is_empty, pieces
from pyverify.evidence import Evidence, Status
from pyverify.language.claims import Claim
from pyverify.language.terms import Number, Term
from pyverify.points.admissible import GENERIC, at_shares
from pyverify.points.assignments import read_point, show_point
from pyverify.points.choices import choices, is_about_wholes
from pyverify.points.compare import Point, failure_at, is_admissible, status_of
from pyverify.points.completion import filled_in

ENGINE = "case"
CASE_SECONDS = 30.0  # without --timeout
_MOST_SUSPECTS = 8  # points to try where exact evaluation left the case open; each takes rigorous enclosures


def check_case(claim: Claim, at: Mapping[str, str], timeout: float | None = None) -> CaseVerdict:
    """Evaluate a claim at values written as for `--at`. Raises `InputError` if they are inadmissible or too large."""
    start, seconds = time.monotonic(), timeout or CASE_SECONDS
    with closing(Worker([claim])) as worker:
        try:
            shown, sides, found = worker.call(partial(_read_and_evaluate, at=at), claim, seconds)
        except Stopped as stop:
            if timeout is None:
                raise InputError(f"this case is too large ({stop}): choose smaller values, or set --timeout") from None
            shown, sides, found = dict(at), (), Evidence(ENGINE, Status.UNDECIDED, str(stop))
    verdict = Verdict(claim, found.status, (found,), found.witness, seconds=time.monotonic() - start)
    return CaseVerdict(shown, sides, verdict)


def _read_and_evaluate(claim: Claim, at: Mapping[str, str]) -> tuple[dict[str, str], tuple[SideValue, ...], Evidence]:
    point = read_point(claim, at)
    if missing := [choice.variable for choice in choices(claim) if choice.variable not in point]:
        example = show_point(claim, next(filled_in(claim, point), {}))
        needed = [f"--at {name}={text}" for name, text in example.items() if name not in show_point(claim, point)]
        names = ", ".join(variable.name for variable in missing)
        hint = f": add, say, {' '.join(needed)}" if needed else ""
        raise InputError(f"only real numbers can stay symbolic, so {names} must be given{hint}")
    sides, found = evaluate_case(claim, point)
    if found.status is Status.UNDECIDED and any(side.text is None for side in sides):
        cause = next((side.note for side in sides if side.note.startswith("out of reach")), found.summary)
        raise InputError(f"this case cannot be evaluated ({cause}): choose smaller or simpler values")
    return show_point(claim, point), sides, found


def evaluate_case(claim: Claim, point: Point) -> tuple[tuple[SideValue, ...], Evidence]:
    """Both sides at an admissible point that fixes all but some real variables, and whether the claim holds there."""
    hypotheses = Hypotheses((each for each in claim.given if not is_about_wholes(each)), claim.variables)
    try:
        cut = [piece for region in hypotheses.regions(point) for piece in pieces(region, claim.formula, point)]
    except OutOfReach:
        cut = []
    cut = [(piece, outcome) for piece, outcome in cut if not is_empty(piece)]
    sides = tuple(_value(side, point, [piece for piece, _ in cut]) for side in claim.sides)
    if cut and all(outcome is True for _, outcome in cut):
        scope = "" if point.keys() >= set(claim.variables) else ", for all admissible parameters"
        return sides, Evidence(ENGINE, Status.EXACT, f"it holds exactly{scope}")
    suspects = (suspects_in(claim, dict(point), piece) for piece, outcome in cut if outcome is not True)
    return sides, _at_points(claim, chain(*suspects, [at_shares(claim, point, GENERIC)]))


def _at_points(claim: Claim, points: Iterator[Point | None]) -> Evidence:
    """What exact evaluation left open, tested rigorously at rational points."""
    distinct = {frozenset(point.items()): point for point in islice(filter(None, points), _MOST_SUSPECTS)}
    passed, doubt = 0, "no point was found that meets the hypotheses"
    for point in distinct.values():
        try:
            if witness := failure_at(claim, point, thorough=True):
                return Evidence(ENGINE, status_of(witness), witness.cause or "it is false", witness=witness)
            passed += is_admissible(claim, point)
        except OutOfReach as error:
            doubt = f"out of reach: {error}"
    if not passed:
        return Evidence(ENGINE, Status.UNDECIDED, doubt)
    return Evidence(ENGINE, Status.TESTED, "it holds where tested, as far as enclosures can tell", {"points": passed})


def _value(side: Term, point: Point, regions: Sequence[Region]) -> SideValue:
    """A side's one value on all the regions, or failing that its value at a generic point, or an enclosure."""
    with suppress(OutOfReach, Undefined):
        if len(values := {exact_value(side, point, region) for region in regions}) == 1:
            return _written(*values)
    try:
        if side.free <= point.keys():
            with suppress(OutOfReach):
                return _written(exact_value(side, point))
            return SideValue(
                None, note=f"within {enclose(side, {each: point[each] for each in side.free}, EFFORTS[0])}"
            )
        return _written(exact_value(side, point))
    except Undefined as cause:
        return SideValue(None, note=f"no value: {cause}")
    except OutOfReach as doubt:
        return SideValue(None, note=f"out of reach: {doubt}")


def _written(value: Fraction | ClosedForm | tuple[Fraction | ClosedForm, ...]) -> SideValue:
    if isinstance(value, tuple):
        return SideValue(f"({', '.join(map(str, value))})")
    term = value.term() if isinstance(value, ClosedForm) else Number(value)
    return SideValue(str(term), term)
