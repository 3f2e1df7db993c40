"""Before integrating, bring the variable of an expectation out of sums over data and out of log densities."""

from pyverify.kernel import equality, logic
from pyverify.kernel.equality import sides
from pyverify.kernel.theorem import Theorem
from pyverify.language import log, reals
from pyverify.language.matching import head
from pyverify.language.terms import Binder, Op, Term
from pyverify.search.closed_forms import closed_form
from pyverify.search.data import runs_over_data, standard
from pyverify.search.forms import factors
from pyverify.search.rewriting import chain, last, outermost
from pyverify.search.scope import Scope, attempt
from pyverify.search.tactic import ClosedForm

_FIRST, _SECOND = reals("#first #second")


def outside_the_data(binder: Binder, scope: Scope) -> Theorem | None:
    if not any(runs_over_data(part) and binder.variable in part.free for part in binder.body.walk()):
        return None
    found = standard(binder, scope)
    return found and chain(found, closed_form(last(found), scope))


def outside_logarithms(binder: Binder, scope: Scope) -> Theorem | None:
    x, body, inner = scope.enter(binder)
    if (opened := _all_opened(body, inner)) is None:
        return None
    found = equality.under(binder, x, opened)
    return chain(found, closed_form(last(found), scope))


def _opened(term: Term, scope: Scope) -> Theorem | None:
    """The logarithm of a product with an exponential in it. Each rule is shown for variables, which is quick."""
    if head(term) != "log" or all(head(part) != "exp" for side in factors(term.parts[0]) for part in side):
        return None
    match term.parts[0]:
        case Op("exp") as inside:
            rule = logic.algebra([], log(inside.rebuild(_FIRST)), _FIRST)
        case Op("mul" | "div" as name) as inside:
            apart = Op("add" if name == "mul" else "sub", log(_FIRST), log(_SECOND))
            rule = logic.algebra([_FIRST > 0, _SECOND > 0], log(inside.rebuild(_FIRST, _SECOND)), apart)
        case _:
            return None
    found = attempt(scope.check, logic.instantiate(rule, dict(zip((_FIRST, _SECOND), inside.parts, strict=False))))
    return found and chain(found, _all_opened(sides(found)[1], scope))


_all_opened = outermost(_opened, under_binders=False)

TAKES = [ClosedForm(outside_the_data, of=("expectation",)), ClosedForm(outside_logarithms, of=("expectation",))]
