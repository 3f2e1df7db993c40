"""An expectation under a law of one number, as the integral or the sum that it stands for."""

from pyverify.kernel import calculus, equality
from pyverify.kernel.equality import sides, symmetric
from pyverify.kernel.theorem import Theorem
from pyverify.language import Defined, exp, log
from pyverify.language.records import law_of
from pyverify.language.terms import Binder, Term, oo
from pyverify.search.analysis import draws
from pyverify.search.analysis.steps import last, tidied
from pyverify.search.closed_forms import first_of, methods
from pyverify.search.rewriting import chain, putting
from pyverify.search.scope import Scope
from pyverify.search.simplify import simplify
from pyverify.search.tactic import ClosedForm, HasValue, Rewrite, shape


def written_out(binder: Term, scope: Scope) -> Theorem:
    unfolded = scope.unhinted.settle(equality.unfold(binder))
    return chain(unfolded, simplify(last(unfolded), scope))


def expectation(binder: Binder, scope: Scope) -> Theorem:
    found = written_out(binder, scope)
    if isinstance(total := sides(found)[1], Binder):
        is_logarithmic = str(law_of(binder.domain)) == "LogNormal"
        ways = [_by_logarithm] * is_logarithmic + [draws.by_indicators, *methods(shape(total), scope)]
        found = chain(found, first_of(ways, total, scope))
    return tidied(found, scope)


def _by_logarithm(integral: Binder, scope: Scope) -> Theorem:
    y = scope.fresh(integral.variable, integral)
    changed = scope.check(calculus.change_variable(scope.given, integral, y, (-oo, oo), exp(y)))
    _, body, inner = scope.enter(last(changed))
    changed = chain(changed, equality.under(last(changed), y, putting(inner.algebra(log(exp(y)), y))(body, inner)))
    return chain(changed, first_of(methods("integral", scope), last(changed), scope))


def has_value(binder: Binder, scope: Scope) -> Theorem:
    found = written_out(binder, scope)
    return chain(found, scope.prove(Defined(sides(found)[1])), symmetric(found))


TAKES = [
    ClosedForm(expectation, of=("expectation",)),
    HasValue(has_value, of=("expectation",)),
    Rewrite(written_out, of=("expectation",)),
]
