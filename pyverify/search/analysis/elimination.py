"""Proving an equation from others that are linear in some of its atoms."""

from collections.abc import Callable
from typing import NamedTuple

from pyverify.algebra.normal_form import NormalForm
from pyverify.algebra.rational import ONE, ZERO, RationalFunction
from pyverify.kernel.equality import sides, symmetric
from pyverify.kernel.theorem import Theorem
from pyverify.language.terms import Number, Op, Term
from pyverify.search.forms import linear_root
from pyverify.search.rewriting import combining, left_has_value
from pyverify.search.scope import Scope


class _Row(NamedTuple):
    """A form is what it was at first, less these multiples of the equations, each taken as a difference."""

    form: RationalFunction
    weights: dict[Theorem, RationalFunction]

    def without(self, atom: int, pivot: "_Row") -> "_Row":
        value = linear_root(pivot.form, atom)
        if atom not in self.form.atoms or value is None:
            return self
        form = self.form.at(atom, value)
        times = (self.form - form) / pivot.form
        changed = {each: self.weights.get(each, ZERO) - times * weight for each, weight in pivot.weights.items()}
        return _Row(form, self.weights | changed)


class Elimination:
    """The difference of two sides, from which each equation that is added removes one of its `unknowns`."""

    def __init__(
        self, left: Term, right: Term, forms: NormalForm, unknowns: Callable[[RationalFunction], list[int]]
    ) -> None:
        self._sides, self._forms, self._unknowns = (left, right), forms, unknowns
        self._goal = _Row(forms.of(left - right), {})
        self._pivots: list[tuple[int, _Row]] = []

    @property
    def rest(self) -> RationalFunction:
        return self._goal.form

    def add(self, equation: Theorem) -> None:
        row = _Row(self._forms.of(Op("sub", *sides(equation))), {equation: -ONE})
        for atom, pivot in self._pivots:
            row = row.without(atom, pivot)
        linear = [atom for atom in self._unknowns(row.form) if linear_root(row.form, atom) is not None]
        if linear:  # The simplest coefficient is the least likely to vanish.
            atom = min(reversed(linear), key=lambda atom: len(row.form.coefficients(atom)[1].atoms))
            self._pivots.append((atom, row))
            self._goal = self._goal.without(atom, row)

    def proof(self, scope: Scope) -> Theorem:
        """That the sides are equal, if the search shows that the rest is zero."""
        (left, right), term = self._sides, self._forms.term
        used = {equation: term(weight) for equation, weight in self._goal.weights.items() if not weight.is_zero}
        known = scope.using(*(left_has_value(each) for one in used for each in (one, symmetric(one))))
        rest = term(self._forms.of(term(self.rest)))  # the second pass reduces the powers of roots
        return combining(
            left, right, [(Number(1), known.equal(rest, 0)), *zip(used.values(), used, strict=True)], known
        )
