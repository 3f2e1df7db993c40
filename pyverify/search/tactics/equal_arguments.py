"""Two values of one function are equal if their arguments are. So spell those as something that is known does."""

from pyverify.kernel import axioms
from pyverify.kernel.theorem import Theorem
from pyverify.language.matching import head
from pyverify.language.records import function_of
from pyverify.language.terms import Call, Term
from pyverify.search.analysis.steps import put
from pyverify.search.facts import instance
from pyverify.search.rewriting import exposed
from pyverify.search.scope import Scope, attempt, first_found
from pyverify.search.simplify import simplify
from pyverify.search.tactic import Rearrangement, Rewrite
from pyverify.search.termwise import congruent


def by_arguments(left: Term, right: Term, scope: Scope) -> Theorem | None:
    is_opaque = isinstance(left, Call) or head(left) in ("at", "apply")
    # Algebra cannot touch x^(n(n + 1)/2) until it has a value, which it takes from an equal power.
    is_doubtful = head(left) == head(right) == "pow" and not scope.is_defined(left - right)
    return congruent(left, right, scope) if is_opaque or is_doubtful else None


def as_stated(left: Term, right: Term, scope: Scope) -> Theorem | None:
    """Spell the value of a function as a hypothesis does, such as erf(z) = 2p − 1, so that it can be put in."""
    stated = (
        side for given in scope.stated if head(given) == "eq" and len(set(given.parts)) > 1 for side in given.parts
    )
    pairs = (
        (part, side)
        for side in stated
        if function_of(side) and simplify(side, scope)
        for part in exposed(left, right)
        if head(part) == head(side) and part is not side and side.free <= part.free
    )
    return first_found(attempt(scope.algebra, *pair) for pair in pairs)


def plain_arguments(part: Term, scope: Scope) -> Theorem | None:
    """Where a variable cancels from them, as the mean and the deviation do at the end of a normal integral."""
    plain = part.rebuild(*map(scope.normal, part.parts))
    return scope.algebra(part, plain) if plain.free < part.free else None


def inverted(part: Term, scope: Scope) -> Theorem | None:
    """The error function at its inverse, as in a normal quantile."""
    for inverse in (each for each in exposed(part) if head(each) == "erfinv"):
        value, whole = instance(axioms.inverse_erf, scope, x=inverse.parts[0]), part.rebuild(inverse)
        if same := attempt(scope.light.same, part, whole) or attempt(scope.light.same, part, -whole):
            return put(same, [value], scope)
    return None


TAKES = [
    Rearrangement(by_arguments),
    Rearrangement(as_stated, then="tries"),
    Rewrite(inverted, of=("erf",)),
    Rewrite(plain_arguments, of=("erf", "uppergamma", "betainc")),
]
