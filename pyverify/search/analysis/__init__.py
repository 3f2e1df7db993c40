"""Closed forms for series, integrals, expectations and limits."""

from contextlib import suppress
from functools import partial

from pyverify.conditions.domains import is_finite
from pyverify.kernel import equality
from pyverify.kernel.theorem import Refused, Theorem
from pyverify.language.terms import Binder, Op
from pyverify.search import finite
from pyverify.search.analysis.integrals import expectation, integral
from pyverify.search.analysis.limits import by_growth, limit
from pyverify.search.analysis.series import series
from pyverify.search.analysis.steps import ClosedForm, in_cases, last
from pyverify.search.rewriting import binders, chain, putting
from pyverify.search.scope import Scope, attempt
from pyverify.search.splitting import Unsettled


def closed_form(binder: Binder, scope: Scope) -> Theorem:
    """The value of a series, an integral over an interval, an expectation under a Beta law, or a limit."""
    tactic, key, memory = _tactic_for(binder), ("analysis", binder, scope.known), scope.search.memory
    if key not in memory:
        memory[key] = None
        with suppress(ArithmeticError):  # a polynomial too large to multiply out, or a division by a zero term
            memory[key] = attempt(in_cases, partial(_from_inside, tactic), binder, scope)
    if (theorem := memory[key]) is None:
        raise Refused("no closed form was found")
    return theorem


def _tactic_for(binder: Binder) -> ClosedForm:
    match binder:
        case Binder("sum", _, Op("range", (_, Op("infinity"))), _):
            return series
        case Binder("integral", _, Op("interval"), _):
            return integral
        case Binder("expect", _, Op("beta_law"), _):
            return expectation
        case Binder("limit"):
            return limit
    raise Refused("not a series, an integral or a limit")


def _from_inside(tactic: ClosedForm, binder: Binder, scope: Scope) -> Theorem:
    """First evaluate each binder in the body that depends on the variable, or that is not known to have a value."""
    if binder.kind == "limit" and (found := attempt(by_growth, binder, scope)):
        return found
    variable, body, inner = scope.enter(binder)
    for atom in (atom for atom in binders(body) if variable in atom.free or not inner.is_defined(atom)):
        try:
            found = (finite.closed_form if is_finite(atom.domain) else closed_form)(atom, inner)
        except Refused as refusal:
            if isinstance(refusal, Unsettled) and variable not in refusal.condition.free:
                raise
        else:
            inside = equality.under(binder, variable, putting(found)(body, inner))
            return chain(inside, _from_inside(tactic, last(inside), scope))
    return tactic(binder, scope)
