"""Floors and ceilings of real numbers, by the two bounds that define them."""

from pyverify.kernel.equality import sides, symmetric
from pyverify.kernel.theorem import Theorem
from pyverify.language import floor
from pyverify.language.matching import head
from pyverify.language.sorts import Sort
from pyverify.language.substitution import substitute
from pyverify.language.terms import Number, Op, Term
from pyverify.search.forms import linear_form
from pyverify.search.order.goals import follows
from pyverify.search.order.samples import conditions, sign_at, value_at
from pyverify.search.order.wholeness import as_whole, squeezed
from pyverify.search.rewriting import chain, combining, exposed, in_turn, transported
from pyverify.search.scope import Scope, attempt, first_found
from pyverify.search.tactic import Equation, Inequality

_ROUNDINGS = ("floor", "ceiling")


def by_rounding(formula: Op, scope: Scope) -> Theorem | None:
    rounded = [part for part in exposed(formula) if head(part) in _ROUNDINGS]
    if not rounded or formula.height or not scope.is_defined(formula):
        return None
    if constants := [part for part in rounded if not part.free]:
        known = in_turn(formula, [_worked_out(part, scope) for part in constants], scope)
        return transported(formula, known, scope)
    if found := attempt(_by_fractional_parts, formula, rounded, scope):
        return found
    return first_found(attempt(_solved_for, part, formula, scope) for part in rounded if formula.name == "eq")


def _bounds(rounded: Term, value: Term) -> tuple[Term, Term]:
    (inside,) = rounded.parts
    return (value <= inside, inside < value + 1) if head(rounded) == "floor" else (value - 1 < inside, inside <= value)


def _rounds_to(rounded: Term, value: Term, scope: Scope) -> Theorem:
    (inside,), whole = rounded.parts, as_whole(value, scope)
    exact = attempt(scope.algebra, inside, value)
    facts = [exact] if exact else list(map(scope.prove, _bounds(rounded, value)))
    return chain(squeezed(rounded, sides(whole)[1], [whole, *facts], scope, inside, *sides(whole)), symmetric(whole))


def _worked_out(rounded: Term, scope: Scope) -> Theorem:
    nearest = Number(round(value_at(rounded.parts[0], {}) or 0))
    way = -1 if head(rounded) == "floor" else 1
    is_beyond = sign_at(rounded.parts[0] - nearest, {}) == way
    return _rounds_to(rounded, scope.tidy(nearest + way) if is_beyond else nearest, scope)


def _by_fractional_parts(formula: Op, rounded: list[Term], scope: Scope) -> Theorem | None:
    """Take the whole parts of the variables out of each linear term. z3 is then left with finitely many cases."""
    ring, floors = scope.search.ring, {x: floor(x) for x in formula.free if x.sort is Sort.REAL}
    facts = [follows(bound, [], scope) for part in floors.values() for bound in _bounds(part, part)]
    unknowns = [*rounded, *floors.values()]
    for part in (part for part in rounded if part not in floors.values()):
        form = ring.of(inside := part.parts[0])
        if (whole := substitute(ring.term(form - form.offset), floors)).sort is not Sort.INTEGER:
            return None
        unknowns.append(rest := part.rebuild(inside - whole))
        facts.append(squeezed(part, whole + rest, [], scope, inside, whole))
        facts += [follows(bound, [], scope, *rest.parts) for bound in _bounds(rest, rest)]
    return follows(formula, [*map(scope.decide, conditions(scope)), *facts], scope, *unknowns)


def _solved_for(rounded: Term, equation: Op, scope: Scope) -> Theorem | None:
    left, right = equation.parts
    weights, rest = linear_form(left - right, [rounded])
    if rounded not in weights or weights[rounded].free:
        return None
    value = right if left is rounded else left if right is rounded else -rest / weights[rounded]
    return combining(left, right, [(weights[rounded], _rounds_to(rounded, value, scope))], scope)


TAKES = [Equation(lambda left, right, scope: by_rounding(Op("eq", left, right), scope)), Inequality(by_rounding)]
