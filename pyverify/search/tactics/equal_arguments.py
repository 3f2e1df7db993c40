"""Two values of one definition, sequence or function variable are equal if their arguments are."""

from pyverify.kernel.theorem import Theorem
from pyverify.language.matching import head
from pyverify.language.terms import Call, Term
from pyverify.search.scope import Scope
from pyverify.search.tactic import Rearrangement
from pyverify.search.termwise import congruent


def by_arguments(left: Term, right: Term, scope: Scope) -> Theorem | None:
    is_opaque = isinstance(left, Call) or head(left) in ("at", "apply")
    # Algebra cannot touch x^(n(n + 1)/2) until it has a value, which it takes from an equal power.
    is_doubtful = head(left) == head(right) == "pow" and not scope.is_defined(left - right)
    return congruent(left, right, scope) if is_opaque or is_doubtful else None


TAKES = [Rearrangement(by_arguments)]
