"""Take a whole number one value at a time, where the hypotheses leave it few."""

from functools import partial

from pyverify.kernel.theorem import Theorem
from pyverify.language.terms import Op, Term
from pyverify.search.cases import slacks
from pyverify.search.inducting import one_by_one
from pyverify.search.ranges import is_finite_identity
from pyverify.search.rewriting import anew
from pyverify.search.scope import Scope
from pyverify.search.tactic import Equation

MOST_VALUES = 16  # beyond the first; each is a search of its own


def by_values(left: Term, right: Term, scope: Scope) -> Theorem | None:
    if not is_finite_identity(left, right, scope):
        return None
    for slack in slacks(scope):
        if slack.free <= left.free | right.free and scope.holds(slack <= MOST_VALUES):
            values = range(MOST_VALUES + 1)
            return one_by_one(Op("same", left, right), slack, values, partial(anew, left, right), scope)
    return None


TAKES = [Equation(by_values, is_decisive=True)]
