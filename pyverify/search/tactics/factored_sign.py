"""An inequality, from the sign of the factored difference of its sides."""

from pyverify.kernel import equality
from pyverify.kernel.equality import sides
from pyverify.kernel.theorem import Theorem
from pyverify.language.terms import ZERO, Op
from pyverify.search.scope import Scope
from pyverify.search.tactic import Inequality


def by_sign(formula: Op, scope: Scope) -> Theorem:
    left, right = formula.parts
    difference = scope.algebra(left - right, scope.normal(left - right))
    sign = scope.decide(formula.rebuild(sides(difference)[1], ZERO))
    moved = equality.transport(equality.congruence(Op(formula.name, left - right, ZERO), [difference, None]), sign)
    return scope.using(moved).decide(formula)


TAKES = [Inequality(by_sign)]
