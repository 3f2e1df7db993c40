"""The numeric cross-check: both sides to 30 digits by mpmath, which shares no mathematics with the exact engines."""

from collections.abc import Iterator, Sequence
from fractions import Fraction

from mpmath import mp, mpf

from pyverify.engines.outcomes import NO_POINT, NO_VALUES, failed, passed
from pyverify.evaluate import OutOfReach, Undefined
from pyverify.evaluate.floats import BITS, DIGITS, Floats, approximate
from pyverify.evidence import Evidence, Status, counted
from pyverify.language.claims import Claim
from pyverify.language.sorts import NUMBERS
from pyverify.language.terms import Op
from pyverify.points.admissible import GENERIC, NEAR_EDGE, at_shares, first_cases
from pyverify.points.assignments import show_point
from pyverify.points.compare import Point, failure_at, has_infinite_part
from pyverify.points.witnesses import minimise

ENGINE = "mpmath"

_BUDGET = 3000  # evaluations of a summand or an integrand
_CASES = 30
_PAST_DEGENERATE = 5  # the place of a case in which few sums are empty


def recompute(claim: Claim) -> Evidence:
    """Compare the sides at a few admissible points. A disagreement counts only if `failure_at` confirms it."""
    if claim.has_functions:
        return Evidence(ENGINE, Status.UNDECIDED, NO_VALUES, {"points": 0})
    floats, agreed, doubt = Floats(_BUDGET), list[Point](), NO_POINT
    for point in sample_points(claim):
        try:
            if not _agrees(claim, point, floats):
                return _disagreement(claim, point, len(agreed))
        except OutOfReach as error:
            doubt = str(error)
        else:
            agreed.append(point)
    if not agreed:
        return Evidence(ENGINE, Status.UNDECIDED, doubt, {"points": 0})
    summary = f"{DIGITS} digits at {counted(len(agreed), 'point')}"
    return passed(ENGINE, claim, agreed, summary, {"points": len(agreed), "digits": DIGITS})


def sample_points(claim: Claim) -> Iterator[Point]:
    """One point near the edge of the hypotheses, and a typical one in the smallest case that differs from it most."""
    cases = first_cases(claim, _CASES)
    start = 0 if has_infinite_part(claim.formula) else min(_PAST_DEGENERATE, len(cases) - 1)
    if (first := _first_point(claim, cases[start:] + cases[:start], NEAR_EDGE)) is None:
        first = {}
    else:
        yield first
    cases.sort(key=lambda case: sum(value == first.get(variable) for variable, value in case.items()))
    if (second := _first_point(claim, cases, GENERIC)) is not None and second != first:
        yield second


def _first_point(claim: Claim, cases: list[Point], shares: Sequence[Fraction]) -> Point | None:
    return next((point for case in cases if (point := at_shares(claim, case, shares)) is not None), None)


def _agrees(claim: Claim, point: Point, floats: Floats) -> bool:
    try:
        match claim.formula:
            case Op("eq", (left, right)) if left.sort in NUMBERS:
                x = approximate(left, point, floats)
                y = x if left is right else approximate(right, point, floats)
                with mp.workprec(BITS):
                    return bool(mp.almosteq(x, y, mpf(10) ** -DIGITS, 0 if x and y else mpf(10) ** -DIGITS))
        return bool(approximate(claim.formula, point, floats))
    except Undefined:
        return False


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
