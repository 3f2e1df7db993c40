"""A series or an infinite product whose terms are written in a way that the other methods cannot read."""

from pyverify.kernel import equality, logic, sums
from pyverify.kernel.equality import sides
from pyverify.kernel.theorem import Theorem
from pyverify.language import Defined, factorial, rf
from pyverify.language.matching import head
from pyverify.language.records import simpler_of
from pyverify.language.sorts import Sort
from pyverify.language.substitution import replace
from pyverify.language.terms import ZERO, Binder, Op, Term, Variable
from pyverify.search.analysis.steps import put
from pyverify.search.closed_forms import closed_form
from pyverify.search.rewriting import binders, chain, exposed, last
from pyverify.search.scope import Scope
from pyverify.search.tactic import ClosedForm


def with_values(binder: Binder, scope: Scope) -> Theorem | None:
    """Where it takes a search to show that the terms have values."""
    k, term, inner = scope.enter(binder)
    if term.height or inner.is_defined(term):
        return None
    known = scope.using(scope.check(logic.generalise(inner.prove(Defined(term)), k, binder.domain)))
    return closed_form(binder, known) if known.enter(binder)[2].is_defined(term) else None


def spelled_out(series: Binder, scope: Scope) -> Theorem | None:
    k, term, inner = scope.enter(series)
    parts = {part: plainer for part in exposed(term) if (plainer := _plainer(part, k))}
    if not parts or not inner.is_defined(term):
        return None
    if any(inner.is_open(each.parts[0]) for each in parts.values() if head(each) == "if"):  # polygamma of order 0
        split = scope.check(sums.split(series, series.domain.parts[0]))
        tail = binders(sides(split)[1])[1]
        return put(split, [closed_form(tail, scope)], scope) if series.domain.parts[0] is ZERO else None
    plain = term
    for part, plainer in parts.items():
        plain = replace(plain, part, plainer)
    found = equality.under(series, k, inner.light.equal(term, inner.normal(plain)))
    return chain(found, closed_form(last(found), scope))


def _plainer(part: Term, k: Variable) -> Term | None:
    match part:
        case Op("sinh" | "cosh" | "polygamma", (first, *_)) if k in first.free:
            return simpler_of(part)
        case Op("binomial", (top, size)) if size is k and k not in top.free and top.sort is not Sort.INTEGER:
            return (-1) ** k * rf(-top, k) / factorial(k)
    return None


TAKES = [ClosedForm(with_values, of=("series", "infinite product")), ClosedForm(spelled_out, of=("series",))]
