"""A series or an infinite product, as the limit of its partial sums or products."""

from pyverify.kernel import equality, series
from pyverify.kernel.equality import sides
from pyverify.kernel.theorem import Theorem
from pyverify.language.terms import ZERO, Binder, Op, Term, Variable
from pyverify.search.analysis.steps import by_growth
from pyverify.search.finite import stepwise
from pyverify.search.rewriting import chain, last
from pyverify.search.scope import Scope


def as_limit(binder: Binder, scope: Scope) -> Theorem:
    return scope.check(series.as_limit(binder, series.first_index(binder, "sum", "product"), ZERO))


def by_partials(binder: Binder, index: Variable, partial: Term, scope: Scope) -> Theorem:
    """Its value, if each term takes `partial` from index − 1 to index."""
    limit = as_limit(binder, scope)
    n, finite, inner = scope.enter(last(limit), index)
    assert isinstance(finite, Binder)
    closed = stepwise(finite, index, partial, inner)
    if binder.kind == "product":
        scaled = Op("div", sides(closed)[0], sides(closed)[0].parts[0])
        closed = chain(inner.algebra(finite, scaled), equality.congruence(scaled, [closed, None]))
    inside = equality.under(last(limit), n, closed)
    return chain(limit, inside, by_growth(last(inside), scope))
