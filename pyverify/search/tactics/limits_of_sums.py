"""The limit of a weighted sum that has no closed form: as an integral, or by the theorem of Stolz and Cesàro."""

from pyverify.kernel import axioms, equality, limits, logic, sums
from pyverify.kernel.equality import sides, symmetric
from pyverify.kernel.theorem import Theorem
from pyverify.language.sorts import Sort
from pyverify.language.substitution import body_at, substitute
from pyverify.language.terms import ZERO, Binder, Lambda, Op, Term, Variable
from pyverify.search.analysis.steps import with_body
from pyverify.search.bodies import Body
from pyverify.search.closed_forms import closed_form
from pyverify.search.facts import unchecked
from pyverify.search.finite import narrowed
from pyverify.search.forms import linear_form
from pyverify.search.rewriting import as_binder, binders, chain, last, left_has_value, putting
from pyverify.search.scope import Scope
from pyverify.search.tactic import ClosedForm, shape


def of_a_sum(limit: Binder, scope: Scope) -> Theorem | None:
    if [shape(atom) for atom in binders(limit.body)] != ["finite sum"]:
        return None
    later = scope.check(limits.start_later(limit, scope.tidy(limits.start_of(limit) + 1)))
    n, body, inner = scope.enter(last(later))
    (atom,) = binders(body)
    (weights, rest), (low, high) = linear_form(body, [atom]), sums.ends(atom)
    if rest is not ZERO or n in low.free or n in (lead := scope.tidy(high - n)).free:
        return None
    method = _as_integral if n in atom.body.free else _by_differences
    return chain(later, method(last(later), n, atom, weights[atom], lead, inner, scope))


def _as_integral(
    limit: Binder, n: Variable, atom: Binder, weight: Term, lead: Term, inner: Scope, scope: Scope
) -> Theorem:
    k, term, inside = inner.enter(atom)
    y, terms = inside.fresh(Variable("y", Sort.REAL), atom), Body(k, inside)
    height = Body(y, inner.assuming(y > 0))
    f = Lambda(y, height.forms.term(height.of(terms.between(n * weight * term, terms.of(n * y)))))
    values = {"f": f, "low": atom.domain.parts[0], "c": lead, "m": limits.start_of(limit)}
    mean = scope.settle(unchecked(axioms.riemann_sums, values))
    same = equality.under(limit, n, inner.light.same(body_at(limit, n), body_at(last(symmetric(mean)), n)))
    return chain(same, mean, closed_form(last(mean), scope))


def _by_differences(
    limit: Binder, n: Variable, atom: Binder, weight: Term, lead: Term, inner: Scope, scope: Scope
) -> Theorem:
    values = {"f": Lambda(n, atom), "g": Lambda(n, inner.tidy(1 / weight)), "low": limits.start_of(limit)}
    rule = unchecked(axioms.stolz_cesaro, values)
    quotient, longer = body_at(last(rule), n), as_binder(substitute(atom, {n: n + 1}))
    rising = inner.prove(Op("gt", *quotient.parts[1].parts))
    scope, inner = scope.using(scope.check(logic.generalise(rising, n, limit.domain))), inner.using(rising)
    peeled = putting(narrowed(longer, *sums.ends(atom), inner))(quotient, inner) or equality.reflexive(quotient)
    newest = body_at(longer, sums.ends(longer)[1]) / quotient.parts[1]
    simpler = equality.under(last(rule), n, inner.without_facts(chain(peeled, inner.algebra(sides(peeled)[1], newest))))
    value = chain(simpler, closed_form(last(simpler), scope))
    known = scope.using(left_has_value(value))
    return chain(with_body(limit, last(symmetric(rule)), scope), known.settle(rule), value)


TAKES = [ClosedForm(of_a_sum, of=("limit",))]
