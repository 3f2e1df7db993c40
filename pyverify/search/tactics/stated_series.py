"""A series whose terms are a constant times those of one that the hypotheses speak of, such as Σ p(k) = 1.

The index may be moved, and the two may start at different terms.
"""

from pyverify.kernel import sums
from pyverify.kernel.equality import sides
from pyverify.kernel.theorem import Refused, Theorem
from pyverify.language import Defined
from pyverify.language.substitution import alike, body_at
from pyverify.language.terms import Binder, Number, Term
from pyverify.search.analysis.steps import combined
from pyverify.search.bodies import Body
from pyverify.search.data import is_datum
from pyverify.search.hints import solve_for
from pyverify.search.ranges import offset
from pyverify.search.rewriting import as_binder, binders, chain, last
from pyverify.search.scope import Scope, attempt, first_found
from pyverify.search.simplify import simplify
from pyverify.search.tactic import ClosedForm, shape


def as_stated(series: Binder, scope: Scope) -> Theorem | None:
    stated = [other for other in binders(*scope.stated) if shape(other) == "series"]
    if any(alike(series, other) for other in stated):
        return None
    return first_found(attempt(_as_multiple, series, other, scope) for other in stated)


def _as_multiple(series: Binder, other: Binder, scope: Scope) -> Theorem:
    k, term, inner = scope.enter(series, other)
    ours, theirs = ([part.parts[-1] for part in each.walk() if is_datum(part)] for each in (term, body_at(other, k)))
    if len(ours) == len(theirs) == 1 and (lead := offset(ours[0], theirs[0], scope)):
        moved = scope.check(sums.shift(series, Number(lead)))
        moved = chain(moved, simplify(last(moved), scope))
        return chain(moved, _as_multiple(last(moved), other, scope))
    body = Body(k, inner)
    if k in (ratio := body.forms.term(body.of(term / body_at(other, k)))).free:
        raise Refused("the terms are not in proportion")
    return combined(series, k, [(ratio, _over(series.domain, other, scope))], scope)


def _over(terms: Term, stated: Binder, scope: Scope) -> Theorem:
    """The stated series from another start, as itself and a finite sum."""
    series, (low, stated_low) = stated.rebuild(terms, stated.body), (each.parts[0] for each in (terms, stated.domain))
    if alike(series, stated):
        return scope.decide(Defined(stated))
    whole, start = (series, stated_low) if scope.holds(low < stated_low) else (stated, low)
    apart = scope.check(sums.split(as_binder(whole), start - 1))
    apart = chain(apart, simplify(sides(apart)[1], scope))
    if whole is series:
        return chain(apart, scope.decide(Defined(sides(apart)[1])))
    apart = chain(scope.decide(Defined(stated)), apart)
    return solve_for(apart, binders(sides(apart)[1])[-1], scope.using(apart))


TAKES = [ClosedForm(as_stated, of=("series",))]
