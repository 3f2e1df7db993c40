"""A limit of partial sums or products is the series or the product itself."""

from pyverify.kernel import equality, limits, series, sums
from pyverify.kernel.equality import symmetric
from pyverify.kernel.theorem import Refused, Theorem
from pyverify.language import Defined, Range
from pyverify.language.substitution import substitute
from pyverify.language.terms import ZERO, Binder, Term, oo
from pyverify.search.analysis.steps import by_growth
from pyverify.search.ranges import with_ends
from pyverify.search.rewriting import binders, chain
from pyverify.search.scope import Scope
from pyverify.search.tactic import Rewrite, shape


def as_series(limit: Term, scope: Scope) -> Theorem | None:
    assert isinstance(limit, Binder)
    n, body, _ = scope.enter(limit)
    partials = [each for each in binders(body) if shape(each) in ("finite sum", "finite product") and n in each.free]
    if partials == [body]:
        return _whole(Binder("limit", n, limit.domain, body), scope)
    if not partials or any(n in each.body.free for each in partials):
        return None
    wholes = (each.rebuild(Range(each.domain.parts[0], oo), each.body) for each in partials)
    return by_growth(limit, scope.using(*(scope.prove(Defined(whole)) for whole in wholes)))


def _whole(limit: Binder, scope: Scope) -> Theorem:
    n, partial, inner = scope.enter(limit)
    assert isinstance(partial, Binder)
    low, high = sums.ends(partial)
    whole, lead = Binder(partial.kind, partial.variable, Range(low, oo), partial.body), substitute(high, {n: ZERO})
    if n in whole.free:
        raise Refused("the terms change with the limit's index")
    placed = equality.under(limit, n, with_ends(partial, low, n if lead is ZERO else n + lead, inner))
    return chain(placed, symmetric(scope.check(series.as_limit(whole, limits.start_of(limit), lead))))


TAKES = [Rewrite(as_series, of=("limit",))]
