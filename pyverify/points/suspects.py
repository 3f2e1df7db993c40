"""The points at which a claim is most likely to fail, most likely first."""

from collections.abc import Iterable, Iterator
from fractions import Fraction
from itertools import chain, combinations, islice, product, zip_longest

from pyverify.conditions import Assumptions
from pyverify.conditions.domains import requirements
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
    moved,
)
from pyverify.points.compare import Point, sums_over_sequences
from pyverify.points.landmarks import crossings, landmarks, rational_value, roots, values_around

Stage = Iterable[Point | None]

_NEAR = Fraction(1, 10**6)
_FAR = Fraction(7000, 7009)  # on a half-line, not a whole number: such a power would be multiplied out
_LONG_RUN = 24  # each whole number is followed this far
_LARGEST_WRITTEN = 3000
_MOST_STEPS = 2_000_000
_MOST_QUERIES = 10
_MOST_ITEMS = 8  # under a sum over partitions, orders or compositions


class Suspects:
    def __init__(self, claim: Claim, *, quick: bool) -> None:
        self.claim = claim
        self.cases = first_cases(claim, 12 if quick else 60) or first_cases(claim, 3, size=40)
        self.numbers = [variable for variable in claim.variables if variable.sort in NUMBERS]
        self.wholes = [variable for variable in self.numbers if variable.sort is Sort.INTEGER]
        self._is_exponential = sums_over_sequences(claim)
        self.reals = [variable for variable in self.numbers if variable.sort is Sort.REAL]

    def typical(self) -> Iterator[Point | None]:
        """Points free of coincidences, at a few small cases; z3's, if the hypotheses are too tight for those."""
        picks = dict.fromkeys(min(index, len(self.cases) - 1) for index in (3, 0, 1, 11) if self.cases)
        found = [at_shares(self.claim, self.cases[index], GENERIC) for index in picks]
        yield from found
        if all(point is None for point in found):
            yield from_model(self.claim, next(iter(self.cases), {}), Assumptions.of(self.claim.given).model())

    def stages(self, bases: list[Point]) -> list[Stage]:
        """Further points, by kind. The bases are admissible."""
        bases = [*bases[:1], *bases[:0:-1]]  # the largest case sees the most poles
        return [
            _interleaved(self._along(base, variable) for base in bases[:2] for variable in self.numbers),
            self._small_cases(),
            self._level_sequences(),
            self._simple_points(),
            self._corners(),
            self._models(),
            _interleaved(self._along(base, variable) for base in bases[2:] for variable in self.numbers),
            _interleaved(self._runs(base, variable) for base in bases[:2] for variable in self.wholes),
            _interleaved(self._pairs(base, variable) for base in bases[:1] for variable in self.numbers),
        ]

    def _small_cases(self) -> Stage:
        for index, case in enumerate(self.cases * 4 if len(self.cases) < 4 else self.cases):
            shares = [1 - share if index >> place & 1 else share for place, share in enumerate(GENERIC)]
            yield at_shares(self.claim, case, shares)

    def _level_sequences(self) -> Stage:
        """Real sequences whose entries are all one simple number."""
        rows = [variable for variable in self.claim.variables if variable.sort is Sort.REAL_TUPLE]
        for x, case, shares in product(SIMPLE[:5], self.cases[:3] if rows else (), (GENERIC, NEAR_EDGE)):
            yield at_shares(self.claim, {**case, **{row: (x,) * len(case[row]) for row in rows}}, shares)

    def _simple_points(self) -> Stage:
        grids = (completions(self.claim, case, self._simple_values) for case in self.cases[:4] if self.reals)
        same = (self._all_at(x, case) for x in SIMPLE[:5] for case in self.cases[:4])
        return chain(same, _interleaved(grids))

    def _all_at(self, x: Fraction, case: Point) -> Point | None:
        return next(completions(self.claim, case, lambda variable, _: [x] if variable in self.reals else []), None)

    def _simple_values(self, variable: Variable, _: Point) -> Iterable[Fraction]:
        return SIMPLE[: max(3, 10 // len(self.reals))] if variable in self.reals else ()

    def _corners(self) -> Stage:
        """Points just inside the edges of the hypotheses, or far out, where a series or an integral may diverge."""
        middle = Fraction(1, 2)
        choices = sorted(
            islice(product((middle, _NEAR, _FAR), repeat=len(self.reals)), 243),
            key=lambda shares: -shares.count(middle),
        )
        for shares in choices if self.reals else ():
            yield from (at_shares(self.claim, case, shares) for case in self.cases[:4][::-3])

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
            is_slow = variable in self.wholes and abs(int(value)) ** depth > _MOST_STEPS >= abs(int(value))
            is_slow |= variable in self.wholes and self._is_exponential and abs(int(value)) > _MOST_ITEMS
            if not is_slow and (point := moved(self.claim, base, variable, value)) is not None:
                yield point

    def _runs(self, base: Point, variable: Variable) -> Stage:
        """The numbers in the claim, what they combine to, their neighbours, and a run of small ones."""
        constants = (part for part in self.claim.formula.walk() if not part.free and part.sort in NUMBERS)
        values = (rational_value(constant, {}) for constant in constants)
        written = sorted({abs(int(x.floor())) for x in values if x is not None and 3 < abs(x) <= _LARGEST_WRITTEN})[:8]
        combined = [*(2 * x for x in written), *(y + s * x for x, y in combinations(written, 2) for s in (1, -1))]
        near = [x + step for x in (*written, *combined) for step in (0, 1, -1)]
        run = [base[variable] + step for step in (*range(1, _LONG_RUN), 37, 64, 101)]
        return self._moves(base, variable, (x for pair in zip_longest(near, run) for x in pair if x is not None))

    def _pairs(self, base: Point, first: Variable) -> Stage:
        """Two variables at special values at once."""
        for start in filter(None, islice(self._along(base, first), 8)):
            others = (self._along(start, other) for other in self.numbers if other is not first)
            yield from islice(_interleaved(others), 16)

    def _models(self) -> Stage:
        """z3's points at which an operation has no value, or the formula is false."""
        given = Assumptions.of(self.claim.given)
        queries = _violations(self.claim.formula, given, set())
        if not self.claim.formula.height:
            queries = chain([(given, ~self.claim.formula)], queries)
        for known, violation in islice(queries, _MOST_QUERIES if self.numbers else 0):
            yield from_model(self.claim, next(iter(self.cases), {}), known.model(violation))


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
