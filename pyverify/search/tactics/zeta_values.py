"""Equations between values of zeta, digamma and polygamma functions: eliminate them by their linear relations."""

from pyverify.algebra.normal_form import NormalForm, equal
from pyverify.kernel.theorem import Refused, Theorem
from pyverify.language import zeta
from pyverify.language.matching import head
from pyverify.language.terms import ZERO, Binder, Term
from pyverify.search.analysis.elimination import Elimination
from pyverify.search.analysis.zeta_relations import relations, values_in
from pyverify.search.bodies import Body
from pyverify.search.finite import stepwise
from pyverify.search.rewriting import after, binders, exposed
from pyverify.search.scope import Scope, attempt, first_found
from pyverify.search.tactic import Equation, shape

_FAMILY = frozenset({"zeta", "hurwitz", "polygamma", "digamma", "harmonic"})


def by_relations(left: Term, right: Term, scope: Scope) -> Theorem | None:
    if _FAMILY.isdisjoint(map(head, exposed(left, right))) or not scope.is_defined(left - right):
        return None
    forms = NormalForm(scope.holds)
    system = Elimination(left, right, forms, lambda form: list(values_in(form, forms)))
    if not (values := values_in(system.rest, forms)):
        return None
    for relation in filter(None, relations(list(values.values()), forms, scope)):
        system.add(relation)
        if not values_in(system.rest, forms):
            return system.proof(scope)
    return system.proof(scope) if equal(forms.term(system.rest), ZERO, scope.holds) else None


def by_power_sums(left: Term, right: Term, scope: Scope) -> Theorem | None:
    """Beside Hurwitz's zeta function, a finite sum of powers is a difference of two of its values."""
    if {"hurwitz", "polygamma"}.isdisjoint(map(head, exposed(left, right))):
        return None
    finite = (atom for atom in binders(left, right) if shape(atom) == "finite sum")
    equation = first_found(attempt(_power_sum, atom, scope) for atom in finite)
    return equation and after(equation, left, right, scope)


def _power_sum(binder: Binder, scope: Scope) -> Theorem:
    k, term, inner = scope.enter(binder)
    body = Body(k, inner)
    if (power := body.power(term)) is None:
        raise Refused("not a power")
    root, order = power
    scale, s = body.between(term, root + 1), body.forms.term(order)
    upwards = -scale * zeta(s, body.forms.term(body.x - root + 1))
    downwards = body.between(term, root - 1) * zeta(s, body.forms.term(root - body.x))
    return attempt(stepwise, binder, k, upwards, scope) or stepwise(binder, k, downwards, scope)


TAKES = [Equation(by_power_sums), Equation(by_relations)]
