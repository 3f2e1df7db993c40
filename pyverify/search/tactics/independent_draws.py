"""An expectation under independent draws: by linearity, and then one draw at a time."""

from pyverify.kernel import expectations
from pyverify.kernel.theorem import Theorem
from pyverify.language.sorts import Sort
from pyverify.language.terms import Binder, Variable, member_sort
from pyverify.search.analysis import draws
from pyverify.search.analysis.steps import through
from pyverify.search.closed_forms import inside_first
from pyverify.search.rewriting import binders, chain, last, left_has_value
from pyverify.search.scope import Scope
from pyverify.search.tactic import ClosedForm


def independent(binder: Binder, scope: Scope) -> Theorem | None:
    return draws.by_linearity(binder, scope, _of_product) if isinstance(binder.domain, Binder) else None


def _of_product(binder: Binder, scope: Scope) -> Theorem:
    v, law = binder.variable, binder.domain
    y = scope.fresh(Variable("y", member_sort(law.parts[1]) or Sort.REAL), binder, v)
    if not draws.has_all_entries(binder):
        rule = expectations.of_some_draws(v, law, y, [*draws.by_place(binder, y, scope).items()])
        return through(binder, draws.with_values(rule, scope), scope)
    j = scope.fresh(Variable("j", Sort.INTEGER), binder, v)
    joined, factor = draws.as_product(binder, j, y, scope)
    rule = expectations.of_all_draws(v, law, j, y, factor)
    values = draws.evaluated_inside(last(rule), scope)
    return chain(joined, scope.using(left_has_value(values)).settle(rule), values)


def of_means(binder: Binder, scope: Scope) -> Theorem | None:
    """A sum or product of expectations, such as that of the generating functions of the draws."""
    return inside_first(binder, scope) if any(atom.kind == "expect" for atom in binders(binder.body)) else None


TAKES = [
    ClosedForm(independent, of=("multiple expectation",)),
    ClosedForm(of_means, of=("finite sum", "finite product")),
]
