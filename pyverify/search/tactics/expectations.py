"""An expectation under a law of one number, as the integral or the sum that it stands for."""

from pyverify.kernel import equality
from pyverify.kernel.equality import sides, symmetric
from pyverify.kernel.theorem import Theorem
from pyverify.language import Defined
from pyverify.language.terms import Binder, Term
from pyverify.search.analysis import draws
from pyverify.search.analysis.steps import last, tidied
from pyverify.search.closed_forms import first_of, methods
from pyverify.search.rewriting import chain
from pyverify.search.scope import Scope
from pyverify.search.simplify import simplify
from pyverify.search.tactic import ClosedForm, HasValue, Rewrite, shape


def written_out(binder: Term, scope: Scope) -> Theorem:
    unfolded = scope.unhinted.settle(equality.unfold(binder))
    return chain(unfolded, simplify(last(unfolded), scope))


def expectation(binder: Binder, scope: Scope) -> Theorem:
    found = written_out(binder, scope)
    if isinstance(total := sides(found)[1], Binder):
        ways = [draws.by_indicators, *methods(shape(total), scope)]
        found = chain(found, first_of(ways, total, scope))
    return tidied(found, scope)


def has_value(binder: Binder, scope: Scope) -> Theorem:
    found = written_out(binder, scope)
    return chain(found, scope.prove(Defined(sides(found)[1])), symmetric(found))


TAKES = [
    ClosedForm(expectation, of=("expectation",)),
    HasValue(has_value, of=("expectation",)),
    Rewrite(written_out, of=("expectation",)),
]
