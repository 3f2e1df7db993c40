"""Settle that the law of a density exists, and that the point is in its support, where z3 alone cannot."""

from pyverify.kernel import equality
from pyverify.kernel.equality import sides
from pyverify.kernel.theorem import Theorem
from pyverify.language.expectations import NO_VALUE
from pyverify.language.matching import head
from pyverify.language.substitution import body_at
from pyverify.language.terms import Binder, Number, Op, Term
from pyverify.search.analysis.existence import with_entry_bounds
from pyverify.search.rewriting import chain, result
from pyverify.search.scope import Scope, attempt
from pyverify.search.simplify import simplify
from pyverify.search.tactic import Simplification


def exists(term: Term, scope: Scope) -> Theorem | None:
    condition, value, otherwise = term.parts
    if otherwise is not NO_VALUE:
        return None
    known = with_entry_bounds(scope, term)
    taken = (known.unhinted.settle if condition.height else known.check)(equality.branch(term, taken=True))
    if head(value) != "if" or (known := _with_total(value.parts[0], known)) is scope:
        return taken
    return chain(taken, attempt(known.check, equality.branch(sides(taken)[1], taken=True)))


def _with_total(is_inside: Term, scope: Scope) -> Scope:
    """The scope, knowing that a few counts or shares add up as they must. z3 does not write out a sum."""
    match is_inside:
        case Op("in", (point, Binder("where", _, Op("tuples", (size, _))) as values)):
            is_few = isinstance(result(size, simplify(size, scope)), Number)
            if is_few and (total := attempt(scope.unhinted.prove, body_at(values, point))):
                return scope.using(total)
    return scope


TAKES = [Simplification(exists, of=("if",))]
