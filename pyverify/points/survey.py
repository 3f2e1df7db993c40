"""Looking far out, and at the minima of an inequality, by quick enclosures. What it finds is only a suspect."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache

from flint import arb, ctx

from pyverify.evaluate import OutOfReach, Undefined
from pyverify.evaluate.balls import EFFORTS, enclose
from pyverify.evaluate.critical import Special, landmarks
from pyverify.language.claims import Claim
from pyverify.language.matching import head
from pyverify.language.sorts import NUMBERS, Sort
from pyverify.language.terms import Variable
from pyverify.points.admissible import edges, holds_so_far, moved
from pyverify.points.compare import Point, has_infinite_part
from pyverify.points.cuts import gaps, inside
from pyverify.points.effort import Allowance, cost
from pyverify.points.rough import Rough

_DOUBLINGS = 21  # to two million
_BEYOND = (32, 48, 80, 160, 320)  # further powers of 2, for what grows as slowly as a logarithm
_SPARSE = 4  # under a series or an integral, only one value in so many is tried
_GRID = [Fraction(step, 16) for step in range(1, 16)]  # shares of the way between two edges
_SCANNING, _DESCENDING, _LEAPING = 400_000, 300_000, 4_000_000  # operations
_STARTS, _MOVES = 3, 160  # for the descent: from so many dips, so many steps each
_OVERSHOOT = 0.1  # of a doubling, past the point at which a trend crosses 0
_FINEST = Fraction(1, 2**48)
_CLEARLY = 1000  # times its error
_FAILS = -math.inf

_rough = lru_cache(maxsize=1)(Rough)  # of the claim in hand


@dataclass(frozen=True)
class _Reading:
    point: Point
    slack: float  # by how much the claim holds: 0 for any but an inequality, and `_FAILS` if it does not


def far_and_low(claim: Claim, bases: Sequence[Point]) -> Iterator[Point]:
    """Points at which the claim seems to fail. They lie on lines through the bases, or downhill from those."""
    _rough.cache_clear()
    numbers = [variable for variable in claim.variables if variable.sort in NUMBERS]
    rays = [(variable, ray) for base in bases for variable in numbers for ray in _rays(claim, base, variable)]
    rays += [(numbers[0], _diagonal(claim, base, numbers)) for base in bases[:1] if len(numbers) > 1]
    is_equation = head(claim.formula) == "eq"  # which seldom fails late
    allowance, lines = Allowance(claim, _SCANNING // (1 + is_equation)), []
    for place, (variable, ray) in enumerate(rays):
        share = Allowance(claim, allowance.left // max(1, (len(rays) - place) // 2))  # half of them are soon over
        allowance.left -= share.left
        line = list(_along(claim, ray, variable, share))
        allowance.left += share.left
        yield from (reading.point for reading in line[-1:] if reading.slack == _FAILS)
        lines.append((variable, line))
    if head(claim.formula) in ("lt", "le", "gt", "ge", "ne"):
        yield from (reading.point for reading in _descents(claim, lines, numbers) if reading.slack == _FAILS)
        yield from _leaps(claim, lines)


def _powers(claim: Claim) -> list[int]:
    if has_infinite_part(claim.formula):
        return [2**power for power in range(_SPARSE, _DOUBLINGS, _SPARSE)]
    # Rounding would write out every digit of a number such as 2^(2^80).
    rounds = any(special is Special.WHOLE for term in (claim.formula, *claim.given) for _, special in landmarks(term))
    return [2**power for power in (*range(_DOUBLINGS + 1), *(() if rounds else _BEYOND))]


def _rays(claim: Claim, base: Point, variable: Variable) -> Iterator[list[Point]]:
    """Runs of points that differ in one variable: outwards, towards each edge of the hypotheses, and between those."""
    powers = _powers(claim)
    runs: list[Sequence[Fraction | int]] = [[sign * power for power in powers] for sign in (1, -1)]
    if variable.sort is Sort.REAL:
        cuts = edges(claim, variable, base)
        runs += [[cut + Fraction(sign, power) for power in powers] for cut in cuts for sign in (1, -1)]
        runs = [[*map(Fraction, run)] for run in runs]
        grid = _GRID[1::_SPARSE] if has_infinite_part(claim.formula) else _GRID
        runs.append([inside(gap, share) for gap in gaps(cuts) for share in grid])
    for run in runs:
        yield [{**base, variable: value} for value in run]


def _diagonal(claim: Claim, base: Point, numbers: Sequence[Variable]) -> list[Point]:
    """Every number that has room to grow, growing at once."""
    growing = [variable for variable in numbers if max(edges(claim, variable, base), default=0) <= base[variable]]
    return [{**base, **{each: (base[each] or 1) * power for each in growing or numbers}} for power in _powers(claim)]


def _along(claim: Claim, ray: Sequence[Point], variable: Variable, allowance: Allowance) -> Iterator[_Reading]:
    """Readings up to the first that fails. Other variables give way where the hypotheses force them."""
    for wanted in ray:
        if not allowance.covers(wanted):
            return
        point = wanted if holds_so_far(claim, wanted) else moved(claim, wanted, variable, wanted[variable])
        if point is None or not (holds_so_far(claim, point) and allowance.spend(point)):
            continue
        if reading := _read(claim, point):
            yield reading
            if reading.slack == _FAILS:
                return


def _read(claim: Claim, point: Point) -> _Reading | None:
    """None if the enclosures do not tell."""
    effort, relation = EFFORTS[0 if has_infinite_part(claim.formula) else 1], head(claim.formula)
    try:
        if not claim.sides or claim.sides[0].sort not in NUMBERS:
            return _Reading(point, 0 if enclose(claim.formula, point, effort) else _FAILS)
        less, more = claim.sides[::-1] if relation in ("gt", "ge") else claim.sides
        with ctx.workprec(effort.bits):
            gap = _rough_gap(claim, point) if effort is EFFORTS[0] else None
            gap = arb(enclose(more - less, point, effort)) if gap is None else gap
    except Undefined:
        return _Reading(point, _FAILS)
    except OutOfReach:
        return None
    if relation == "eq":
        return _Reading(point, 0 if gap.contains(0) else _FAILS)
    if (gap < 0 and relation != "ne") or (gap == 0 and relation in ("lt", "gt", "ne")):
        return _Reading(point, _FAILS)
    return _Reading(point, abs(float(gap))) if gap == 0 or not gap.contains(0) else None


def _rough_gap(claim: Claim, point: Point) -> arb | None:
    """The margin of a claim, if a rough look shows nothing wrong and gives it well enough."""
    if not (sides := _rough(claim).sides(point)):
        return None
    gap = arb(sides[0] - sides[1] if head(claim.formula) in ("gt", "ge") else sides[1] - sides[0])
    is_telling = gap.contains(0) if head(claim.formula) == "eq" else gap > _CLEARLY * gap.rad()
    return gap if is_telling else None


_Line = tuple[Variable, list[_Reading]]


def _descents(claim: Claim, lines: Sequence[_Line], numbers: Sequence[Variable]) -> Iterator[_Reading]:
    """The bottom of each of the lowest dips, by a compass search: a step that helps grows, and any other shrinks."""
    dips = [
        (here, abs(after.point[variable] - before.point[variable]))
        for variable, line in lines
        for before, here, after in zip(line, line[1:], line[2:], strict=False)
        if before.slack > here.slack <= after.slack
    ]
    allowance = Allowance(claim, _DESCENDING)
    for best, width in sorted(dips, key=lambda dip: dip[0].slack)[:_STARTS]:
        steps = dict.fromkeys(numbers, Fraction(width) / 4)
        for move in range(_MOVES * len(numbers)):
            variable = numbers[move % len(numbers)]
            step, is_whole = steps[variable], variable.sort is Sort.INTEGER
            if abs(step) < (Fraction(1, 4) if is_whole else _FINEST):
                continue
            offset = (int(step) or (1 if step > 0 else -1)) if is_whole else step
            point = {**best.point, variable: best.point[variable] + offset}
            found = _read(claim, point) if allowance.spend(point) and holds_so_far(claim, point) else None
            if found and found.slack < best.slack:
                best, steps[variable] = found, step * 2
            else:
                steps[variable] = -step if step > 0 else -step / 2
            if best.slack == _FAILS:
                break
        yield best


def _leaps(claim: Claim, lines: Sequence[_Line]) -> Iterator[Point]:
    """Where a line grew too costly while its slack was running out: the point at which the trend says that it will."""
    allowance = Allowance(claim, _LEAPING)
    for variable, line in lines:
        if variable.sort is not Sort.INTEGER or len(line) < 3 or has_infinite_part(claim.formula):
            continue
        first, second, slack = (reading.slack for reading in line[-3:])
        if not math.inf > first > second > slack > 0:
            continue
        # Each doubling is taken to change the loss by the same factor as the last one did.
        loss, factor, point = second - slack, (second - slack) / (first - second), line[-1].point
        while slack > 0 and abs(point[variable]) < 2**_DOUBLINGS:
            loss *= factor
            slack, point = slack - loss, {**point, variable: 2 * point[variable]}
        if slack < 0:  # The last doubling went further than it had to.
            spare = max(0.0, -slack / loss - _OVERSHOOT)
            point = {**point, variable: int(point[variable] / 2**spare)}
        is_dearer = cost(claim, point) > cost(claim, line[-1].point)
        if slack < 0 and is_dearer and allowance.spend(point) and holds_so_far(claim, point):
            yield point
