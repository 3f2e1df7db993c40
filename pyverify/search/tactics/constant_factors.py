"""Take the constant factors out of a finite sum whose body is constant, or holds another binder."""

from pyverify.kernel.theorem import Theorem
from pyverify.language.terms import Term
from pyverify.search.ranges import expand, unmatched
from pyverify.search.scope import Scope, attempt, first_found
from pyverify.search.tactic import Rearrangement


def take_out(left: Term, right: Term, scope: Scope) -> Theorem | None:
    atoms = (atom for atom in unmatched(left, right) if atom.variable not in atom.body.free or atom.body.height)
    return first_found(attempt(expand, atom, scope, termwise=False) for atom in atoms)


TAKES = [Rearrangement(take_out)]
