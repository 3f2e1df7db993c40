"""A series whose terms are a constant times those of one that the hypotheses speak of: Σ 2 p(k), given Σ p(k) = 1."""

from pyverify.kernel import sums
from pyverify.kernel.theorem import Theorem
from pyverify.language.substitution import alike, body_at
from pyverify.language.terms import Binder
from pyverify.search.analysis.steps import through
from pyverify.search.bodies import Body
from pyverify.search.rewriting import binders
from pyverify.search.scope import Scope, attempt, first_found
from pyverify.search.tactic import ClosedForm


def as_stated(series: Binder, scope: Scope) -> Theorem | None:
    stated = binders(*scope.stated)
    if any(alike(series, other) for other in stated):
        return None
    similar = (other for other in stated if other.kind == "sum" and alike(other.domain, series.domain))
    return first_found(attempt(_as_multiple, series, other, scope) for other in similar)


def _as_multiple(series: Binder, other: Binder, scope: Scope) -> Theorem | None:
    k, term, inner = scope.enter(series, other)
    body = Body(k, inner)
    if k in (ratio := body.forms.term(body.of(term / body_at(other, k)))).free:
        return None
    linear = scope.check(sums.linear("sum", k, series.domain, [(ratio, body_at(other, k))]))
    return through(series, linear, scope)


TAKES = [ClosedForm(as_stated, of=("series",))]
