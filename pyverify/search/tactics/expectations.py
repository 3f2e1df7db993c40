"""An expectation under a law of one number, as the integral or the sum that it stands for."""

from pyverify.conditions.domains import is_finite
from pyverify.kernel import equality, series
from pyverify.kernel.equality import sides, symmetric
from pyverify.kernel.theorem import Theorem
from pyverify.language import Defined
from pyverify.language.expectations import absolute_sum, is_discrete, support
from pyverify.language.matching import head
from pyverify.language.terms import Binder, Term
from pyverify.search.analysis import draws
from pyverify.search.analysis.draws import is_evaluated
from pyverify.search.analysis.steps import require_settled_branches, tidied
from pyverify.search.closed_forms import closed_form, first_of, methods
from pyverify.search.rewriting import chain, exposed, last
from pyverify.search.scope import Scope, attempt
from pyverify.search.simplify import simplify
from pyverify.search.tactic import ClosedForm, HasValue, Rewrite, shape


def written_out(binder: Term, scope: Scope) -> Theorem:
    absolute = absolute_sum(binder) if isinstance(binder, Binder) else None
    converges = absolute and attempt(lambda: scope.check(series.summable(scope.given, absolute)))
    unfolded = (scope.using(converges) if converges else scope).unhinted.settle(equality.unfold(binder))
    return chain(unfolded, simplify(last(unfolded), scope))


def expectation(binder: Binder, scope: Scope) -> Theorem:
    require_settled_branches(binder, scope)
    found = written_out(binder, scope)
    if isinstance(total := sides(found)[1], Binder):
        ways = [draws.by_indicators, *methods(shape(total), scope)]
        found = chain(found, first_of(ways, total, scope))
    return tidied(found, scope)


def by_parts(binder: Binder, scope: Scope) -> Theorem | None:
    """An entropy, of which only some terms have a closed form; or a finite sum of terms of several kinds."""
    is_mixed = "log" in map(head, exposed(binder.body)) or is_finite(support(binder.domain))
    return draws.by_linearity(binder, scope, closed_form) if is_mixed else None


def has_value(binder: Binder, scope: Scope) -> Theorem | None:
    if is_evaluated(binder, scope):
        return None
    found = written_out(binder, scope)
    return chain(found, scope.prove(Defined(sides(found)[1])), symmetric(found))


def as_last_resort(binder: Term, scope: Scope) -> Theorem | None:
    """A sum may face another. An integral that did so has been spelled out already."""
    return None if is_evaluated(binder, scope) and not is_discrete(binder.parts[0]) else written_out(binder, scope)


TAKES = [
    ClosedForm(expectation, of=("expectation",)),
    ClosedForm(by_parts, of=("expectation",)),
    HasValue(has_value, of=("expectation", "multiple expectation")),
    Rewrite(as_last_resort, of=("expectation",)),
]
