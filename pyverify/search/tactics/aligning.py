"""Remove an empty range, or split a range where its body changes form or where another range ends."""

from pyverify.conditions.domains import is_finite
from pyverify.kernel import sums
from pyverify.kernel.theorem import Theorem
from pyverify.language import Eq
from pyverify.language.terms import Term, oo
from pyverify.search.ranges import cut_condition, cuts, on_range, unmatched
from pyverify.search.scope import Scope, attempt
from pyverify.search.tactic import Rearrangement


def align(left: Term, right: Term, scope: Scope) -> Theorem | None:
    for atom in unmatched(left, right):
        if on_range(atom) and is_finite(atom.domain):
            low, high = sums.ends(atom)
            if scope.holds(high <= low) and (
                found := attempt(scope.check, sums.empty(atom)) or attempt(scope.check, sums.single(atom))
            ):
                return found
    for atom, point in cuts(left, right, scope):
        if (inside := cut_condition(atom, point, scope)) is not None and scope.holds(inside):
            low, high = sums.ends(atom, series=True)
            if not scope.holds(Eq(point, low - 1)) and (high is oo or not scope.holds(Eq(point, high))):
                return scope.check(sums.split(atom, point))
    return None


TAKES = [Rearrangement(align)]
