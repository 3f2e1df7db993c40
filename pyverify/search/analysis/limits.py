"""Limits over the whole numbers."""

from pyverify.kernel import equality, limits
from pyverify.kernel.theorem import Theorem
from pyverify.language import Max, floor
from pyverify.language.terms import Binder
from pyverify.search.analysis.pieces import Body
from pyverify.search.analysis.steps import last
from pyverify.search.rewriting import chain
from pyverify.search.scope import Scope, attempt


def limit(binder: Binder, scope: Scope) -> Theorem:
    return attempt(by_growth, binder, scope) or _beyond_kinks(binder, scope)


def by_growth(binder: Binder, scope: Scope) -> Theorem:
    return scope.check(limits.by_growth(scope.given, binder))


def _beyond_kinks(binder: Binder, scope: Scope) -> Theorem:
    """Start where every condition in the body is settled."""
    n, term, inner = scope.enter(binder)
    body, start = Body(n, inner), limits.start_of(binder)
    for kink in body.kinks(term):
        start = Max(start, floor(body.forms.term(kink)) + 1)
    later = scope.check(limits.start_later(binder, start))
    n, term, inner = scope.enter(last(later))
    settled = equality.under(last(later), n, inner.algebra(term, Body(n, inner).resolved(term)))
    return chain(later, settled, by_growth(last(settled), scope))
