"""An expectation, as the integral or the sum that it stands for."""

from pyverify.kernel import equality
from pyverify.kernel.theorem import Theorem
from pyverify.language.terms import Binder
from pyverify.search.analysis.steps import last
from pyverify.search.closed_forms import first_of, methods
from pyverify.search.rewriting import chain
from pyverify.search.scope import Scope
from pyverify.search.simplify import simplify
from pyverify.search.tactic import ClosedForm, shape


def expectation(binder: Binder, scope: Scope) -> Theorem:
    unfolded = scope.unhinted.settle(equality.unfold(binder))
    unfolded = chain(unfolded, simplify(last(unfolded), scope))
    return chain(unfolded, first_of(methods(shape(last(unfolded)), scope), last(unfolded), scope))


TAKES = [ClosedForm(expectation, of=("expectation",))]
