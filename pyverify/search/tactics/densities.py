"""Settle that the law of a density exists, and that the point is in its support, where z3 alone cannot."""

from pyverify.kernel import equality
from pyverify.kernel.equality import sides
from pyverify.kernel.theorem import Theorem
from pyverify.language.expectations import NO_VALUE
from pyverify.language.matching import head
from pyverify.language.terms import Term
from pyverify.search.analysis.existence import with_entry_bounds
from pyverify.search.rewriting import chain
from pyverify.search.scope import Scope, attempt
from pyverify.search.tactic import Simplification


def exists(term: Term, scope: Scope) -> Theorem | None:
    condition, value, otherwise = term.parts
    if otherwise is not NO_VALUE:
        return None
    known = with_entry_bounds(scope, term)
    taken = (known.unhinted.settle if condition.height else known.check)(equality.branch(term, taken=True))
    if head(value) != "if" or known is scope:
        return taken
    return chain(taken, attempt(known.check, equality.branch(sides(taken)[1], taken=True)))


TAKES = [Simplification(exists, of=("if",))]
