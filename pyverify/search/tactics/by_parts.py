"""Sum by parts, to trade a harmonic number in a finite sum for its differences."""

from functools import partial

from pyverify.kernel import sums
from pyverify.kernel.theorem import Refused, Theorem
from pyverify.language import Defined
from pyverify.language.terms import ONE, Binder, Term
from pyverify.search.analysis.steps import combined
from pyverify.search.cases import with_cases
from pyverify.search.finite import interior, telescoped
from pyverify.search.ranges import is_finite_identity
from pyverify.search.rewriting import after, anew, binders
from pyverify.search.scope import Scope
from pyverify.search.summands import Summand, has_harmonic_factor
from pyverify.search.tactic import Equation


def by_parts(left: Term, right: Term, scope: Scope) -> Theorem | None:
    atom = next(filter(has_harmonic_factor, binders(left, right)), None)
    if atom is None or not is_finite_identity(left, right, scope):
        return None

    def traded(case: Scope) -> Theorem:
        return after(_by_parts(atom, case), left, right, case)

    return with_cases(traded, partial(anew, left, right), scope)


def _by_parts(binder: Binder, scope: Scope) -> Theorem:
    index, body, _ = scope.enter(binder)
    summand = Summand(body, index, interior(index, *sums.ends(binder), scope))
    if (solution := summand.solve([body])) is None or solution.partial.is_zero:
        raise Refused("the other factors do not telescope")
    rest = Binder("sum", index, binder.domain, summand.times_core(solution.leftover))
    exact = Binder("sum", index, binder.domain, body - rest.body)
    value = telescoped(exact, index, summand.partials(solution.partial, [summand.core]), "Abel's partial sum", scope)
    return combined(binder, index, [(ONE, value), (ONE, scope.decide(Defined(rest)))], scope)


TAKES = [Equation(by_parts)]
