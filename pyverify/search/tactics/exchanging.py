"""Turn a double sum or product round, to face one that is taken in the other order."""

from itertools import combinations

from pyverify.kernel import sums
from pyverify.kernel.theorem import Theorem
from pyverify.language.substitution import alike
from pyverify.language.terms import Binder, Term
from pyverify.search.ranges import unmatched
from pyverify.search.scope import Scope, attempt
from pyverify.search.tactic import Rearrangement


def exchange(left: Term, right: Term, scope: Scope) -> Theorem | None:
    atoms = unmatched(left, right)
    doubles = [(atom, atom.body) for atom in atoms if isinstance(atom.body, Binder) and atom.body.kind == atom.kind]
    for (outer, inner), (other, other_inner) in combinations(doubles, 2):
        is_reversed = alike(outer.domain, other_inner.domain) and alike(inner.domain, other.domain)
        if is_reversed and (swapped := attempt(sums.swap, outer)):
            return attempt(scope.check, swapped)
    return None


TAKES = [Rearrangement(exchange)]
