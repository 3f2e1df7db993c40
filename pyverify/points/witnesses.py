"""Making a witness small, and guessing the exceptional set on which it lies."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction
from typing import Any

from pyverify.evaluate import OutOfReach
from pyverify.evaluate.critical import landmarks
from pyverify.evidence import Witness
from pyverify.language.claims import Claim
from pyverify.language.sorts import NUMBERS, Sort
from pyverify.language.terms import Number, Op, Term, Variable
from pyverify.points.admissible import SIMPLE, completions, edges, first_cases, holds_so_far, moved
from pyverify.points.compare import Point, failure_at, has_infinite_part, status_of
from pyverify.points.cuts import rational_value, roots, simplest, values_around
from pyverify.points.effort import Allowance, cost

_MOST_TRIES, _OPERATIONS = 200, 700_000
_COSTLY_TRIES = 25  # a series or an integral gets at least so many
_SMALLEST_CASES, _PLAINEST = 8, 4
_DENOMINATORS = (10, 100, 1000, 10**6)


def point_of(claim: Claim, witness: Witness) -> Point:
    def native(variable: Variable, value: Any) -> Any:
        if variable.sort is Sort.INTEGER_TUPLE:
            return tuple(map(int, value))
        return int(value) if variable.sort is Sort.INTEGER else value

    return {variable: native(variable, witness.point[variable.name]) for variable in claim.variables}


def _weight(value: Any) -> int:
    """How hard a value is to take in. 1 is the plainest, since 0 so often is a special case."""
    if isinstance(value, tuple):
        return sum(1 + _weight(entry) for entry in value)
    is_real_zero = value == 0 and type(value) is not int
    return int(2 * (abs(value.numerator) + value.denominator) + (value < 0) + 3 * is_real_zero)


def _size(point: Point) -> tuple[int, int]:
    whole = sum(_weight(value) for variable, value in point.items() if variable.sort is not Sort.REAL)
    return whole, sum(map(_weight, point.values()))


def minimise(claim: Claim, witness: Witness) -> Witness:
    """A witness of the same kind that is no larger, found by simplifying one value at a time."""
    best, tried = point_of(claim, witness), set[frozenset[Any]]()
    allowance = Allowance(claim, max(_OPERATIONS, _COSTLY_TRIES * cost(claim, best) * has_infinite_part(claim.formula)))

    def improves(point: Point | None) -> bool:
        nonlocal best, witness
        if point is None or len(tried) >= _MOST_TRIES or _size(point) >= _size(best):
            return False
        if (key := frozenset(point.items())) in tried or not holds_so_far(claim, point) or not allowance.spend(point):
            return False
        tried.add(key)
        with suppress(OutOfReach):
            if (found := failure_at(claim, point)) and status_of(found) is status_of(witness):
                best, witness = point, found
        return best is point

    def bisected(variable: Variable) -> bool:
        """Close in on the whole number nearest 0 at which it still fails."""
        start, near, far = best, 0, int(best[variable])
        while abs(far - near) > 1:
            middle = near + int(Fraction(far - near, 2))
            value = middle if variable.sort is Sort.INTEGER else Fraction(middle)
            near, far = (near, middle) if improves(moved(claim, best, variable, value)) else (middle, far)
        return best is not start

    numbers = [variable for variable in claim.variables if variable.sort in NUMBERS]
    while any(map(improves, _simpler(claim, best))) or any(map(bisected, numbers)):
        continue
    return witness


def _simpler(claim: Claim, point: Point) -> Iterator[Point | None]:
    for case in first_cases(claim, _SMALLEST_CASES):
        filled = {row: point[row][: len(entries)] for row, entries in case.items() if row.sort is Sort.REAL_TUPLE}
        yield {**point, **case, **filled}
    discrete = {variable: value for variable, value in point.items() if variable.sort is not Sort.REAL}
    if plain := next(completions(claim, discrete, lambda *_: SIMPLE), None):
        yield plain
        for variable in reversed([variable for variable in claim.variables if variable.sort is Sort.REAL]):
            values = sorted(values_around(_cuts(claim, variable, plain), Sort.REAL), key=_weight)
            yield from ({**plain, variable: x} for x in values)
    for variable, value in point.items():
        lighter = (x for x in _candidates(claim, variable, point) if _weight(x) < _weight(value))
        yield from (moved(claim, point, variable, x) for x in sorted(set(lighter), key=lambda x: (_weight(x), x)))


def _cuts(claim: Claim, variable: Variable, point: Point) -> list[Fraction]:
    return [*edges(claim, variable, point), *roots(landmarks(claim.formula), variable, point)]


def _candidates(claim: Claim, variable: Variable, point: Point) -> Iterator[Any]:
    value = point[variable]
    if variable.sort is Sort.INTEGER:
        yield from (0, 1)
    elif variable.sort is Sort.REAL:
        cuts = _cuts(claim, variable, point)
        around = (max((x for x in cuts if x < value), default=None), min((x for x in cuts if x > value), default=None))
        yield from (*SIMPLE, simplest(around), *map(value.limit_denominator, _DENOMINATORS))
    elif variable.sort is Sort.REAL_TUPLE:
        yield from ((*value[:index], x, *value[index + 1 :]) for index in range(len(value)) for x in SIMPLE[:_PLAINEST])


def exceptional_sets(claim: Claim, witness: Witness) -> list[Term]:
    """Equations that hold at the witness, outside which the claim may be true. The likeliest come first."""
    if not witness.is_rational:
        return []
    point = point_of(claim, witness)
    terms = [*(claim.sides or [claim.formula]), *claim.given]
    marks = [mark for term in terms for mark in landmarks(term)]
    vanishing = [term for term, _ in marks if rational_value(term, point) == 0 and len(term.free) > 1]
    numbers = [variable for variable in claim.variables if variable.sort in NUMBERS]
    special = [
        variable
        for variable in numbers
        if point[variable] in roots([mark for mark in marks if mark[0].free == {variable}], variable, point)
    ]
    special.sort(key=lambda variable: variable.sort is Sort.INTEGER)
    rest = [variable for variable in numbers if variable.sort is Sort.INTEGER or len(numbers) == 1]
    fixed = {variable: Op("eq", variable, Number(Fraction(point[variable]))) for variable in numbers}
    return list(
        dict.fromkeys([*map(fixed.__getitem__, special), *map(_equation, vanishing), *map(fixed.__getitem__, rest)])
    )


def _equation(zero: Term) -> Term:
    return Op("eq", *zero.parts) if isinstance(zero, Op) and zero.name == "sub" else Op("eq", zero, Number(0))
