"""Hypothesis strategies for the members of a family, labels and rational parameters. All shrink to simple values."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import chain, pairwise
from math import ceil, floor

from hypothesis import strategies as st

from pyverify import evaluate
from pyverify.errors import InputError
from pyverify.evaluate.critical import landmarks
from pyverify.evaluate.domains import Row
from pyverify.language.records import Family
from pyverify.language.terms import Term, Variable
from pyverify.points.choices import is_true
from pyverify.points.cuts import roots

_WIDTH = 8  # of an interval that is cut off at one end only
_LARGEST_DENOMINATOR = 24
_KINDS = ("inside",) * 5 + ("edge",) * 2 + ("near",)  # of a value, by how often each is drawn
_NEAREST = 6  # a value near an end is off it by at least 10**-_NEAREST of the width


def _require_order(**limits: int) -> None:
    if not all(isinstance(limit, int) for limit in limits.values()) or [*limits.values()] != sorted(limits.values()):
        raise InputError(f"need whole numbers with {' <= '.join(limits)}, not {', '.join(map(repr, limits.values()))}")


@lru_cache(maxsize=4096)
def wholes(low: int, high: int) -> st.SearchStrategy[int]:
    """Whole numbers from `low` to `high`, which shrink towards 0."""
    # Hypothesis shrinks a draw that starts at 0 by generating afresh. For that it parses every module that is loaded
    # and caches the constants on disk, which is slow and makes the result depend on what else was imported.
    return st.integers(low, high) if low else st.integers(1, high + 1).map(lambda value: value - 1)


def members(family: Family, min_items: int, max_items: int, max_blocks: int | None) -> st.SearchStrategy[Row]:
    _require_order(**{"0": 0}, min_items=min_items, max_items=max_items)
    _require_order(**{"1": 1}, max_blocks=1 if max_blocks is None else max_blocks)
    return _members(family, min_items, max_items, max_blocks or max_items)


@st.composite
def _members(draw: st.DrawFn, family: Family, min_items: int, max_items: int, max_blocks: int) -> Row:
    return family.draw(lambda low, high: draw(wholes(low, high)), draw(wholes(min_items, max_items)), max_blocks)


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
    """Rational values that pass the conditions, among them the ends of each range and values next to those ends.

    Variables are drawn one by one. Those from the first that has no value left are missing from the result.
    """
    values: dict[Variable, Fraction] = {}

    def due(variable: Variable) -> list[Term]:
        return [part for part in conditions if variable in part.free and part.free <= {*values, variable}]

    while left := [variable for variable in variables if variable not in values]:
        variable = max(left, key=lambda variable: len(due(variable)))
        parts = tuple(due(variable))
        known = tuple(item for item in values.items() if any(item[0] in part.free for part in parts))
        edges, stretches = _room(variable, parts, known)
        if not edges and not stretches:
            break
        kind = _KINDS[draw(wholes(1, len(_KINDS))) - 1]
        if edges and (kind == "edge" or not stretches):
            values[variable] = edges[draw(wholes(1, len(edges))) - 1]
        else:
            low, high = stretches[draw(wholes(1, len(stretches))) - 1]
            values[variable] = (_near_ends if kind == "near" else _inside)(draw, low, high)
    return values


Stretch = tuple[Fraction, Fraction]


@lru_cache(maxsize=4096)
def _room(
    variable: Variable, conditions: tuple[Term, ...], values: tuple[tuple[Variable, Fraction], ...]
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
        ends for ends in pairwise([cuts[0] - _WIDTH, *cuts, cuts[-1] + _WIDTH]) if passes((ends[0] + ends[1]) / 2)
    ]
    return sorted(filter(passes, cuts), key=abs), sorted(stretches, key=lambda ends: (ends[0] < 0, abs(ends[0])))


def _inside(draw: st.DrawFn, low: Fraction, high: Fraction) -> Fraction:
    denominator = draw(wholes(1, _LARGEST_DENOMINATOR))
    while floor(low * denominator) + 1 >= high * denominator:
        denominator *= 2
    return Fraction(draw(wholes(floor(low * denominator) + 1, ceil(high * denominator) - 1)), denominator)


def _near_ends(draw: st.DrawFn, low: Fraction, high: Fraction) -> Fraction:
    offset = min(high - low, Fraction(1)) * Fraction(1, 10) ** draw(wholes(1, _NEAREST))
    return high - offset if draw(st.booleans()) else low + offset
