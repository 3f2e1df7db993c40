"""Take a whole number one value at a time, where the hypotheses leave it few."""

from functools import partial

from pyverify.kernel.theorem import Refused, Theorem
from pyverify.language.terms import Term
from pyverify.search.cases import slacks
from pyverify.search.ranges import is_finite_identity
from pyverify.search.rewriting import anew
from pyverify.search.scope import Prover, Scope
from pyverify.search.tactic import Equation

MOST_VALUES = 16  # beyond the first; each is a search of its own


def by_values(left: Term, right: Term, scope: Scope) -> Theorem | None:
    if not is_finite_identity(left, right, scope):
        return None
    for slack in slacks(scope):
        if slack.free <= left.free | right.free and scope.holds(slack <= MOST_VALUES):
            return _from_value(0, slack, partial(anew, left, right), scope)
    return None


def _from_value(least: int, number: Term, goal: Prover, scope: Scope) -> Theorem:
    """The goal, where the number is known to be `least` or more."""
    if least > MOST_VALUES:
        raise Refused("the hypotheses contradict each other")
    later = partial(_from_value, least + 1, number, goal)
    return later(scope) if scope.holds(number > least) else scope.by_cases(number > least, later, goal)


TAKES = [Equation(by_values, is_decisive=True)]
