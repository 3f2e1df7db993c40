"""Bring the variable of an expectation out of the sums and products over data, before anything is integrated."""

from pyverify.kernel.theorem import Theorem
from pyverify.language.terms import Binder
from pyverify.search.analysis.steps import last
from pyverify.search.closed_forms import closed_form
from pyverify.search.data import runs_over_data, standard
from pyverify.search.rewriting import chain
from pyverify.search.scope import Scope
from pyverify.search.tactic import ClosedForm


def outside_the_data(binder: Binder, scope: Scope) -> Theorem | None:
    if not any(runs_over_data(part) and binder.variable in part.free for part in binder.body.walk()):
        return None
    found = standard(binder, scope)
    return found and chain(found, closed_form(last(found), scope))


TAKES = [ClosedForm(outside_the_data, of=("expectation",))]
