"""A whole row of a triangle of numbers, such as Stirling's, by running its recurrence on whole numbers."""

import operator
from collections.abc import Iterable
from itertools import count
from math import lcm
from typing import Any

from flint import fmpq, fmpq_mpoly_ctx

from pyverify.evaluate.errors import OutOfReach
from pyverify.evaluate.walk import Bindings, Evaluator
from pyverify.language.terms import Call, Definition, Op, Term
from pyverify.language.vocabulary import Eq, Indicator


def triangle_row(definition: Definition, row: int, evaluator: Evaluator, scope: Bindings) -> list[fmpq]:
    """T(row, 0), ..., T(row, row), with the hidden parameters taken from the scope.

    T(n, k) must be `If((n <= 0) | (k <= 0), Indicator(Eq(n, k)), p * T(n - 1, k) + q * T(n - 1, k - 1))` in effect,
    where p and q are polynomials in n and linear in k. Their denominators are kept aside until the end.
    """
    terms = _recurrence(definition, evaluator, scope)
    above, diagonal = (
        _Weight({powers[:2]: multiple for powers, multiple in terms.items() if powers[place]}) for place in (2, 3)
    )
    entries = [1]
    for n in range(1, row + 1):
        entries = [0, *map(operator.add, above.times([*entries[1:], 0], n), diagonal.times(entries, n))]
    return [fmpq(entry, above.scale ** (row - k) * diagonal.scale**k) for k, entry in enumerate(entries)]


class _Weight:
    """p or q, from the multiple of each power of n and k, scaled to whole numbers."""

    def __init__(self, terms: dict[tuple[int, ...], fmpq]) -> None:
        self.scale = lcm(*(int(multiple.q) for multiple in terms.values()))
        self._terms = {powers: int(multiple * self.scale) for powers, multiple in terms.items()}

    def times(self, entries: list[int], n: int) -> Iterable[int]:
        """The entries, which stand for k = 1, 2, ..., each times its weight."""
        constant, slope = (
            sum(multiple * n**power for (power, of_k), multiple in self._terms.items() if of_k == degree)
            for degree in (0, 1)
        )
        return entries if (constant, slope) == (1, 0) else map(operator.mul, entries, count(constant + slope, slope))


def _recurrence(definition: Definition, evaluator: Evaluator, scope: Bindings) -> dict[tuple[int, ...], fmpq]:
    """The recurrence as a polynomial in n, k, T(n - 1, k) and T(n - 1, k - 1)."""
    no_triangle = OutOfReach(f"{definition.name} is not a triangle with a linear recurrence")
    if len(definition.explicit) != 2:
        raise no_triangle
    n, k = definition.explicit
    ring = fmpq_mpoly_ctx.get(("n", "k", "above", "diagonal"), "lex")
    atoms = dict(zip((n, k, definition(n - 1, k), definition(n - 1, k - 1)), ring.gens(), strict=True))

    def polynomial(term: Term) -> Any:
        match term:
            case _ if term in atoms:
                return atoms[term]
            case _ if term.free.isdisjoint((n, k)) and not isinstance(term, Call):
                return ring.constant(evaluator.value(term, scope))
            case Op("add" | "sub" | "mul" | "neg" as name, parts):
                return getattr(operator, name)(*map(polynomial, parts))
        raise no_triangle

    match definition.body:
        case Op("if", (edge, start, step)) if edge is (n <= 0) | (k <= 0) and start is Indicator(Eq(n, k)):
            terms = {tuple(map(int, powers)): multiple for powers, multiple in polynomial(step).terms()}
            if all(above + diagonal == 1 and of_k <= 1 for _, of_k, above, diagonal in terms):
                return terms
    raise no_triangle
