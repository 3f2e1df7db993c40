"""Write a sum of h·(f + g) as two sums, since f + g may not be hypergeometric although f and g are."""

from pyverify.kernel import equality
from pyverify.kernel.theorem import Theorem
from pyverify.language.matching import head
from pyverify.language.terms import Binder, Term
from pyverify.search.forms import factors, spread
from pyverify.search.ranges import expand, is_finite_identity
from pyverify.search.rewriting import after, binders, chain
from pyverify.search.scope import Scope, attempt, first_found
from pyverify.search.summands import core
from pyverify.search.tactic import Equation


def by_distributing(left: Term, right: Term, scope: Scope) -> Theorem | None:
    if not is_finite_identity(left, right, scope):
        return None
    apart = first_found(attempt(_distributed, atom, scope) for atom in binders(left, right))
    return apart and after(apart, left, right, scope)


def _distributed(binder: Binder, scope: Scope) -> Theorem | None:
    index, body, inner = scope.enter(binder)
    top, bottom = factors(body)
    for place, factor in enumerate(top):
        if head(factor) in ("add", "sub") and index in core(factor, index).free:
            apart = factor.rebuild(*spread(top, bottom, place))
            rewritten = equality.under(binder, index, inner.algebra(body, apart))
            return chain(rewritten, expand(Binder(binder.kind, index, binder.domain, apart), scope, termwise=True))
    return None


TAKES = [Equation(by_distributing, is_decisive=True)]
