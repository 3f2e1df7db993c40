"""Split on the first open condition that decides how a piecewise or Gamma-like function is to be read."""

from functools import partial

from pyverify.kernel.theorem import Theorem
from pyverify.language.terms import Op, Term
from pyverify.search.kinks import readings, zeros
from pyverify.search.ranges import is_finite_identity
from pyverify.search.rewriting import anew, binders, exposed
from pyverify.search.scope import Scope
from pyverify.search.tactic import Equation


def by_signs(left: Term, right: Term, scope: Scope) -> Theorem | None:
    if binders(left, right) or not is_finite_identity(left, right, scope):
        return None
    parts = [_with_plain_arguments(part, scope) for part in reversed(exposed(left, right)) if isinstance(part, Op)]
    for conditions in (readings, zeros):
        for condition in (condition for part in parts for condition in conditions(part)):
            if condition.free and scope.is_open(condition):
                return scope.by_cases(condition, partial(anew, left, right))
    return None


def _with_plain_arguments(part: Op, scope: Scope) -> Op:
    """So that an argument such as 0*d + n is seen to be whole."""
    if part.name not in ("rf", "ff", "binomial"):
        return part
    return Op(part.name, *(scope.tidy(argument) for argument in part.parts))


TAKES = [Equation(by_signs)]
