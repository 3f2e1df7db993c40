"""An integral by an antiderivative, which the kernel checks."""

from pyverify.kernel.theorem import Theorem
from pyverify.language.terms import Binder
from pyverify.search.analysis.primitives import antiderivative
from pyverify.search.analysis.steps import by_antiderivative
from pyverify.search.bodies import entered
from pyverify.search.scope import Scope
from pyverify.search.tactic import ClosedForm


def elementary(binder: Binder, scope: Scope) -> Theorem:
    _, integrand, body = entered(binder, scope)
    return by_antiderivative(binder, antiderivative(integrand, body), body, scope)


TAKES = [ClosedForm(elementary, of=("smooth integral",))]
