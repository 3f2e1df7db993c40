"""An inequality as the sign of one term, and the small steps that join such facts."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property

from pyverify.algebra.normal_form import NormalForm
from pyverify.algebra.rational import RationalFunction
from pyverify.kernel import equality, logic
from pyverify.kernel.equality import sides
from pyverify.kernel.theorem import Refused, Theorem
from pyverify.language.matching import head
from pyverify.language.terms import ZERO, Binder, Number, Op, Term, Variable
from pyverify.search.order.samples import each_sign, has_zero, sign_of
from pyverify.search.scope import Scope, attempt


@dataclass(frozen=True)
class Positive:
    """The goal that a term is above 0, or at least 0."""

    term: Term
    strictly: bool
    scope: Scope

    @property
    def formula(self) -> Op:
        return Op("gt" if self.strictly else "ge", self.term, ZERO)

    def of(self, term: Term, *, strictly: bool | None = None) -> Positive:
        return Positive(term, self.strictly if strictly is None else strictly, self.scope)

    def within(self, scope: Scope) -> Positive:
        return replace(self, scope=scope)

    @property
    def is_likely(self) -> bool:
        if not all(sign in (0, 1) for sign in each_sign(self.term, self.scope)):
            return False
        return not self.strictly or (sign_of(self.term, self.scope) == 1 and not has_zero(self.term, self.scope))

    def prove(self) -> Theorem:
        return self.scope.prove(self.formula)

    def by(self, equation: Theorem, proved: Theorem) -> Theorem:
        """This goal, from the sign of what its term equals."""
        return equality.transport(equality.congruence(self.formula, [equation, None]), proved)

    def prove_as(self, tidier: Term) -> Theorem:
        """By way of an equal term, if that has a value. It spares z3 a long unsimplified one."""
        if self.term.height or not (equation := attempt(self.scope.algebra, self.term, tidier)):
            return self.prove()
        return self.by(equation, self.of(sides(equation)[1]).prove())

    def in_cases(self, condition: Term) -> Theorem:
        if not self.scope.is_open(condition):
            raise Refused("there is only one case")
        return self.scope.by_cases(condition, lambda case: self.within(case).prove())

    @cached_property
    def forms(self) -> NormalForm:
        return NormalForm(self.scope.holds)

    @property
    def form(self) -> RationalFunction:
        return self.forms.of(self.term)

    def normal(self, term: Term) -> Term:
        return self.forms.term(self.forms.of(term))

    def atoms(self, form: RationalFunction) -> dict[int, Term]:
        return {atom: self.forms.atoms[atom].term for atom in sorted(form.atoms)}

    def signed(self, term: Term, *, strictly: bool) -> Theorem:
        """That a term has the sign that it seems to have."""
        if (sign := sign_of(term, self.scope)) is None:
            raise Refused("the sign changes")
        return self.scope.prove(Op(("gt", "ge", "lt", "le")[2 * (sign < 0) + (not strictly)], term, ZERO))

    def isolating(
        self, x: Variable, is_hard: Callable[[Term], bool], method: Callable[[Positive], Theorem | None]
    ) -> Theorem | None:
        """Use a method after dividing by the coefficient of a hard atom, so that a derivative or a step removes it."""
        atoms = {} if self.term.height else self.atoms(self.form)
        for atom, term in sorted(atoms.items(), key=lambda entry: not _has_gamma(entry[1])):
            if x in term.free and is_hard(term):
                weight = self.forms.term(self.form.coefficients(atom)[-1])
                if x not in weight.free and _has_gamma(term):
                    break  # log Γ stands alone, and nothing else is as hard
                if x in weight.free and (sign := sign_of(weight, self.scope)):
                    if not (positive := attempt(self.scope.prove, sign * weight > 0)):
                        continue
                    product = sign * weight * (quotient := self.normal(self.term / (sign * weight)))
                    if not (found := method(self.of(quotient))):
                        return None
                    both = follows(self.of(product).formula, [positive, found], self.scope, *product.parts)
                    return self.by(self.scope.algebra(self.term, product), both)
        return method(self)

    def groups(self, form: RationalFunction, atoms: set[int]) -> list[RationalFunction]:
        """The terms of a form, gathered by their powers of these atoms."""
        found: dict[frozenset[tuple[int, int]], RationalFunction] = {}
        for coefficient, powers in form.monomials():
            key = frozenset((atom, power) for atom, power in powers.items() if atom in atoms)
            found[key] = RationalFunction.monomial(powers) * coefficient + found.get(key, 0)
        return [part / form.bottom for part in found.values()]


def _has_gamma(term: Term) -> bool:
    return any(head(part) == "gamma" for part in term.walk())


def difference(formula: Op, scope: Scope) -> Positive:
    """An inequality as a goal. For ≠, the side that seems larger is to be shown larger."""
    left, right = formula.parts
    if formula.name in ("lt", "le") or (formula.name == "ne" and sign_of(left - right, scope) == -1):
        left, right = right, left
    return Positive(left if right is ZERO else left - right, formula.name not in ("le", "ge"), scope.unhinted)


def follows(formula: Term, premises: list[Theorem], scope: Scope, *opaque: Term) -> Theorem:
    """A formula from the premises alone, by z3, which sees each opaque term as a mere variable."""
    names = {
        term: Variable(f"#{place}", term.sort) for place, term in enumerate(opaque) if not isinstance(term, Number)
    }

    def hidden(term: Term) -> Term:
        return names.get(term) or (term if isinstance(term, Binder) else term.rebuild(*map(hidden, term.parts)))

    general = logic.decide([hidden(premise.formula) for premise in premises], hidden(formula))
    return scope.using(*premises).check(logic.instantiate(general, {name: term for term, name in names.items()}))


def variables(term: Term) -> list[Variable]:
    return sorted(term.free, key=lambda variable: variable.name)
