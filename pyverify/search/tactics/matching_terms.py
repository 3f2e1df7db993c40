"""Show that two sums, products or integrals in the goal are equal, term by term."""

from pyverify.kernel.equality import symmetric
from pyverify.kernel.theorem import Theorem
from pyverify.language.substitution import alike, canonical
from pyverify.language.terms import ONE, ZERO, Binder, Term
from pyverify.search.forms import linear_form, total
from pyverify.search.ranges import unmatched
from pyverify.search.rewriting import binders
from pyverify.search.scope import Scope, attempt
from pyverify.search.tactic import Rearrangement
from pyverify.search.termwise import congruent, may_agree


def unify(left: Term, right: Term, scope: Scope) -> Theorem | None:
    atoms = unmatched(left, right)
    others = [atom for atom in binders(left, right) if canonical(atom) not in map(canonical, atoms)]
    for place, atom in enumerate(atoms):
        for other in (*atoms[place + 1 :], *others):
            is_whole_goal = alike(atom, left) and alike(other, right)
            if not is_whole_goal and (not may_agree(atom, other, scope) or _is_scaled(atom, other, left, right, scope)):
                continue
            if found := attempt(congruent, atom, other, scope if is_whole_goal else scope.light):
                return symmetric(found) if scope.is_defined(atom) and not scope.is_defined(other) else found
    return None


def _is_scaled(atom: Binder, other: Binder, left: Term, right: Term, scope: Scope) -> bool:
    """Whether one is a whole side and the other a multiple, as in Σ c·f = c·Σ f. Merging them takes the factor in."""
    if atom.kind == "product" or not alike(atom.domain, other.domain) or {atom, other}.isdisjoint((left, right)):
        return False
    weights, rest = attempt(linear_form, left - right, (atom, other)) or ({}, ONE)
    return len(weights) == 2 and rest is ZERO and not scope.search.ring.of(total(weights.values())).is_zero


TAKES = [Rearrangement(unify)]
