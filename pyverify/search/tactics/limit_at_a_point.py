"""A limit of a real variable, by the leading term on each side."""

from pyverify.kernel import limits
from pyverify.kernel.theorem import Theorem
from pyverify.language.terms import Binder
from pyverify.search.analysis.steps import require_settled_branches
from pyverify.search.scope import Scope
from pyverify.search.tactic import ClosedForm


def at_a_point(binder: Binder, scope: Scope) -> Theorem:
    require_settled_branches(binder, scope)
    return scope.settle(limits.at_a_point(scope.given, binder))


TAKES = [ClosedForm(at_a_point, of=("approach",))]
