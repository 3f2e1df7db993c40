"""Equations between values of zeta, digamma and polygamma functions: eliminate them by their linear relations."""

from pyverify.algebra.normal_form import NormalForm, equal
from pyverify.kernel import axioms, equality, logic, sums
from pyverify.kernel.equality import congruence, sides, symmetric
from pyverify.kernel.theorem import Refused, Theorem
from pyverify.language import Defined, Eq, Ne, floor, integers, reals, zeta
from pyverify.language.matching import head
from pyverify.language.substitution import body_at, substitute
from pyverify.language.terms import ZERO, Binder, Op, Term, Variable
from pyverify.language.vocabulary import is_whole
from pyverify.search.analysis.elimination import Elimination
from pyverify.search.analysis.steps import put
from pyverify.search.analysis.zeta_relations import relations, values_in
from pyverify.search.bodies import Body, entered
from pyverify.search.cases import need
from pyverify.search.facts import instance
from pyverify.search.finite import stepwise
from pyverify.search.order.goals import follows
from pyverify.search.ranges import with_ends
from pyverify.search.rewriting import after, binders, chain, exposed, last, left_has_value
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
    k, term, body = entered(binder, scope)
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
    (low, high), (k, call, _) = sums.ends(binder), scope.enter(binder)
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
    whole, valued = last(symmetric(known)), scope.using(left_has_value(known))
    ranged = with_ends(last(moved), *sums.ends(whole), scope)
    wanted, inner = body_at(whole, k), valued.assuming(k.in_(whole.domain))
    each = _as_multiple(body_at(last(ranged), k), wanted, _off_poles(values["a"], k, n, inner), inner)
    linear = valued.check(sums.linear("sum", k, whole.domain, [(sides(each)[1].parts[0], wanted)]))
    return put(chain(moved, ranged, equality.under(last(ranged), k, each), linear), [known], scope)


def _as_multiple(call: Term, wanted: Term, off_poles: Theorem, scope: Scope) -> Theorem:
    """One function as a multiple of another. They are compared at a bare variable, which spares z3 the argument."""
    assert isinstance(call, Op)
    u, place = scope.fresh(Variable("u"), call), wanted.parts[-1]
    ours, theirs = (each.rebuild(*each.parts[:-1], u) for each in (call, wanted))
    at_u = Body(u, scope.assuming(Defined(theirs), _no_pole(u)))
    weight = at_u.forms.term(at_u.of(ours) / at_u.of(theirs))
    multiple = logic.instantiate(at_u.scope.algebra(ours, weight * theirs), {u: place})
    placed = congruence(call, [*(None for _ in call.parts[:-1]), scope.algebra(call.parts[-1], place)])
    return chain(placed, scope.check(logic.cut(multiple, off_poles)))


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
