"""Write an odd or even function at opposite arguments with one of them."""

from itertools import combinations

from pyverify.kernel import equality
from pyverify.kernel.theorem import Theorem
from pyverify.language.terms import Op, Term
from pyverify.lemmas.parities import PARITIES
from pyverify.search.facts import instance, is_available
from pyverify.search.rewriting import chain, exposed
from pyverify.search.scope import Scope, attempt
from pyverify.search.tactic import Rearrangement


def reflect(left: Term, right: Term, scope: Scope) -> Theorem | None:
    calls = [part for part in exposed(left, right) if isinstance(part, Op) and part.name in PARITIES]
    for kept, other in combinations(calls, 2):
        (x,), (y,), lemma = kept.parts, other.parts, PARITIES[kept.name]
        if kept.name == other.name and is_available(lemma) and (opposite := attempt(scope.algebra, y, -x)):
            return chain(equality.congruence(other, [opposite]), instance(lemma, scope, x=x))
    return None


TAKES = [Rearrangement(reflect)]
