"""A series from −∞, by its halves: one at a time, or else with their terms added in pairs."""

from pyverify.kernel import series, sums
from pyverify.kernel.equality import sides, symmetric
from pyverify.kernel.theorem import Theorem
from pyverify.language import Defined
from pyverify.language.substitution import body_at
from pyverify.language.terms import ONE, Binder, Term
from pyverify.search.analysis.steps import put
from pyverify.search.closed_forms import closed_form
from pyverify.search.ranges import zero_sum
from pyverify.search.rewriting import binders, chain, last
from pyverify.search.scope import Scope, attempt
from pyverify.search.tactic import ClosedForm, Rewrite


def by_halves(binder: Binder, scope: Scope) -> Theorem | None:
    split = in_halves(binder, scope)
    halves = binders(both := sides(split)[1])
    values = [attempt(closed_form, half, scope) or attempt(zero_sum, half, scope) for half in halves]
    if all(values):
        return put(split, filter(None, values), scope)
    if len(halves) == 1:
        return None
    known, k = scope.using(*(scope.prove(Defined(half)) for half in halves)), halves[0].variable
    paired = symmetric(known.check(sums.linear("sum", k, halves[0].domain, [(ONE, body_at(h, k)) for h in halves])))
    return chain(split, known.algebra(both, sides(paired)[0]), paired, closed_form(last(paired), scope))


def in_halves(binder: Term, scope: Scope) -> Theorem:
    assert isinstance(binder, Binder)
    return scope.check(series.halves(binder))


TAKES = [ClosedForm(by_halves, of=("series from −∞",)), Rewrite(in_halves, of=("series from −∞",))]
