"""The points of a claim, made from its hypotheses and a supply of whole numbers."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from math import isqrt
from typing import Any

from pyverify import evaluate
from pyverify.conditions import Assumptions
from pyverify.language.claims import Claim
from pyverify.language.records import Pick
from pyverify.language.sorts import Sort
from pyverify.language.terms import Number, Op, Term, Variable
from pyverify.points.bounds import taken_apart
from pyverify.points.candidates import Candidates, InFamily, RealSequences, Sequences, Wholes
from pyverify.points.choices import Case, choices, is_about_wholes
from pyverify.points.residue import residue
from pyverify.points.strategies import FINE, Grain, solution


@dataclass(frozen=True)
class Reach:
    """How large the drawn values may be."""

    whole: int  # how far a whole number goes from its first value
    length: int  # of a sequence, and the blocks of a partition
    items: int  # of a partition or a composition
    entry: int  # how far an entry of a sequence goes from its first value
    grain: Grain = FINE
    may_widen: bool = False  # whether whole numbers go further once their values run short

    def widened(self, steps: int) -> "Reach":
        grain = replace(self.grain, denominator=self.grain.denominator + isqrt(steps))
        return replace(self, whole=self.whole + steps * self.may_widen, grain=grain)


class DeadEnd(Exception):
    """The values that were drawn so far are part of no point."""


def drawn(pick: Pick, claim: Claim, reach: Reach) -> Case | None:
    """A rational point, with no function variables. It passes the hypotheses that are simple comparisons."""
    try:
        return _with_reals(pick, claim, _discrete(pick, claim, reach), reach.grain)
    except DeadEnd:
        return None


def _with_reals(pick: Pick, claim: Claim, case: Case, grain: Grain) -> Case:
    unknowns = [variable for variable in claim.variables if variable.sort is Sort.REAL]
    rows = {variable: entries for variable, entries in case.items() if variable.sort is Sort.REAL_TUPLE}
    unknowns += [entry for entries in rows.values() for entry in entries]
    conditions = [
        part
        for condition in _open_conditions(claim)
        for part in _left_of(condition, tuple(item for item in case.items() if item[0] in condition.free))
    ]
    values = _reals(pick, unknowns, [part for part in conditions if part.free <= {*unknowns}], grain)
    filled = {variable: tuple(map(values.pop, entries)) for variable, entries in rows.items()}
    return case | filled | values


@lru_cache(maxsize=64)
def _open_conditions(claim: Claim) -> list[Term]:
    return [condition for condition in taken_apart(claim.given) if not is_about_wholes(condition)]


@lru_cache(maxsize=1024)
def _left_of(condition: Term, case: tuple[tuple[Variable, Any], ...]) -> list[Term]:
    return [part for part in residue(condition, dict(case)) if not part.height]


def _discrete(pick: Pick, claim: Claim, reach: Reach) -> Case:
    plan, case = choices(claim), Case()
    distances = {
        choice.domain.parts[0]: reach.items if choice.family and not choice.family.are_orders else reach.length
        for choice in plan
        if choice.domain
    }
    try:
        for choice in plan:
            if (candidates := choice.candidates(case)) is None:
                raise DeadEnd
            case[choice.variable] = _value(pick, candidates, reach, distances.get(choice.variable, reach.whole))
            if not choice.admits(case):
                raise DeadEnd
    except evaluate.OutOfReach:
        raise DeadEnd from None
    return case


def _value(pick: Pick, candidates: Candidates, reach: Reach, distance: int) -> Any:
    def whole(wholes: Wholes, distance: int) -> int:
        low, high = wholes.within(distance)
        if low > high:
            raise DeadEnd
        return pick(low, high)

    match candidates:
        case Wholes():
            return whole(candidates, distance)
        case InFamily(family, extent):
            return family.draw(pick, extent, reach.length)
        case Sequences(length, entries):
            return tuple(
                whole(entries, reach.entry) for _ in range(pick(0, reach.length) if length is None else length)
            )
        case RealSequences(_, length):
            return candidates.symbols(pick(0, reach.length) if length is None else length)


def _reals(pick: Pick, unknowns: list[Variable], conditions: list[Term], grain: Grain) -> dict[Variable, Fraction]:
    """Where drawing one by one comes to a dead end, z3 completes the first few values."""
    values = solution(pick, unknowns, conditions, grain)
    if len(values) == len(unknowns):
        return values
    pins = [Op("eq", variable, Number(value)) for variable, value in values.items()]
    assumptions = Assumptions.of(tuple(conditions))
    if assumptions.is_contradictory():  # which is remembered, and far quicker than asking for a model
        raise DeadEnd
    if (model := assumptions.model(*pins[: (len(pins) + 1) // 2]) or assumptions.model()) is None:
        raise DeadEnd
    return {variable: model.get(variable, values.get(variable, Fraction(0))) for variable in unknowns}
