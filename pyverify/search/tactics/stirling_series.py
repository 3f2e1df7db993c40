"""Series with a finite sum of fixed length in their terms. Induction on its length takes it outside the series.

A power kⁿ of the index and a Stirling number S(k, n) are such sums, whose terms are hypergeometric in k. A column of
Stirling's numbers of the first kind is not, and has a lemma of its own.
"""

from pyverify.kernel import equality, logic, sums
from pyverify.kernel.equality import sides, symmetric
from pyverify.kernel.theorem import Theorem
from pyverify.language import Eq, Range, Sum, binomial, factorial, ff, integers, reals, stirling1, stirling2
from pyverify.language.sorts import Sort
from pyverify.language.substitution import body_at, replace, substitute
from pyverify.language.terms import ONE, ZERO, Binder, Call, Op, Term, Variable, oo
from pyverify.lemmas.generating_functions import first_kind_series
from pyverify.search.analysis.steps import combined
from pyverify.search.bodies import Body
from pyverify.search.cases import hypotheses
from pyverify.search.closed_forms import closed_form
from pyverify.search.facts import unchecked
from pyverify.search.finite import narrowed
from pyverify.search.forms import linear_form
from pyverify.search.inducting import earlier_case
from pyverify.search.joining import vanishing
from pyverify.search.rewriting import binders, chain, exposed, last, left_has_value
from pyverify.search.scope import Scope, first_found
from pyverify.search.tactic import ClosedForm, shape
from pyverify.search.unfolding import afresh, calls_in

(x,), (j, m, n) = reals("x"), integers("j m n")
_POWER = Eq(x**n, Sum(stirling2(n, j) * ff(x, j), (j, 0, n)))
_NUMBER = Eq(stirling2(m, n), Sum((-1) ** (n - j) * binomial(n, j) * j**m / factorial(n), (j, 0, n)))


def by_expansion(series: Binder, scope: Scope) -> Theorem | None:
    k, body, inner = scope.enter(series)
    found = first_found(_expansion(part, k) for part in exposed(body))
    # The Stirling numbers are known to have values only if the claim speaks of them.
    if found is None or not inner.is_defined(body * stirling2(k, k)):
        return None
    if (low := series.domain.parts[0]) is not ZERO:
        return _from_zero(series, low, scope)
    formula, values = found
    general = afresh([each >= 0 for each in values if each is not x], scope).prove(formula)
    expansion = inner.check(logic.instantiate(general, values))
    return _term_by_term(series, k, expansion, inner, scope)


def of_a_column(series: Binder, scope: Scope) -> Theorem | None:
    """Terms c·stirling1(k, j)·xᵏ/k!, by the generating function."""
    k, body, inner = scope.enter(series)
    calls = [call for call in calls_in(body) if call.definition is stirling1 and call.parts[0] is k]
    if len(calls) != 1 or k in (column := calls[0].parts[1]).free:
        return None
    weight, terms = replace(body, calls[0], factorial(k)), Body(k, inner)
    if k in (ratio := terms.forms.term(terms.term_ratio(weight))).free:
        return None
    if (low := series.domain.parts[0]) is not ZERO:
        return _from_zero(series, low, scope)
    value = scope.settle(unchecked(first_kind_series, {"k": column, "x": ratio}))
    return combined(series, k, [(scope.normal(terms.at(weight, ZERO)), value)], scope)


def of_finite_sums(series: Binder, scope: Scope) -> Theorem | None:
    k, body, inner = scope.enter(series)
    for atom in binders(body):
        if shape(atom) == "finite sum" and k in atom.free - atom.domain.free and atom.domain.parts[0] is ZERO:
            return _term_by_term(series, k, equality.reflexive(atom), inner, scope)
    return None


def _term_by_term(series: Binder, k: Variable, expansion: Theorem, inner: Scope, scope: Scope) -> Theorem:
    """The value of a series, of whose terms one factor is expanded as a finite sum."""
    body, part = body_at(series, k), sides(expansion)[0]
    weight, index = linear_form(body, [part])[0].get(part, ZERO), inner.fresh(j, body)
    linear = sums.linear("sum", index, last(expansion).domain, [(weight, body_at(last(expansion), index))])
    put_in = equality.congruence(Op("mul", weight, part), [None, expansion])
    each = chain(inner.algebra(body, weight * part), put_in, symmetric(inner.check(linear)))
    expanded = equality.under(series, k, each)
    return chain(expanded, _exchanged(last(expanded), scope))


def _expansion(part: Term, k: Variable) -> tuple[Term, dict[Variable, Term]] | None:
    match part:
        case Op("pow", (base, size)) if base is k and size.sort is Sort.INTEGER and size.free and k not in size.free:
            return _POWER, {x: k, n: size}
        case Call(named, (top, size)) if named is stirling2 and top is k and k not in size.free:
            return _NUMBER, {m: k, n: size}
    return None


def _from_zero(series: Binder, low: Term, scope: Scope) -> Theorem:
    """A series whose terms before `low` would be zero."""
    whole = Binder("sum", series.variable, Range(0, oo), series.body)
    split = scope.check(sums.split(whole, low - 1))
    both, value = sides(split)[1], chain(symmetric(split), closed_form(whole, scope))
    before, tail = binders(both)
    apart = scope.using(left_has_value(value)).algebra(tail, both - before)
    values = equality.congruence(Op("sub", both, before), [value, vanishing(before, scope)])
    return chain(scope.light.same(series, tail), apart, values)


def _exchanged(series: Binder, scope: Scope) -> Theorem:
    """The value of a series of sums from 0, from that of the series of each term."""
    k, finite, _ = scope.enter(series)
    assert isinstance(finite, Binder)
    t = scope.fresh(Variable("t", Sort.INTEGER), series, k)
    index = scope.fresh(finite.variable, series, k, t)
    given = [*hypotheses(scope), t >= -1, t <= finite.domain.parts[1]]
    outer, partly = afresh(given, scope), Binder("sum", index, Range(0, t), body_at(finite, index))
    later = outer.assuming(t >= 0)
    newest = closed_form(Binder("sum", k, series.domain, body_at(finite, t)), later)
    left = Binder("sum", k, series.domain, partly)
    right = Binder("sum", index, Range(0, t), substitute(sides(newest)[1], {t: index}))
    hypothesis = logic.induction_hypothesis(given, Eq(left, right), [t], t)
    earlier = earlier_case(hypothesis, later, t - 1)
    peeled = equality.under(left, k, narrowed(partly, ZERO, t - 1, later.assuming(k.in_(series.domain))))
    added = chain(peeled, combined(last(peeled), k, [(ONE, earlier), (ONE, newest)], later))
    step = chain(added, later.equal(sides(added)[1], right))
    none = outer.assuming(~(t >= 0))
    base = chain(vanishing(left, none), symmetric(none.check(sums.empty(right))))
    both = outer.by_cases(t >= 0, lambda _: step, lambda _: base)
    found = logic.induction(given, [t], both, outer.decide(t >= -1))
    return scope.check(logic.instantiate(found, {t: finite.domain.parts[1]}))


TAKES = [ClosedForm(way, of=("series",)) for way in (by_expansion, of_a_column, of_finite_sums)]
