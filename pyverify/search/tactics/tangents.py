"""Bound a logarithm in a sum over data by its tangent, as for the inequalities of Gibbs and of the means.

With u its argument over c, 1 − 1/u ≤ log u ≤ u − 1, and log u ≤ 0 for a chance. The place c is 1, or comes from a
logarithm outside the sums.
"""

from pyverify.kernel import logic, order
from pyverify.kernel.theorem import Refused, Theorem
from pyverify.language import Defined, exp, log, reals
from pyverify.language.matching import head
from pyverify.language.substitution import body_at, fresh, replace
from pyverify.language.terms import ONE, ZERO, Binder, Op, Term
from pyverify.search.analysis.existence import with_entry_bounds
from pyverify.search.data import runs_over_data, standard
from pyverify.search.forms import linear_form
from pyverify.search.ranges import unmatched
from pyverify.search.rewriting import chain, exposed
from pyverify.search.scope import Scope, attempt, first_found
from pyverify.search.tactic import Inequality

(_U,) = reals("#u")


def by_tangents(formula: Op, scope: Scope) -> Theorem | None:
    sums = [atom for atom in unmatched(*formula.parts) if atom.kind == "sum" and runs_over_data(atom)]
    if not (logged := [atom for atom in sums if _logarithms(atom.body, atom.variable)]):
        return None
    outside = [part for part in exposed(formula) if head(part) == "log"]
    places = [place for each in outside for place in ((each.parts[0], each), (1 / each.parts[0], -each))]
    merged = list(filter(None, (attempt(_with_one_logarithm, atom, scope) for atom in logged)))
    atoms = [_of_ratio(*merged)] if len(merged) == 2 else merged
    scope = with_entry_bounds(scope, formula)
    scope = scope.using(*(_standard(atom, scope) for atom in dict.fromkeys((*atoms, *logged))))
    return first_found(attempt(_at, *place, atom, formula, scope) for atom in atoms for place in (*places, (ONE, ZERO)))


def _with_one_logarithm(atom: Binder, scope: Scope) -> Binder:
    """A sum of w·(log u + g) as that of w·log(u·exp g), where g may hold further logarithms."""
    i, body, inner = scope.enter(atom)
    first, *others = _logarithms(body, i)
    weights, rest = linear_form(body, [first])
    if first not in weights:
        raise Refused("the logarithm does not stand free")
    if rest is ZERO and not others:
        return atom
    weight = inner.tidy(-weights[first] if inner.holds(weights[first] < 0) else weights[first])
    return Binder("sum", i, atom.domain, weight * log(inner.normal(exp(inner.tidy(body / weight)))))


def _of_ratio(first: Binder, second: Binder) -> Binder:
    """The difference of two sums, if they have the same weights."""
    i = fresh(first.variable, first.free | second.free)
    (above,), (below,) = (_logarithms(body_at(atom, i), i) for atom in (first, second))
    return Binder("sum", i, first.domain, replace(body_at(first, i), above, log(above.parts[0] / below.parts[0])))


def _standard(atom: Binder, scope: Scope) -> Theorem:
    return chain(scope.decide(Defined(atom)), standard(atom, scope))


def _logarithms(body: Term, index: Term) -> list[Term]:
    return [part for part in exposed(body) if head(part) == "log" and index in part.free]


def _at(c: Term, log_c: Term, atom: Binder, formula: Term, scope: Scope) -> Theorem:
    i, body, inner = scope.enter(atom, formula)
    (logarithm,) = _logarithms(body, i)
    u, is_rising = logarithm.parts[0] / c, inner.holds(linear_form(body, [logarithm])[0].get(logarithm, ONE) >= 0)
    inner = inner.using(chain(inner.decide(Defined(logarithm)), inner.algebra(logarithm, log_c + log(u))))
    facts, is_small = [], inner.holds(u <= 1)
    for tangent in (log(_U) >= 1 - 1 / _U, log(_U) <= _U - 1, *([log(_U) <= 0] if is_small else [])):
        general = scope.only(_U > 0, *([_U <= 1] if is_small else [])).prove(tangent)
        here = inner.check(logic.instantiate(general, {_U: u}))
        bound = Binder("sum", i, atom.domain, replace(body, logarithm, log_c + here.formula.parts[1]))
        larger, smaller = (atom, bound) if is_rising == (head(tangent) == "ge") else (bound, atom)
        each = logic.generalise(inner.using(here).decide(body_at(larger, i) >= body_at(smaller, i)), i, atom.domain)
        facts.append(scope.using(scope.check(each)).check(order.termwise(larger, smaller)))
        facts.append(_standard(bound, scope))
    return scope.using(*facts).decide(formula)


TAKES = [Inequality(by_tangents)]
