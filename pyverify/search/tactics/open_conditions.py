"""Split on a condition inside the terms, or on whether a range is long enough to lose a term."""

from functools import partial

from pyverify.kernel.theorem import Refused, Theorem
from pyverify.language.matching import head
from pyverify.language.substitution import conjuncts
from pyverify.language.terms import Term
from pyverify.search.direct import suits_z3
from pyverify.search.ranges import cut_condition, cuts
from pyverify.search.rewriting import anew, binders, exposed
from pyverify.search.scope import Scope
from pyverify.search.tactic import Equation


def by_conditions(left: Term, right: Term, scope: Scope) -> Theorem:
    conditions = [part.parts[0] for part in exposed(left, right) if head(part) in ("if", "indicator")]
    if not binders(left, right) and suits_z3(left, right):
        raise Refused("z3 has tried every case")
    if not scope.is_light:
        insides = (cut_condition(atom, point, scope) for atom, point in cuts(left, right, scope))
        conditions += [part for condition in insides if condition is not None for part in conjuncts(condition)]
    for condition in conditions:
        if scope.is_open(condition):
            return scope.by_cases(condition, partial(anew, left, right))
    raise Refused("there is no case to split")


TAKES = [Equation(by_conditions)]
