"""Hypothesis strategies for the members of a family, labels and rational parameters. All shrink to simple values."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from itertools import chain, islice, pairwise
from math import ceil, floor
from typing import TypeVar

from hypothesis import strategies as st

from pyverify import evaluate
from pyverify.errors import InputError
from pyverify.evaluate.critical import landmarks
from pyverify.evaluate.domains import Row
from pyverify.language.records import Family, Pick
from pyverify.language.terms import Term, Variable
from pyverify.points.bounds import linear_consequences
from pyverify.points.choices import is_true
from pyverify.points.cuts import roots

T = TypeVar("T")

_MOST_CONSEQUENCES = 8  # of one variable's conditions, for the earlier variables; they only save dead ends
_KINDS = ("inside",) * 5 + ("edge",) * 2 + ("near",)  # of a value, by how often each is drawn


@dataclass(frozen=True)
class Grain:
    """How large and how intricate a drawn rational may be."""

    width: int  # of an interval that is cut off at one end only
    denominator: int
    nearest: int  # a value near an end is off it by at least 10**-nearest of the width


FINE, COARSE = Grain(width=8, denominator=24, nearest=6), Grain(width=2, denominator=7, nearest=1)


def _require_order(**limits: int) -> None:
    if not all(isinstance(limit, int) for limit in limits.values()) or [*limits.values()] != sorted(limits.values()):
        raise InputError(f"need whole numbers with {' <= '.join(limits)}, not {', '.join(map(repr, limits.values()))}")


@lru_cache(maxsize=4096)
def wholes(low: int, high: int) -> st.SearchStrategy[int]:
    """Whole numbers from `low` to `high`, which shrink towards 0."""
    # Hypothesis shrinks a draw that starts at 0 by generating afresh. For that it parses every module that is loaded
    # and caches the constants on disk, which is slow and makes the result depend on what else was imported.
    return st.integers(low, high) if low else st.integers(1, high + 1).map(lambda value: value - 1)


def picker(draw: st.DrawFn) -> Pick:
    """Whole numbers are the only thing drawn, for a strategy built afresh at each point costs more than the point."""
    return lambda low, high: low if low == high else draw(wholes(low, high))


def members(family: Family, min_items: int, max_items: int, max_blocks: int | None) -> st.SearchStrategy[Row]:
    _require_order(**{"0": 0}, min_items=min_items, max_items=max_items)
    _require_order(**{"1": 1}, max_blocks=1 if max_blocks is None else max_blocks)
    return _members(family, min_items, max_items, max_blocks or max_items)


@st.composite
def _members(draw: st.DrawFn, family: Family, min_items: int, max_items: int, max_blocks: int) -> Row:
    return family.draw(picker(draw), draw(wholes(min_items, max_items)), max_blocks)


def label_vectors(
    *, min_items: int = 1, max_items: int = 20, min_label: int = 1, max_label: int = 10
) -> st.SearchStrategy[Row]:
    """Tuples of labels, such as the sticks that items choose: in any order, and with gaps."""
    _require_order(**{"0": 0}, min_items=min_items, max_items=max_items)
    _require_order(min_label=min_label, max_label=max_label)
    label = wholes(min_label, max_label)
    return wholes(min_items, max_items).flatmap(lambda n: st.lists(label, min_size=n, max_size=n)).map(tuple)


@st.composite
def solutions(draw: st.DrawFn, variables: Sequence[Variable], conditions: Sequence[Term]) -> dict[Variable, Fraction]:
    return solution(picker(draw), variables, conditions)


def solution(
    pick: Pick, variables: Sequence[Variable], conditions: Sequence[Term], grain: Grain = FINE
) -> dict[Variable, Fraction]:
    """Rational values that pass the conditions, among them the ends of each range and values next to those ends.

    Variables are drawn one by one. Those from the first that has no value left are missing from the result.
    """
    values: dict[Variable, Fraction] = {}
    for variable, due, seen in _turns(tuple(variables), tuple(conditions)):
        edges, stretches = _room(variable, due, tuple((other, values[other]) for other in seen), grain.width)
        if not edges and not stretches:
            break
        kind = _one_of(pick, _KINDS)
        if edges and (kind == "edge" or not stretches):
            values[variable] = _one_of(pick, edges)
        else:
            values[variable] = (_near_ends if kind == "near" else _inside)(pick, *_one_of(pick, stretches), grain)
    return values


@lru_cache(maxsize=1024)
def _turns(
    variables: tuple[Variable, ...], conditions: tuple[Term, ...]
) -> list[tuple[Variable, tuple[Term, ...], list[Variable]]]:
    """The order of drawing: each variable, the conditions that it completes, and the earlier variables in those.

    The conditions include what later variables need to have room, as shares that add up to 1 must stay below 1.
    """
    drawn = list[Variable]()

    def due(variable: Variable) -> tuple[Term, ...]:
        return tuple(part for part in conditions if variable in part.free and part.free <= {*drawn, variable})

    while left := [variable for variable in variables if variable not in drawn]:
        drawn.append(max(left, key=lambda variable: len(due(variable))))
    turns = []
    while drawn:
        parts = due(variable := drawn.pop())
        turns.append((variable, parts, [other for other in drawn if any(other in part.free for part in parts)]))
        conditions += tuple(islice(linear_consequences(parts, variable), _MOST_CONSEQUENCES))
    return turns[::-1]


def _one_of(pick: Pick, options: Sequence[T]) -> T:
    return options[pick(1, len(options)) - 1]


Stretch = tuple[Fraction, Fraction]


@lru_cache(maxsize=4096)
def _room(
    variable: Variable, conditions: tuple[Term, ...], values: tuple[tuple[Variable, Fraction], ...], width: int
) -> tuple[list[Fraction], list[Stretch]]:
    """Cut the line at 0 and wherever a comparison changes. Gives the cuts and the stretches between that pass."""
    known = dict(values)

    def passes(value: Fraction) -> bool:
        try:
            return all(is_true(condition, {**known, variable: value}) for condition in conditions)
        except evaluate.OutOfReach:
            return True

    cuts = sorted({Fraction(0), *roots(chain.from_iterable(map(landmarks, conditions)), variable, known)})
    stretches = [
        ends for ends in pairwise([cuts[0] - width, *cuts, cuts[-1] + width]) if passes((ends[0] + ends[1]) / 2)
    ]
    return sorted(filter(passes, cuts), key=abs), sorted(stretches, key=lambda ends: (ends[0] < 0, abs(ends[0])))


def _inside(pick: Pick, low: Fraction, high: Fraction, grain: Grain) -> Fraction:
    denominator = pick(1, grain.denominator)
    while floor(low * denominator) + 1 >= high * denominator:
        denominator *= 2
    return Fraction(pick(floor(low * denominator) + 1, ceil(high * denominator) - 1), denominator)


def _near_ends(pick: Pick, low: Fraction, high: Fraction, grain: Grain) -> Fraction:
    offset = min(high - low, Fraction(1)) * Fraction(1, 10) ** pick(1, grain.nearest)
    return high - offset if pick(0, 1) else low + offset
