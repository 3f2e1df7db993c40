"""Write the error function at opposite arguments with one of them."""

from itertools import combinations

from pyverify.kernel import equality
from pyverify.kernel.theorem import Theorem
from pyverify.language.terms import Op, Term
from pyverify.lemmas.moments import odd_erf
from pyverify.search.analysis.steps import instance
from pyverify.search.facts import is_available
from pyverify.search.rewriting import chain, exposed
from pyverify.search.scope import Scope, attempt
from pyverify.search.tactic import Rearrangement


def reflect(left: Term, right: Term, scope: Scope) -> Theorem | None:
    calls = [part for part in exposed(left, right) if isinstance(part, Op) and part.name == "erf"]
    for kept, other in combinations(calls, 2):
        (x,), (y,) = kept.parts, other.parts
        if is_available(odd_erf) and (opposite := attempt(scope.algebra, y, -x)):
            return chain(equality.congruence(other, [opposite]), instance(odd_erf, scope, x=x))
    return None


TAKES = [Rearrangement(reflect)]
