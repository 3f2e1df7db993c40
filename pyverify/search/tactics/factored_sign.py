"""An inequality, from the sign of the factored difference of its sides."""

from functools import partial

from pyverify.kernel import equality
from pyverify.kernel.equality import sides
from pyverify.kernel.theorem import Theorem
from pyverify.language.terms import ZERO, Op
from pyverify.search.kinks import zeros
from pyverify.search.rewriting import exposed
from pyverify.search.scope import Scope
from pyverify.search.tactic import Inequality


def by_sign(formula: Op, scope: Scope) -> Theorem:
    left, right = formula.parts
    if not scope.is_defined(normal := scope.normal(left - right)):  # a factor that is zero has become a pole of Γ
        falling = (part for part in exposed(formula) if isinstance(part, Op) and part.name in ("ff", "binomial"))
        conditions = (each for part in falling for each in zeros(part))
        if (condition := next(filter(scope.is_open, conditions), None)) is not None:
            return scope.by_cases(condition, partial(Scope.prove, formula=formula))
    difference = scope.algebra(left - right, normal)
    sign = scope.decide(formula.rebuild(sides(difference)[1], ZERO))
    moved = equality.transport(equality.congruence(Op(formula.name, left - right, ZERO), [difference, None]), sign)
    return scope.using(moved).decide(formula)


TAKES = [Inequality(by_sign)]
