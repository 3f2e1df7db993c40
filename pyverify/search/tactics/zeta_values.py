"""Equations between values of zeta, digamma and polygamma functions: eliminate them by their linear relations."""

from pyverify.algebra.normal_form import NormalForm, equal
from pyverify.kernel import axioms, equality, logic, sums
from pyverify.kernel.equality import congruence, symmetric
from pyverify.kernel.theorem import Refused, Theorem
from pyverify.language import Defined, Eq, Ne, floor, integers, reals, zeta
from pyverify.language.matching import head
from pyverify.language.substitution import body_at, substitute
from pyverify.language.terms import ZERO, Binder, Op, Term, Variable
from pyverify.language.vocabulary import is_whole
from pyverify.search.analysis.elimination import Elimination
from pyverify.search.analysis.steps import instance, last, put
from pyverify.search.analysis.zeta_relations import relations, values_in
from pyverify.search.bodies import Body
from pyverify.search.cases import need
from pyverify.search.finite import stepwise
from pyverify.search.order.goals import follows
from pyverify.search.rewriting import after, binders, chain, exposed
from pyverify.search.scope import Scope, attempt, first_found
from pyverify.search.tactic import ClosedForm, Equation, shape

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


def by_multiplication(binder: Binder, scope: Scope) -> Theorem | None:
    """A sum over n arguments that are 1/n apart."""
    if head(binder.body) not in ("digamma", "hurwitz", "polygamma"):
        return None
    (low, high), (k, call, inner) = sums.ends(binder), scope.enter(binder)
    *order, argument = call.parts
    n, step = scope.tidy(high - low + 1), substitute(argument, {k: k + 1}) - argument
    if scope.search.ring.of(step * n) != 1 or any(k in each.free for each in order):
        return None
    values = {"n": n, "a": scope.tidy(n * substitute(argument, {k: low}))}
    if head(call) == "hurwitz" or (order and not scope.holds(Eq(order[0], 0))):
        need(order[0] > 0 if head(call) == "polygamma" else Ne(order[0], 1), scope)
        values["s"] = order[0] if head(call) == "hurwitz" else order[0] + 1
    axiom = axioms.hurwitz_multiplication if "s" in values else axioms.digamma_multiplication
    known, moved = symmetric(instance(axiom, scope, **values)), scope.check(sums.shift(binder, -low))
    whole = last(symmetric(known))
    # The two functions are compared at a bare variable, since z3 is slow to see that (a + k)/n is no pole.
    u, inner = inner.fresh(Variable("u"), binder), scope.assuming(k.in_(whole.domain))
    term, wanted = body_at(last(moved), k), body_at(whole, k)
    place, ours, theirs = wanted.parts[-1], call.rebuild(*order, u), wanted.rebuild(*wanted.parts[:-1], u)
    at_u = Body(u, scope.assuming(Defined(theirs), _no_pole(u)))
    weight = at_u.forms.term(at_u.of(ours) / at_u.of(theirs))
    multiple = logic.instantiate(at_u.scope.algebra(ours, weight * theirs), {u: place})
    valued = inner.using(chain(known, symmetric(known))).decide(Defined(wanted))
    multiple = inner.check(logic.cut(multiple, valued, _off_poles(values["a"], k, n, inner)))
    placed = congruence(term, [*(None for _ in order), inner.algebra(term.parts[-1], place)])
    ends = congruence(
        Op("range", *sums.ends(last(moved))), list(map(scope.algebra, *map(sums.ends, (last(moved), whole))))
    )
    ranged = equality.under(last(moved), k, None, ends)
    each = equality.under(last(ranged), k, chain(placed, multiple))
    linear = scope.using(chain(known, symmetric(known))).check(sums.linear("sum", k, whole.domain, [(weight, wanted)]))
    return put(chain(moved, ranged, each, linear), [known], scope)


def _no_pole(x: Term) -> Term:
    return (x > 0) | ~is_whole(x)


def _off_poles(a: Term, k: Term, n: Term, scope: Scope) -> Theorem:
    """If (a + k)/n were a whole number j ≤ 0, then a would be one too: jn − k."""
    (x, u), (i, m) = reals("x u"), integers("i m")
    whole = logic.instantiate(logic.decide([], Ne(x, i) | is_whole(x)), {x: a, i: floor((a + k) / n) * n - k})
    solved = logic.decide([m >= 1, i >= 0], Ne((x + i) / m, u) | (Eq(x, u * m - i) & ((u > 0) | (x <= 0))))
    solved = scope.check(logic.instantiate(solved, {x: a, i: k, m: n, u: (floored := floor((a + k) / n))}))
    premises = [scope.check(whole), solved, scope.decide(_no_pole(a))]
    return follows(_no_pole((a + k) / n), premises, scope, floored * n, floored, floor(a), (a + k) / n, a)


TAKES = [Equation(by_power_sums), Equation(by_relations), ClosedForm(by_multiplication, of=("finite sum",))]
