"""An inequality as the sign of the difference of its sides, by the methods of `search/order/`.

Its values at a few points are looked at first, so that a false guess costs little.
"""

from pyverify.kernel.theorem import Theorem
from pyverify.language import Eq
from pyverify.language.matching import head
from pyverify.language.records import functions_made_of
from pyverify.language.sorts import Sort
from pyverify.language.terms import Op, Term
from pyverify.search.order.bounds import by_both_signs, by_bounds
from pyverify.search.order.estimates import by_estimates, by_tails, estimable
from pyverify.search.order.factors import by_factors, by_logarithms
from pyverify.search.order.goals import Positive, difference, follows
from pyverify.search.order.monotone import by_monotonicity, off_poles
from pyverify.search.order.pieces import by_branches, by_edges, is_rational
from pyverify.search.order.roots import by_polynomials, has_roots_below
from pyverify.search.order.samples import sign_of, signs
from pyverify.search.order.stepping import by_steps
from pyverify.search.rewriting import after, exposed
from pyverify.search.scope import Scope, attempt, first_found
from pyverify.search.tactic import Equation, Inequality

MOST_WORK = 10_000  # on one inequality, with all that it leads to
MANY_GAMMAS = 3  # with which steps and derivatives would use up the work
_TAKEN_APART = functions_made_of("exp", "cos")


def by_difference(formula: Op, scope: Scope) -> Theorem | None:
    goal = difference(formula, scope)
    if not goal.is_likely or not scope.is_defined(formula):
        return None
    with scope.search.allowing(MOST_WORK):
        found = _positive(goal)
    return found if not found or goal.formula is formula else follows(formula, [found], scope, *formula.parts)


def _positive(goal: Positive) -> Theorem | None:
    scope = goal.scope
    if signs(goal.term, scope) == {0} and (zero := attempt(scope.prove, Eq(goal.term, 0))):
        return follows(goal.formula, [zero], scope, goal.term)
    if found := attempt(by_both_signs, goal) or by_branches(goal) or by_edges(goal):
        return found
    if found := attempt(by_bounds, goal):
        return found
    if goal.term.height:
        return by_steps(goal) or by_monotonicity(goal) or by_tails(goal)
    # The normal form clears roots from a divisor, which makes a sum of such fractions far longer.
    if has_roots_below(goal.term) and (found := attempt(by_monotonicity, goal)):
        return found
    if found := attempt(_in_normal_form, goal):
        return found
    # The normal form takes these apart, and their derivatives are simpler whole.
    heads = set(map(head, exposed(goal.term)))
    if heads.isdisjoint(_TAKEN_APART) and (found := attempt(by_polynomials, goal)):
        return found
    return None if heads.isdisjoint({*_TAKEN_APART, "exp"}) else by_monotonicity(goal)


def _in_normal_form(goal: Positive) -> Theorem | None:
    if found := by_factors(goal):
        return found
    equation = goal.scope.algebra(goal.term, normal := goal.normal(goal.term))
    methods = [by_logarithms, by_steps, by_monotonicity, off_poles]
    methods.insert(0 if len([*estimable(goal)]) >= MANY_GAMMAS else len(methods), by_estimates)
    found = first_found(attempt(method, goal.of(normal)) for method in methods)
    return found and goal.by(equation, found)


def by_sizes(formula: Op, scope: Scope) -> Theorem | None:
    """For ≠, z3 is told that |xⁿ| is |x|ⁿ, where x may be negative."""
    powers = [part.parts for part in exposed(formula) if head(part) == "pow" and formula.name == "ne"]
    powers = [(x, n) for x, n in powers if n.free and n.sort is Sort.INTEGER and not scope.holds(x >= 0)]
    sizes = [scope.equal(abs(x**n), abs(x) ** n) for x, n in powers]
    return scope.using(*sizes).decide(formula) if sizes else None


def without_absolute_value(left: Term, right: Term, scope: Scope) -> Theorem | None:
    """In an equation, remove one whose inside keeps a sign that z3 cannot see."""
    for part in exposed(left, right):
        if head(part) == "abs" and not is_rational(inside := part.parts[0]) and (sign := sign_of(inside, scope)):
            known = scope.using(Positive(sign * inside, False, scope.unhinted).prove())
            return after(known.decide(Eq(part, inside if sign > 0 else -inside)), left, right, scope)
    return None


TAKES = [Inequality(by_difference), Inequality(by_sizes), Equation(without_absolute_value)]
