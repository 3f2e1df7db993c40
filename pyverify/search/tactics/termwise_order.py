"""An inequality between sums, products, integrals or expectations over one domain, term by term."""

from pyverify.algebra.normal_form import branches
from pyverify.kernel import order, sums
from pyverify.kernel.equality import sides, symmetric
from pyverify.kernel.theorem import Theorem
from pyverify.language import Eq, Tuple, partition_of
from pyverify.language.matching import head
from pyverify.language.sorts import Sort
from pyverify.language.substitution import alike, body_at, fresh, replace
from pyverify.language.terms import ONE, ZERO, Binder, Op, Term, Variable
from pyverify.search.forms import linear_form
from pyverify.search.order.goals import Positive, difference, follows, variables
from pyverify.search.order.samples import signs
from pyverify.search.rewriting import binders, chain, exposed, putting
from pyverify.search.scope import Scope, attempt, first_found
from pyverify.search.tactic import Inequality


def by_terms(formula: Op, scope: Scope) -> Theorem | None:
    if formula.name == "ne" or not (atoms := binders(formula)) or not scope.is_defined(formula):
        return None
    goal = difference(formula, scope)
    if -1 in signs(goal.term, scope):
        return None
    if kinks := [part for part in exposed(formula) if isinstance(part, Op) and part.name == "abs" and binders(part)]:
        values = [value for _, value in branches(kinks[0])]
        both = [scope.prove(replace(formula, kinks[0], value)) for value in values]
        return scope.using(*both).decide(formula)
    if not all(atom.kind == atoms[0].kind and alike(atom.domain, atoms[0].domain) for atom in atoms):
        return None
    if atoms[0].kind == "product":
        larger, smaller = reversed(formula.parts) if formula.name == "le" else formula.parts
        if not (isinstance(larger, Binder) and isinstance(smaller, Binder)):
            return None
        return follows(formula, [scope.settle(order.termwise(larger, smaller))], scope, larger, smaller)
    equation = _as_one(goal, atoms)
    return follows(formula, [goal.by(equation, _positive(sides(equation)[1], goal))], scope, *formula.parts)


def _as_one(goal: Positive, atoms: list[Binder]) -> Theorem:
    """The goal's term as one binder, with what stands outside spread evenly over the domain."""
    scope, (first, *_) = goal.scope, atoms
    weights, rest = linear_form(goal.term, atoms)
    i = scope.fresh(first.variable, goal.term)
    terms = [(weights[atom], body_at(atom, i)) for atom in atoms if atom in weights]
    if rest is ZERO or not terms:
        linear = scope.check(sums.linear(first.kind, i, first.domain, terms))
        return chain(scope.algebra(goal.term, sides(linear)[1]), symmetric(linear))
    size = scope.prove(Eq(Binder(first.kind, i, first.domain, ONE), _size(first)))
    known = scope.using(size)
    linear = known.check(sums.linear(first.kind, i, first.domain, [*terms, (rest / _size(first), ONE)]))
    outside = chain(linear, putting(size)(sides(linear)[1], scope))
    return chain(scope.algebra(goal.term, sides(outside)[1]), symmetric(outside))


def _size(binder: Binder) -> Term:
    match binder.domain:
        case Op("range" | "interval" as name, (low, high)) if Sort.INFINITY not in (low.sort, high.sort):
            return high - low + int(name == "range")
    return ONE


def _members(binder: Binder) -> list[Term]:
    """Some indices that the domain may hold, at which a term may be positive."""
    if head(binder.domain) == "partitions":
        (size,) = binder.domain.parts
        return [partition_of(Tuple(ONE, fresh(Variable("i", Sort.INTEGER), size.free), size))]
    ends = [end for end in binder.domain.parts if head(binder.domain) == "range" and end.sort is Sort.INTEGER]
    named = [variable for variable in variables(binder) if variable.sort is Sort.INTEGER and ends]
    return [*ends, *(end + 1 for end in ends[:1]), *named]


def _positive(binder: Term, goal: Positive) -> Theorem:
    assert isinstance(binder, Binder)
    scope, zero = goal.scope, Binder(binder.kind, binder.variable, binder.domain, ZERO)
    witnesses = _members(binder) if goal.strictly and binder.kind == "sum" else [None]
    known = scope.using(vanishing := scope.prove(Eq(zero, 0)))
    rules = (order.termwise(binder, zero, strictly=goal.strictly, at=witness) for witness in witnesses)
    compared = first_found(attempt(known.settle, rule) for rule in rules)
    return follows(goal.of(binder).formula, [*filter(None, [compared]), vanishing], scope, binder, zero)


TAKES = [Inequality(by_terms)]
