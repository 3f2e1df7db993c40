"""Use an equation that a hypothesis states for all values of a function, such as a recursion.

The goal's lowest value of the function is written in higher ones, again and again, or else its highest in lower ones,
until algebra can finish. A formula for a single value is proved by induction.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial

from pyverify.kernel import logic
from pyverify.kernel.equality import sides
from pyverify.kernel.theorem import Refused, Theorem
from pyverify.language import Eq
from pyverify.language.recurrences import Recurrence, calls, recurrences
from pyverify.language.sorts import Sort
from pyverify.language.terms import Op, Term
from pyverify.search.hints import solve_for
from pyverify.search.inducting import Earlier, by_induction
from pyverify.search.rewriting import after, chain, outermost, putting
from pyverify.search.scope import Scope, attempt, first_found
from pyverify.search.simplify import simplify
from pyverify.search.tactic import Equation

MOST_REWRITES = 12  # enough to go four rows down a triangle
STARTS = (2, 1, 0)  # of an induction


def by_hypothesis(left: Term, right: Term, scope: Scope) -> Theorem | None:
    if not (present := calls(left - right)):
        return None
    functions = {call.parts[0] for call in present}
    known = [each for each in recurrences(scope.given) if each.function in functions]
    if not known:
        return None
    unrolled = (attempt(_Unrolling(known, sign).join, left, right, scope, steps=MOST_REWRITES) for sign in (-1, 1))
    return first_found(unrolled) or first_found(_inductions(left, right, known, scope))


@dataclass
class _Unrolling:
    known: Sequence[Recurrence]
    sign: int  # 1 to remove the highest value, and -1 the lowest

    def join(self, left: Term, right: Term, scope: Scope, *, steps: int) -> Theorem:
        if found := attempt(scope.algebra, left, right):
            return found
        if not steps or not (equation := self.first(left - right, scope)):
            raise Refused("the recursion does not join the sides")
        return after(equation, left, right, scope, partial(self.join, steps=steps - 1))

    def first(self, term: Term, scope: Scope) -> Theorem | None:
        def height(call: Op) -> list[Fraction]:
            return [-self.sign * scope.search.ring.of(argument).offset for argument in call.parts[1:]]

        ordered = sorted(calls(term), key=height)
        return first_found(attempt(self.solved, each, call, scope) for call in ordered for each in self.known)

    def solved(self, recurrence: Recurrence, call: Op, scope: Scope) -> Theorem:
        """The instance of the hypothesis in which this is the highest or the lowest value, solved for it."""
        if call.parts[0] is not recurrence.function:
            raise Refused("it is about another function")
        pattern = recurrence.calls[-1 if self.sign > 0 else 0]
        theorem = logic.assume(recurrence.hypothesis)
        for value in recurrence.values(pattern, call.parts[1:]).values():
            theorem = logic.specialise(theorem, scope.tidy(value))
        solved = _for(call, scope.check(theorem), scope)
        solved = chain(solved, outermost(_tidied)(sides(solved)[1], scope))
        return chain(solved, simplify(sides(solved)[1], scope))  # which puts in the values that are given


def _tidied(term: Term, scope: Scope) -> Theorem | None:
    if not isinstance(term, Op) or term.name != "apply":
        return None
    return scope.algebra(term, term.rebuild(term.parts[0], *map(scope.tidy, term.parts[1:])))


def _for(call: Term, equation: Theorem, scope: Scope) -> Theorem:
    """The equation solved for a value of a function, however it spells the arguments."""
    for twin in calls(equation.formula):
        if scope.search.ring.of(twin - call).is_zero:
            return chain(scope.algebra(call, twin), solve_for(equation, twin, scope))
    raise Refused("the equation does not hold that value")


def _inductions(left: Term, right: Term, known: Sequence[Recurrence], scope: Scope) -> Iterator[Theorem | None]:
    moving = [call for call in calls(left - right) if call.free - {call.parts[0]}]
    order = max(each.order for each in known)
    if len(moving) != 1 or not order:
        return

    def step(earlier: Earlier, case: Scope) -> Theorem:
        if not (opened := _Unrolling(known, 1).first(moving[0], case)):
            raise Refused("the recursion does not reach this value")
        for call in calls(sides(opened)[1]):
            instances = filter(None, (attempt(earlier, by + 1) for by in range(order)))
            assumed = (attempt(_for, call, instance, case) for instance in instances)
            if found := first_found(assumed):
                opened = chain(opened, putting(found)(sides(opened)[1], case))
        return chain(case.decide(Eq(left, left)), after(opened, left, right, case.light))

    for n in sorted(moving[0].free, key=str):
        if n.sort is Sort.INTEGER and (starts := [start for start in STARTS if scope.holds(n >= start)]):
            yield attempt(by_induction, Eq(left, right), n, n - starts[0], order, step, scope)


TAKES = [Equation(by_hypothesis)]
