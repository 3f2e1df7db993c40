"""Split on whether the order of a polygamma function is zero: every other order is a multiple of Hurwitz's zeta."""

from functools import partial

from pyverify.kernel.theorem import Theorem
from pyverify.language import Eq
from pyverify.language.matching import head
from pyverify.language.terms import Term
from pyverify.search.rewriting import anew, exposed
from pyverify.search.scope import Scope
from pyverify.search.tactic import Equation


def by_order(left: Term, right: Term, scope: Scope) -> Theorem | None:
    conditions = (Eq(part.parts[0], 0) for part in exposed(left, right) if head(part) == "polygamma")
    condition = next(filter(scope.is_open, conditions), None)
    return None if condition is None else scope.by_cases(condition, partial(anew, left, right))


TAKES = [Equation(by_order, is_decisive=True)]
