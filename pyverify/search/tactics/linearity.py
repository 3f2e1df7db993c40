"""Take a finite sum apart at each plus and minus."""

from pyverify.kernel.theorem import Theorem
from pyverify.language.terms import Term
from pyverify.search.ranges import expand, unmatched
from pyverify.search.scope import Scope, attempt, first_found
from pyverify.search.tactic import Rearrangement


def take_apart(left: Term, right: Term, scope: Scope) -> Theorem | None:
    return first_found(attempt(expand, atom, scope, termwise=True) for atom in unmatched(left, right))


TAKES = [Rearrangement(take_apart)]
