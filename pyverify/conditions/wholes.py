"""Instances of one truth, that the floor of a whole number is that number, which z3 does not find for itself.

Without them it cannot see that k + a is not 0 where a is not whole. However they are chosen, they are true.
"""

from collections.abc import Iterable
from functools import lru_cache
from itertools import product
from math import prod

from pyverify.algebra.ring import Kind, Ring
from pyverify.conditions.linear import multiples
from pyverify.language.sorts import Sort
from pyverify.language.terms import ZERO, Number, Op, Term, Variable, to_fraction
from pyverify.language.vocabulary import Eq
from pyverify.theories.stating import when

MOST_POINTS = 200  # at which a polynomial is tried


def floor_facts(formulas: Iterable[Term]) -> list[Term]:
    """For each floor in some expanded formulas, and each equation there that would make its argument whole.

    A floor whose argument is always whole needs no equation.
    """
    parts = dict.fromkeys(part for formula in formulas for part in _floors_and_equations(formula))
    floors, equations = ([part for part in parts if (part.name == "floor") == wanted] for wanted in (True, False))
    facts = [fact for floor in floors for equation in equations if (fact := _instance(floor, equation)) is not None]
    return facts + [Eq(floor, *floor.parts) for floor in floors if _is_always_whole(*floor.parts)]


@lru_cache(maxsize=1 << 10)
def _is_always_whole(x: Term) -> bool:
    """As n(n + 1)/2 is. A polynomial is whole at all whole numbers if it is so with each from 0 to its degree."""
    if not all(isinstance(part, Number | Variable) or _is_polynomial(part) for part in x.walk()):
        return False
    ring = Ring()
    form = ring.of(x)
    grid = [range(int(degree) + 1) for degree in form.numerator.degrees()]
    if not form.denominator.is_one() or not ring.kinds(form) <= {Kind.WHOLE} or prod(map(len, grid)) > MOST_POINTS:
        return False
    return all(form.numerator(*point).q == 1 for point in product(*grid))


def _is_polynomial(term: Term) -> bool:
    """Whether an operation has a value wherever its parts have, and is a polynomial in them."""
    match term:
        case Op("div", (_, Number(value))):
            return value != 0
        case Op("pow", (_, Number(value))):
            return value >= 0 and value.denominator == 1
    return isinstance(term, Op) and term.name in ("add", "sub", "mul", "neg")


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
