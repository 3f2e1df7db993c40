"""Instances of one truth, that the floor of a whole number is that number, which z3 does not find for itself.

Without them it cannot see that k + a is not 0 where a is not whole. However they are chosen, they are true.
"""

import operator
from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import product
from math import prod

from flint import fmpq, fmpq_mpoly, fmpq_mpoly_ctx

from pyverify.conditions.encoding import MOST_FACTORS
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
    if any(variable.sort is not Sort.INTEGER for variable in x.free) or not x.free:
        return False
    variables = dict(zip(x.free, fmpq_mpoly_ctx.get(("n", len(x.free))).gens(), strict=True))
    if (polynomial := _polynomial(x, variables)) is None:
        return False
    grid = [range(int(degree) + 1) for degree in polynomial.degrees()]
    return prod(map(len, grid)) <= MOST_POINTS and all(polynomial(*point).q == 1 for point in product(*grid))


def _polynomial(term: Term, variables: Mapping[Variable, fmpq_mpoly]) -> fmpq_mpoly | None:
    """The term, if it is plainly a polynomial of low degree."""
    match term:
        case Variable():
            return variables[term]
        case Number(value):
            return next(iter(variables.values())) * 0 + fmpq(value.numerator, value.denominator)
        case Op("div", (part, Number(value))) if value:
            return _polynomial(part * (1 / value), variables)
        case Op("pow", (base, Number(power))) if power in range(1, MOST_FACTORS + 1):
            inner = _polynomial(base, variables)
            return None if inner is None or inner.total_degree() * int(power) > MOST_FACTORS else inner ** int(power)
        case Op("add" | "sub" | "mul" | "neg" as name, parts):
            found = [_polynomial(part, variables) for part in parts]
            return None if any(each is None for each in found) else getattr(operator, name)(*found)
    return None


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
