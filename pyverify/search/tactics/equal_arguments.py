"""Two values of one definition, sequence or function variable are equal if their arguments are."""

from pyverify.kernel.theorem import Theorem
from pyverify.language.matching import head
from pyverify.language.terms import Call, Term
from pyverify.search.scope import Scope
from pyverify.search.tactic import Rearrangement
from pyverify.search.termwise import congruent


def by_arguments(left: Term, right: Term, scope: Scope) -> Theorem | None:
    return congruent(left, right, scope) if isinstance(left, Call) or head(left) in ("at", "apply") else None


TAKES = [Rearrangement(by_arguments)]
