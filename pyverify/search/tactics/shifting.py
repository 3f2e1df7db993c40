"""Move the range of a sum or product onto another of the same length."""

from pyverify.kernel.theorem import Theorem
from pyverify.language.terms import Term
from pyverify.search.ranges import shifted_onto, unmatched
from pyverify.search.scope import Scope, attempt, first_found
from pyverify.search.tactic import Rearrangement


def shift(left: Term, right: Term, scope: Scope) -> Theorem | None:
    atoms = unmatched(left, right)
    return first_found(
        attempt(shifted_onto, atom, other, scope) for place, atom in enumerate(atoms) for other in atoms[:place]
    )


TAKES = [Rearrangement(shift, then="tries")]
