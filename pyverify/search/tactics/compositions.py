"""Sums over compositions, of a function of the number of parts or of a product of their weights."""

from pyverify.kernel.equality import symmetric
from pyverify.kernel.theorem import Refused, Theorem
from pyverify.language import Compositions, length
from pyverify.language.matching import head
from pyverify.language.terms import ONE, Binder, Lambda, Term, Variable
from pyverify.search.families import NUMBER, SIZE, cite, summing, weights
from pyverify.search.scope import Scope
from pyverify.search.tactic import Equation
from pyverify.theories.families import empty_composition


def over_compositions(binder: Binder, n: Term, scope: Scope) -> Theorem:
    from pyverify.lemmas.compositions import by_part_count

    outer, weight = weights(binder, length, Term.__getitem__, scope)
    if weight is not ONE:
        raise Refused("the parts have weights")
    return cite(by_part_count, binder, scope, g=Lambda(NUMBER, outer), n=n)


def by_renewal(left: Term, right: Term, scope: Scope) -> Theorem | None:
    """One side sums a product of weights, and the other solves the recursion that the first part gives."""
    for binder, value in ((left, right), (right, left)):
        if isinstance(binder, Binder) and binder.kind == "sum" and head(binder.domain) == head(Compositions(0)):
            (n,), (outer, weight) = binder.domain.parts, weights(binder, length, Term.__getitem__, scope)
            if outer is ONE and isinstance(n, Variable):
                from pyverify.lemmas.compositions import renewal

                found = cite(renewal, binder, scope, f=Lambda(SIZE, weight), r=Lambda(n, value), n=n)
                return found if binder is left else symmetric(found)
    return None


TAKES = [summing(empty_composition, over_compositions), Equation(by_renewal)]
