"""Sum a series by its odd and even terms, or by those of a longer period."""

from pyverify.kernel.theorem import Theorem
from pyverify.language.terms import Binder
from pyverify.search.analysis.grouping import by_periods
from pyverify.search.closed_forms import closed_form
from pyverify.search.rewriting import chain, last
from pyverify.search.scope import Scope
from pyverify.search.tactic import ClosedForm


def period_by_period(binder: Binder, scope: Scope) -> Theorem:
    groups = by_periods(binder, scope)
    return chain(groups, closed_form(last(groups), scope))


TAKES = [ClosedForm(period_by_period, of=("series",))]
