"""Deciding a condition for all real parameters, by cutting their region into pieces on which it is constant."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache
from typing import Any

from pyverify.evaluate.errors import OutOfReach, Undefined
from pyverify.evaluate.exact import Point, evaluator_on, scope_on
from pyverify.evaluate.exact.regions import ANY, Region, Undetermined
from pyverify.language.sorts import DISCRETE, VALUES, Sort
from pyverify.language.terms import Binder, Op, Term, Variable

_MOST_PIECES = 100
Outcome = bool | Undefined | OutOfReach


def pieces(region: Region, condition: Term, case: Point, *, thrifty: bool = True) -> Iterator[tuple[Region, Outcome]]:
    """Pieces that cover a region, some perhaps empty, each with what the condition comes to there.

    If `thrifty`, z3 is asked before each cut whether it is needed.
    """
    waiting, cuts = [region], 0
    while waiting:
        region, outcome = waiting[-1], _outcome(waiting.pop(), condition, case)
        if not isinstance(outcome, Undetermined) or not outcome.can_split:
            yield region, outcome
        elif thrifty and region.settles(outcome):
            waiting.append(region)
        elif (cuts := cuts + 1) > _MOST_PIECES:
            yield region, OutOfReach("the parameters fall into too many regions")
            return
        else:
            halves = (region.where(outcome.part, signs) for signs in (ANY & ~outcome.signs, outcome.signs))
            waiting.extend(half for half in halves if half)


def _outcome(region: Region, condition: Term, case: Point) -> Outcome:
    try:
        return bool(evaluator_on(region).value(condition, scope_on(region, condition.free, case)))
    except (Undefined, OutOfReach) as reason:
        return reason


class Hypotheses:
    """Where, in each case, some hypotheses about real numbers have values and are true."""

    def __init__(self, given: Iterable[Term], variables: Iterable[Variable]) -> None:
        self._given = tuple(given)
        self._whole = Region.whole(frozenset(each for each in variables if each.sort in (Sort.REAL, Sort.REAL_TUPLE)))
        self._inputs = tuple(dict.fromkeys(part for each in self._given for part in _inputs(each, frozenset())))
        self._free = frozenset[Variable]().union(*(part.free for part in self._inputs))
        self._known: dict[tuple[Any, ...], list[Region]] = {}
        self._in_case: dict[tuple[Any, ...], list[Region]] = {}

    def regions(self, case: Point) -> list[Region]:
        """Raises `OutOfReach` if a hypothesis does."""
        if (regions := self._in_case.get(values := tuple(map(case.get, self._free)))) is None:
            regions = self._in_case[values] = self._by_inputs(case)
        return regions

    def _by_inputs(self, case: Point) -> list[Region]:
        evaluator, scope = evaluator_on(self._whole), scope_on(self._whole, self._free, case)
        try:
            key = tuple([evaluator.value(part, scope) for part in self._inputs])
        except (Undefined, OutOfReach):
            return self._found(case)
        if key not in self._known:
            self._known[key] = self._found(case)
        return self._known[key]

    def _found(self, case: Point) -> list[Region]:
        return _where_all([self._whole], [(condition, case) for condition in self._given])


def _where_all(regions: list[Region], conditions: Iterable[tuple[Term, Point]]) -> list[Region]:
    for condition, case in conditions:
        regions = [piece for region in regions for piece in _where(region, condition, case)]
    return regions


def _where(region: Region, condition: Term, case: Point) -> Iterator[Region]:
    match condition:
        case Binder("forall", index, Op("range", ends) as domain, body) if all(
            end.sort is Sort.INTEGER for end in ends
        ):
            # One instance at a time: the pieces where an early one fails need not be cut by the later ones.
            with suppress(Undefined, OutOfReach):
                indices = evaluator_on(region).value(domain, scope_on(region, domain.free, case)).members()
                yield from _where_all([region], [(body, {**case, index: each}) for each in indices])
                return
    for piece, outcome in pieces(region, condition, case, thrifty=False):
        if isinstance(outcome, OutOfReach) and not is_empty(piece):
            raise outcome
        if outcome is True:
            yield piece


def _inputs(term: Term, bound: frozenset[Variable]) -> Iterator[Term]:
    """The largest subterms through which a case enters a term."""
    is_discrete = all(each.sort in DISCRETE for each in term.free)
    is_real_row = isinstance(term, Variable) and term.sort is Sort.REAL_TUPLE
    if term.free and term.free.isdisjoint(bound) and term.sort in VALUES and (is_discrete or is_real_row):
        yield term
    elif isinstance(term, Binder):
        yield from _inputs(term.domain, bound)
        yield from _inputs(term.body, bound | {term.variable})
    else:
        for part in term.parts:
            yield from _inputs(part, bound)


@lru_cache(maxsize=1 << 10)
def is_empty(region: Region) -> bool:
    return bool(region.conditions) and region.assumptions.is_contradictory()
