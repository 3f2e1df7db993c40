"""Equations that a decision procedure settles as they stand."""

from pyverify.kernel import equality
from pyverify.kernel.theorem import Refused, Theorem
from pyverify.language.matching import head
from pyverify.language.substitution import abstract, alike
from pyverify.language.terms import Binder, Op, Term, has_call
from pyverify.search.rewriting import binders, exposed
from pyverify.search.scope import Scope, attempt
from pyverify.search.simplify import fixed_values

MOST_PRODUCTS = 4  # in an equation that is given to z3, which is slow on nonlinear arithmetic

# The normal form relates the values of these, and z3 does not.
_BEYOND_Z3 = frozenset({"gamma", "beta", "factorial", "rf", "ff", "binomial", "exp", "log", "pow"})


def directly(left: Term, right: Term, scope: Scope) -> Theorem:
    if alike(left, right):
        return equality.reflexive(left)
    if found := attempt(scope.algebra, left, right):
        return found
    if suits_z3(left, right):
        return scope.decide(Op("eq", left, right))
    raise Refused("not by algebra")


def is_bare(left: Term, right: Term, scope: Scope) -> bool:
    """Whether algebra may as well come first: there is no binder, definition or hint, and no value to put in."""
    return not (left.height or right.height or scope.hints or fixed_values(scope.given) or has_call(left, right))


def suits_z3(*terms: Term) -> bool:
    """z3 is good at cases and at equal arguments. On a large rational identity it can stall, whatever its limit."""
    parts = exposed(*terms)
    products = [part for part in parts if head(part) in ("mul", "div") and part.parts[1].free]
    return _BEYOND_Z3.isdisjoint(map(head, parts)) and len(products) <= MOST_PRODUCTS


def has_lone_binder(left: Term, right: Term, scope: Scope) -> bool:
    """Whether the difference of the sides varies with a binder that has no likeness in the goal."""
    skeletons = [abstract(binder)[0] for binder in binders(left, right)]
    ring = scope.search.ring
    atoms = (ring.atoms[atom].term for atom in (ring.of(left - right).atoms if skeletons else ()))
    return any(isinstance(atom, Binder) and skeletons.count(abstract(atom)[0]) == 1 for atom in atoms)
