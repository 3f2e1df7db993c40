"""Unfold an expectation that faces an integral, or a cut-down domain that faces the whole one."""

from pyverify.kernel import equality
from pyverify.kernel.theorem import Theorem
from pyverify.language.substitution import alike
from pyverify.language.terms import Binder, Term
from pyverify.search.ranges import unmatched
from pyverify.search.scope import Scope, attempt
from pyverify.search.tactic import Rearrangement


def spell_out(left: Term, right: Term, scope: Scope) -> Theorem | None:
    atoms = unmatched(left, right)
    for atom in atoms:
        faces_integral = atom.kind == "expect" and any(other.kind == "integral" for other in atoms)
        is_cut = (
            atom.kind == "sum"
            and isinstance(atom.domain, Binder)
            and any(alike(atom.domain.domain, other.domain) for other in atoms)
        )
        if (faces_integral or is_cut) and (found := attempt(scope.check, equality.unfold(atom))):
            return found
    return None


TAKES = [Rearrangement(spell_out)]
