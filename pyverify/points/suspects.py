"""The points at which a claim is most likely to fail, most likely first."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from functools import lru_cache, partial
from itertools import chain, combinations, islice, product, zip_longest

from pyverify.conditions import Assumptions
from pyverify.conditions.domains import requirements
from pyverify.evaluate.critical import landmarks
from pyverify.evaluate.domains import MOST_MEMBERS
from pyverify.language import And, Or
from pyverify.language.claims import Claim
from pyverify.language.matching import head
from pyverify.language.sorts import NUMBERS, Sort
from pyverify.language.terms import Binder, Op, Term, Variable
from pyverify.points.admissible import (
    GENERIC,
    NEAR_EDGE,
    SIMPLE,
    at_shares,
    completions,
    edges,
    first_cases,
    from_model,
    generic,
    moved,
)
from pyverify.points.cases import DEFAULT_SIZE
from pyverify.points.compare import Point, has_infinite_part, sums_over_sequences
from pyverify.points.cuts import crossings, rational_value, roots, values_around

Stage = Iterable[Point | None]

_NEAR = Fraction(1, 10**6)
_FAR = Fraction(7000, 7009)  # on a half-line, not a whole number: such a power would be multiplied out
_MOST_CORNERS = 3**5  # all those of five real variables
_QUICK_CASES, _CASES = 12, 60
_QUICK_COSTLY = 2  # points
_FEW = 4  # the first few cases, or simple values
_LATE_SIZE = 40  # how far to look for a first case, if the hypotheses exclude the small ones
_RUN = (*range(1, 24), 37, 64, 101)  # each whole number takes these steps from the base
_MOST_WRITTEN, _LARGEST_WRITTEN = 8, 3000
_MOST_QUERIES = 10
_MOST_ITEMS = 8  # under a sum over partitions, orders or compositions


class Suspects:
    def __init__(self, claim: Claim, *, quick: bool) -> None:
        self.claim = claim
        self.cases = first_cases(claim, _QUICK_CASES if quick else _CASES) or first_cases(claim, _FEW, _LATE_SIZE)
        self.numbers = [variable for variable in claim.variables if variable.sort in NUMBERS]
        self.wholes = [variable for variable in self.numbers if variable.sort is Sort.INTEGER]
        self.reals = [variable for variable in self.numbers if variable.sort is Sort.REAL]

    def typical(self) -> Iterator[Point]:
        """Points free of coincidences, at a few small cases; z3's, if the hypotheses are too tight for those.

        The first is past the degenerate cases, so that it shows most slips. The two smallest and a larger one follow.
        """
        picks = [*self.cases[:_FEW][-1:], *self.cases[:2], *self.cases[:_QUICK_CASES][-1:]]
        cases = [case for place, case in enumerate(picks) if case not in picks[:place]]
        cases *= 2 if len(cases) == 1 and len(self.claim.variables) > len(self.wholes) else 1
        found = (at_shares(self.claim, case, generic(place)) for place, case in enumerate(cases))
        points = (point for point in found if point is not None)
        if (first := next(points, None)) is None:
            first = self._nearest(Assumptions.of(self.claim.given).model())
        yield from chain([] if first is None else [first], points)

    def stages(self, bases: list[Point]) -> list[Stage]:
        """Further points, by kind. The bases are admissible."""
        return [
            _interleaved(self._along(base, variable) for base in bases for variable in self.numbers),
            self._small_cases(),
            self._all_alike(),
            self._corners(),
            self._models(),
            _interleaved(self._runs(base, variable) for base in bases for variable in self.wholes),
        ]

    def _small_cases(self) -> Stage:
        for index, case in enumerate(self.cases * _FEW if len(self.cases) < _FEW else self.cases):
            shares = [1 - share if index >> place & 1 else share for place, share in enumerate(GENERIC)]
            yield at_shares(self.claim, case, shares)

    def _all_alike(self) -> Stage:
        """Points at which the entries of real sequences, and then the real variables too, are all one simple number."""
        for x, case in product(SIMPLE[: _FEW + 1], self.cases[:_FEW]):
            rows = {row: (x,) * len(entries) for row, entries in case.items() if row.sort is Sort.REAL_TUPLE}
            yield from (at_shares(self.claim, {**case, **rows}, shares) for shares in (GENERIC, NEAR_EDGE) if rows)
            yield next(completions(self.claim, {**case, **rows}, partial(_always, x)), None)

    def _corners(self) -> Stage:
        """Points just inside the edges of the hypotheses, or far out, where a series or an integral may diverge."""
        middle = Fraction(1, 2)
        corners = islice(product((middle, _NEAR, _FAR), repeat=len(self.reals)), _MOST_CORNERS if self.reals else 0)
        for shares in sorted(corners, key=lambda shares: -shares.count(middle)):
            yield from (at_shares(self.claim, case, shares) for case in (*self.cases[:_FEW][-1:], *self.cases[:1]))

    def _nearest(self, model: Point | None) -> Point | None:
        return from_model(self.claim, next(iter(self.cases), {}), model)

    def _special_values(self, base: Point, variable: Variable) -> list[Fraction] | list[int]:
        marks = [mark for side in self.claim.sides or [self.claim.formula] for mark in landmarks(side)]
        if self.claim.sides and head(self.claim.formula) != "eq":
            marks += landmarks(self.claim.formula)
        cuts = list(dict.fromkeys([*edges(self.claim, variable, base), *roots(marks, variable, base)]))
        cuts += crossings(marks, variable, base)
        return values_around(cuts, variable.sort)

    def _along(self, base: Point, variable: Variable) -> Stage:
        yield from self._moves(base, variable, self._special_values(base, variable))

    def _moves(self, base: Point, variable: Variable, values: Iterable[Fraction | int]) -> Iterator[Point]:
        depth = self.claim.formula.height
        for value in values:
            # Beyond the longest range that is ever added up, only the search for a pole is left, which is quick.
            is_slow = variable in self.wholes and abs(int(value)) ** depth > MOST_MEMBERS >= abs(int(value))
            is_slow |= variable in self.wholes and abs(int(value)) > _MOST_ITEMS and sums_over_sequences(self.claim)
            if not is_slow and (point := moved(self.claim, base, variable, value)) is not None:
                yield point

    def _runs(self, base: Point, variable: Variable) -> Stage:
        """The numbers in the claim, what they combine to, their neighbours, and runs from the base and the edges."""
        constants = (part for part in self.claim.formula.walk() if not part.free and part.sort in NUMBERS)
        wholes = {abs(int(x.floor())) for each in constants if (x := rational_value(each, {})) is not None}
        written = sorted(x for x in wholes if _FEW <= x <= _LARGEST_WRITTEN)[:_MOST_WRITTEN]
        combined = [*(2 * x for x in written), *(y + s * x for x, y in combinations(written, 2) for s in (1, -1))]
        near = [x + step for x in (*written, *combined) for step in (0, 1, -1)]
        run = [base[variable] + step for step in _RUN]
        ends = [int(edge) for edge in edges(self.claim, variable, base)]
        inwards = [end + sign * step for step in range(DEFAULT_SIZE + 1) for end in ends for sign in (1, -1)]
        values = (x for some in zip_longest(near, run, inwards) for x in some if x is not None)
        return self._moves(base, variable, values)

    def _models(self) -> Stage:
        """z3's points at which an operation has no value, or the formula is false."""
        given = Assumptions.of(self.claim.given)
        queries = _violations(self.claim.formula, given, set())
        if not self.claim.formula.height:
            queries = chain([(given, ~self.claim.formula)], queries)
        for known, violation in islice(queries, _MOST_QUERIES if self.numbers else 0):
            yield self._nearest(known.model(violation))


@dataclass(frozen=True)
class _Setting:
    """All that the first points depend on. The steps of a proof, and a user's claims, mostly have the same."""

    given: tuple[Term, ...]
    variables: tuple[Variable, ...]
    is_costly: bool
    claim: Claim = field(compare=False)


def first_points(claim: Claim) -> list[Point]:
    """The typical points for a quick look: fewer of them, if each takes a series or an integral."""
    return _first_points(_Setting(claim.given, claim.variables, has_infinite_part(claim.formula), claim))


@lru_cache(maxsize=256)
def _first_points(setting: _Setting) -> list[Point]:
    suspects = Suspects(setting.claim, quick=True)
    return list(islice(suspects.typical(), min(_QUICK_COSTLY, len(suspects.cases) or 1) if setting.is_costly else None))


def _always(x: Fraction, variable: Variable, _: Point) -> list[Fraction]:
    return [x] if variable.sort is Sort.REAL else []


def _violations(term: Term, known: Assumptions, seen: set[Term]) -> Iterator[tuple[Assumptions, Term]]:
    if term in seen or not term.free:
        return
    seen.add(term)
    if isinstance(term, Binder):
        inner, body = known.enter(term)
        yield from _violations(body, inner, set())
        return
    if isinstance(term, Op) and term.name != "apply":
        needs = [Or(*ways) for ways in requirements(term) if any(way.free for way in ways)]
        if needs:
            yield known, ~And(*needs)
    for part in term.parts:
        yield from _violations(part, known, seen)


def _interleaved(stages: Iterable[Stage]) -> Stage:
    yield from chain.from_iterable(zip_longest(*stages))
