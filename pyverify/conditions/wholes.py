"""Instances of one truth, that the floor of a whole number is that number, which z3 does not find for itself.

Without them it cannot see that k + a is not 0 where a is not whole. However they are chosen, they are true.
"""

from collections.abc import Iterable
from functools import lru_cache

from pyverify.conditions.linear import multiples
from pyverify.language.sorts import Sort
from pyverify.language.terms import ZERO, Number, Op, Term, to_fraction
from pyverify.language.vocabulary import Eq
from pyverify.theories.stating import when


def floor_facts(formulas: Iterable[Term]) -> list[Term]:
    """For each floor in some expanded formulas, and each equation there that would make its argument whole."""
    parts = dict.fromkeys(part for formula in formulas for part in _floors_and_equations(formula))
    floors, equations = ([part for part in parts if (part.name == "floor") == wanted] for wanted in (True, False))
    return [fact for floor in floors for equation in equations if (fact := _instance(floor, equation)) is not None]


@lru_cache(maxsize=1 << 14)
def _floors_and_equations(term: Term) -> tuple[Op, ...]:
    if not isinstance(term, Op):
        return ()
    inside = tuple(dict.fromkeys(found for part in term.parts for found in _floors_and_equations(part)))
    is_wanted = term.name in ("floor", "eq", "ne") and any(part.sort is Sort.REAL for part in term.parts)
    return (*inside, term) if is_wanted and term.free else inside


@lru_cache(maxsize=1 << 12)
def _instance(floor: Op, equation: Op) -> Term | None:
    if floor.free.isdisjoint(equation.free) or floor in equation.parts:
        return None
    (x,), gap = floor.parts, Op("sub", *equation.parts)
    form, zero = multiples(x), multiples(gap)
    if (real := next((atom for atom in form if atom.sort is Sort.REAL and atom in zero), None)) is None:
        return None
    rest = multiples(x - Number(to_fraction(form[real] / zero[real])) * gap)
    whole = sum((Number(to_fraction(times)) * atom for atom, times in rest.items()), ZERO)
    return when(Eq(x, whole), Eq(floor, whole)) if whole.sort is Sort.INTEGER else None
