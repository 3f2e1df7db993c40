"""Split off the case in which a range runs backwards, once, so that no later tactic has to."""

from functools import partial

from pyverify.kernel import sums
from pyverify.kernel.theorem import Theorem
from pyverify.language.terms import Term
from pyverify.search.ranges import is_finite_identity
from pyverify.search.rewriting import anew, binders
from pyverify.search.scope import Scope
from pyverify.search.tactic import Equation


def by_emptiness(left: Term, right: Term, scope: Scope) -> Theorem | None:
    if not is_finite_identity(left, right, scope):
        return None
    for low, high in map(sums.ends, binders(left, right)):
        if scope.is_open(low - 1 <= high):
            return scope.by_cases(high < low - 1, partial(anew, left, right))
    return None


TAKES = [Equation(by_emptiness, is_decisive=True)]
