"""Induction on one whole number, with the first few values proved one by one."""

from collections.abc import Callable
from functools import partial, reduce

from pyverify.kernel import logic
from pyverify.kernel.theorem import Theorem
from pyverify.language.terms import Term, Variable
from pyverify.search.cases import hypotheses, need
from pyverify.search.scope import Prover, Scope

Earlier = Callable[[int], Theorem]  # the formula with so much taken from n


def earlier_case(hypothesis: Term, scope: Scope, *values: Term) -> Theorem:
    """An induction's hypothesis at these values. Raises `Unsettled` where they may be out of its reach."""
    found = logic.detach(reduce(logic.specialise, values, logic.assume(hypothesis)))
    conditions = [condition for condition in found.given if condition.is_plain]
    for condition in conditions:
        need(condition, scope)
    return logic.cut(found, *map(scope.decide, conditions))


def by_induction(
    formula: Term, n: Variable, measure: Term, bases: int, step: Callable[[Earlier, Scope], Theorem], scope: Scope
) -> Theorem:
    """The measure is never negative. `step` proves the formula where it is at least `bases`."""
    given = hypotheses(scope)
    inner = scope.only(*given)
    hypothesis = logic.induction_hypothesis(given, formula, [n], measure)

    def stepping(case: Scope) -> Theorem:
        return step(lambda stride: earlier_case(hypothesis, case, n - stride), case)

    proved = one_by_one(formula, measure, range(bases), stepping, inner)
    return scope.check(logic.induction(given, [n], proved, inner.decide(measure >= 0)))


def one_by_one(formula: Term, number: Term, values: range, beyond: Prover, scope: Scope) -> Theorem:
    """A formula at each of the values that a number starts with, and by `beyond` after them."""
    if not values:
        return beyond(scope)
    later = partial(one_by_one, formula, number, values[1:], beyond)
    if scope.holds(number > values[0]):
        return later(scope)
    return scope.by_cases(number > values[0], later, partial(Scope.prove, formula=formula))
