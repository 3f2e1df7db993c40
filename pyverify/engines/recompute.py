"""The numeric cross-check: both sides to 30 digits by mpmath, which shares no mathematics with the exact engines."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import lru_cache
from typing import Any

from mpmath import mp, mpf

from pyverify.engines.outcomes import NO_POINT, NO_VALUES, failed, passed
from pyverify.engines.under_limits import extrapolated
from pyverify.evaluate import OutOfReach, Undefined
from pyverify.evaluate.floats import BITS, DIGITS, Floats, OverBudget, approximate
from pyverify.evaluate.walk import Value
from pyverify.evidence import Evidence, Status, counted
from pyverify.language.claims import Claim
from pyverify.language.sorts import NUMBERS
from pyverify.language.terms import Op, Term, Variable
from pyverify.points.admissible import NEAR_EDGE, at_shares, first_cases, generic, unvaried
from pyverify.points.assignments import show_point
from pyverify.points.compare import Point, failure_at, has_infinite_part
from pyverify.points.witnesses import minimise

ENGINE = "mpmath"

_BUDGET = 3000  # evaluations of a summand or an integrand, for one side at one point
_CASES, _MOST_CASES = 100, 3000  # to choose among: at first, and if a variable is slow to vary
_MOST_TYPICAL, _MOST_MISSES = 5, 3
_PAST_DEGENERATE = 5  # the place of a case in which few sums are empty


def recompute(claim: Claim) -> Evidence:
    """Compare the sides at a few admissible points. A disagreement counts only if `failure_at` confirms it."""
    if claim.has_functions:
        return Evidence(ENGINE, Status.UNDECIDED, NO_VALUES, {"points": 0})
    agreed, doubt, misses = list[Point](), NO_POINT, 0
    for point in sample_points(claim, agreed):
        try:
            if not _agrees(claim, point):
                return _disagreement(claim, point, len(agreed))
            agreed.append(point)
        except OutOfReach as error:
            doubt, misses = str(error), misses + 1
            if misses >= _MOST_MISSES or (isinstance(error, OverBudget) and (agreed or misses > 1)):
                break
    if not agreed:
        return Evidence(ENGINE, Status.UNDECIDED, doubt, {"points": 0})
    summary = f"{DIGITS} digits at {counted(len(agreed), 'point')}"
    return passed(ENGINE, claim, agreed, summary, {"points": len(agreed), "digits": DIGITS})


def sample_points(claim: Claim, agreed: Sequence[Point] | None = None) -> Iterator[Point]:
    """A point near the edge of the hypotheses, and then typical ones until every variable has varied.

    Each is in the smallest case that changes most of what has not. If the caller keeps a list of the points that
    `agreed`, only those count.
    """
    cases, tried = first_cases(claim, _CASES), list[Point]()
    start = 0 if has_infinite_part(claim.formula) else min(_PAST_DEGENERATE, len(cases) - 1)
    good = tried if agreed is None else agreed
    if (first := _new_point(claim, cases[start:] + cases[:start], NEAR_EDGE, tried)) is not None:
        tried.append(first)
        yield first
    for turn in range(_MOST_TYPICAL):
        stuck = unvaried(claim, good) if good else []
        if turn and good and not stuck:
            return
        cases = first_cases(claim, _MOST_CASES) if turn == 1 and stuck else cases
        failed_in = [point for point in tried if point not in good]
        fresh = [case for case in cases if not any(case.items() <= point.items() for point in failed_in)] or cases
        fresh.sort(key=lambda case: sum(case.get(variable) == good[0][variable] for variable in stuck))
        if (point := _new_point(claim, fresh, generic(turn), tried)) is None:
            return
        tried.append(point)
        yield point


def _new_point(claim: Claim, cases: list[Point], shares: Sequence[Fraction], tried: list[Point]) -> Point | None:
    points = (at_shares(claim, case, shares) for case in cases)
    return next((point for point in points if point is not None and point not in tried), None)


def _agrees(claim: Claim, point: Point) -> bool:
    try:
        match claim.formula:
            case Op("eq", (left, right)) if left.sort in NUMBERS:
                x, y = (_value(side, tuple((each, point[each]) for each in side.free)) for side in (left, right))
                with mp.workprec(BITS):
                    return bool(mp.almosteq(x, y, mpf(10) ** -DIGITS, 0 if x and y else mpf(10) ** -DIGITS))
        return bool(approximate(claim.formula, point, Floats(_BUDGET)))
    except Undefined:
        return False


@lru_cache(maxsize=64)  # the next step of a chain asks for it again
def _value(side: Term, values: tuple[tuple[Variable, Any], ...]) -> Value:
    point = dict(values)
    try:
        return approximate(side, point, Floats(_BUDGET))
    except OutOfReach:
        with suppress(OutOfReach, Undefined):
            return extrapolated(side, point)
        raise


def _disagreement(claim: Claim, point: Point, agreed: int) -> Evidence:
    try:
        witness = failure_at(claim, point, thorough=True)
    except OutOfReach:
        witness = None
    if witness:
        return failed(ENGINE, minimise(claim, witness), {"points": agreed})
    where = "".join(f", {name}={value}" for name, value in show_point(claim, point).items())
    summary = f"mpmath's values disagree{where.replace(',', ' at', 1)}, but rigorous ones do not confirm it"
    return Evidence(ENGINE, Status.UNDECIDED, summary, {"points": agreed, "disagreements": 1})
