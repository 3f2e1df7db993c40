"""A limit over the whole numbers, by its leading term, from where every condition in the body is settled."""

from pyverify.kernel import equality, limits
from pyverify.kernel.theorem import Theorem
from pyverify.language import Max, floor
from pyverify.language.terms import Binder
from pyverify.search.analysis.steps import by_growth, require_settled_branches
from pyverify.search.bodies import Body
from pyverify.search.rewriting import chain, last
from pyverify.search.scope import Scope
from pyverify.search.tactic import ClosedForm


def beyond_kinks(binder: Binder, scope: Scope) -> Theorem:
    require_settled_branches(binder, scope)
    n, term, inner = scope.enter(binder)
    body, start = Body(n, inner), limits.start_of(binder)
    for kink in body.kinks(term):
        start = Max(start, floor(body.forms.term(kink)) + 1)
    later = scope.check(limits.start_later(binder, start))
    n, term, inner = scope.enter(last(later))
    settled = equality.under(last(later), n, inner.algebra(term, Body(n, inner).resolved(term)))
    return chain(later, settled, by_growth(last(settled), scope))


TAKES = [ClosedForm(beyond_kinks, of=("limit",))]
