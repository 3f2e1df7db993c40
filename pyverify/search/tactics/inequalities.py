"""An inequality as the sign of the difference of its sides, by the methods of `search/order/`.

Its values at a few points are looked at first, so that a false guess costs little.
"""

from pyverify.kernel.theorem import Theorem
from pyverify.language import Eq
from pyverify.language.matching import head
from pyverify.language.records import functions_made_of
from pyverify.language.terms import Op, Term
from pyverify.search.order.bounds import by_both_signs, by_bounds
from pyverify.search.order.factors import by_factors, by_logarithms
from pyverify.search.order.goals import Positive, difference, follows
from pyverify.search.order.monotone import by_monotonicity
from pyverify.search.order.pieces import by_branches, by_edges, is_rational
from pyverify.search.order.roots import by_polynomials, has_roots_below
from pyverify.search.order.samples import sign_of, signs
from pyverify.search.order.stepping import by_steps
from pyverify.search.rewriting import after, exposed
from pyverify.search.scope import Scope, attempt, first_found
from pyverify.search.tactic import Equation, Inequality

MOST_WORK = 10_000  # on one inequality, with all that it leads to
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
        return by_steps(goal) or by_monotonicity(goal)
    # The normal form clears roots from a divisor, which makes a sum of such fractions far longer.
    if has_roots_below(goal.term) and (found := attempt(by_monotonicity, goal)):
        return found
    if found := attempt(_in_normal_form, goal):
        return found
    # The normal form takes these apart, and their derivatives are simpler whole.
    is_hyperbolic = any(head(part) in _TAKEN_APART for part in exposed(goal.term))
    return by_monotonicity(goal) if is_hyperbolic else by_polynomials(goal)


def _in_normal_form(goal: Positive) -> Theorem | None:
    if found := by_factors(goal):
        return found
    equation = goal.scope.algebra(goal.term, normal := goal.normal(goal.term))
    methods = (by_logarithms, by_steps, by_monotonicity)
    found = first_found(attempt(method, goal.of(normal)) for method in methods)
    return found and goal.by(equation, found)


def without_absolute_value(left: Term, right: Term, scope: Scope) -> Theorem | None:
    """In an equation, remove one whose inside keeps a sign that z3 cannot see."""
    for part in exposed(left, right):
        if head(part) == "abs" and not is_rational(inside := part.parts[0]) and (sign := sign_of(inside, scope)):
            known = scope.using(Positive(sign * inside, False, scope.unhinted).prove())
            return after(known.decide(Eq(part, inside if sign > 0 else -inside)), left, right, scope)
    return None


TAKES = [Inequality(by_difference), Equation(without_absolute_value)]
