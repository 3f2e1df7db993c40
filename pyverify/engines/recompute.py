"""The numeric cross-check: both sides to 30 digits by mpmath, which shares no mathematics with the exact engines."""

from collections.abc import Iterator

from mpmath import mp, mpf

from pyverify.evaluate import OutOfReach, Undefined
from pyverify.evaluate.floats import BITS, DIGITS, Floats, approximate
from pyverify.evidence import Evidence, Status, counted
from pyverify.language.claims import Claim
from pyverify.language.sorts import NUMBERS, Sort
from pyverify.language.substitution import parts_within
from pyverify.language.terms import Op
from pyverify.points.admissible import GENERIC, NEAR_EDGE, at_shares, first_cases
from pyverify.points.cases import show_point
from pyverify.points.compare import Point, failure_at, has_infinite_part, status_of
from pyverify.points.witnesses import minimise

ENGINE = "mpmath"

_BUDGET = 3000
_TRANSCENDENTAL = frozenset({"gamma", "beta", "digamma", "harmonic", "zeta", "erf", "exp", "log", "sqrt", "pi"})


def recompute(claim: Claim) -> Evidence:
    """Compare the sides at a few admissible points. A disagreement counts only if `failure_at` confirms it."""
    if any(variable.sort is Sort.FUNCTION for variable in claim.variables):
        return Evidence(ENGINE, Status.UNDECIDED, "a function variable has no values to try", {"points": 0})
    floats, passed, doubt = Floats(_BUDGET), 0, "no point was found that meets the hypotheses"
    for point in sample_points(claim):
        try:
            if not _agrees(claim, point, floats):
                return _disagreement(claim, point, passed)
        except OutOfReach as error:
            doubt = str(error)
        else:
            passed += 1
    if not passed:
        return Evidence(ENGINE, Status.UNDECIDED, doubt, {"points": 0})
    summary = f"{DIGITS} digits at {counted(passed, 'point')}"
    return Evidence(ENGINE, Status.TESTED, summary, {"points": passed, "digits": DIGITS})


def sample_points(claim: Claim) -> Iterator[Point]:
    """One point near the edge of the hypotheses, and typical ones if there is more to check than arithmetic."""
    if has_infinite_part(claim.formula):
        plan = [(0, NEAR_EDGE), (2, GENERIC)]
    elif any(isinstance(part, Op) and part.name in _TRANSCENDENTAL for part in parts_within(claim.formula)):
        plan = [(5, NEAR_EDGE), (0, GENERIC), (9, GENERIC[::-1])]
    else:
        plan = [(5, NEAR_EDGE)]
    cases, seen = first_cases(claim, 10), []
    for first, shares in plan:
        start = min(first, len(cases) - 1)
        points = (at_shares(claim, case, shares) for case in cases[start:] + cases[:start])
        if (point := next((point for point in points if point is not None), None)) is not None and point not in seen:
            seen.append(point)
            yield point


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


def _disagreement(claim: Claim, point: Point, passed: int) -> Evidence:
    try:
        witness = failure_at(claim, point, thorough=True)
    except OutOfReach:
        witness = None
    if witness:
        witness = minimise(claim, witness)
        summary = witness.cause or "the claim is false at the witness"
        return Evidence(ENGINE, status_of(witness), summary, {"points": passed}, witness)
    where = "".join(f", {name}={value}" for name, value in show_point(claim, point).items())
    summary = f"mpmath's values disagree{where.replace(',', ' at', 1)}, but rigorous ones do not confirm it"
    return Evidence(ENGINE, Status.UNDECIDED, summary, {"points": passed, "disagreements": 1})
