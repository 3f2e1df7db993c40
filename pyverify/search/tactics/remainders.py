"""Remainders of polynomials, powers and factorials in a whole number n.

A number leaves the remainder r if (number − r)/modulus is whole. Any other statement about a remainder is checked
through one period, once the modulus is shown to divide f(n) − f(n − period).
"""

from pyverify.kernel.equality import sides, symmetric
from pyverify.kernel.theorem import Theorem
from pyverify.language import Eq, Ne, floor
from pyverify.language.matching import head
from pyverify.language.sorts import Sort
from pyverify.language.substitution import substitute
from pyverify.language.terms import ONE, Op, Term
from pyverify.search.inducting import Earlier, by_induction
from pyverify.search.order.goals import follows, variables
from pyverify.search.order.regions import Region
from pyverify.search.order.wholeness import as_whole, seems_whole, squeezed
from pyverify.search.rewriting import chain, combining, exposed
from pyverify.search.scope import Scope, attempt
from pyverify.search.tactic import Equation, Inequality

LONGEST_PERIOD = 20  # each value in it is a search of its own


def by_remainders(formula: Op, scope: Scope) -> Theorem | None:
    remainders = [part for part in exposed(formula) if head(part) == "mod" and part.parts[0].free]
    if len(remainders) != 1 or any(free.sort is not Sort.INTEGER for free in formula.free):
        return None
    if not scope.is_defined(formula):
        return None
    (remainder,) = remainders
    for one, other in formula.parts, formula.parts[::-1]:
        if formula.name == "eq" and one is remainder and (found := attempt(_leaves, remainder, other, scope)):
            return follows(formula, [found], scope, remainder, other)
    number, modulus = remainder.parts
    return None if modulus.free or formula.free != number.free else _through_a_period(formula, number, modulus, scope)


def _leaves(remainder: Term, value: Term, scope: Scope) -> Theorem:
    number, modulus = remainder.parts
    share = scope.decide((value / modulus >= 0) & (value / modulus < 1))
    multiple = as_whole((number - value) / modulus, scope)
    exact, quotient = sides(multiple)
    parts = scope.algebra(number / modulus, exact + value / modulus)
    opaque = number / modulus, exact, value / modulus, quotient
    rounded = squeezed(floor(number / modulus), quotient, [share, multiple, parts], scope, *opaque)
    opened = follows(
        Eq(remainder, number - modulus * floor(number / modulus)),
        [scope.decide(Ne(modulus, 0))],
        scope,
        number,
        modulus,
    )
    return combining(remainder, value, [(ONE, opened), (-modulus, chain(rounded, symmetric(multiple)))], scope)


def _through_a_period(formula: Op, number: Term, modulus: Term, scope: Scope) -> Theorem | None:
    n = variables(number)[0]
    low = Region.of(n, scope).low
    changes = ((p, (substitute(number, {n: n + p}) - number) / modulus) for p in range(1, LONGEST_PERIOD + 1))
    if low is None or low.sort is not Sort.INTEGER:
        return None
    if (period := next((p for p, change in changes if seems_whole(change, scope)), None)) is None:
        return None

    def step(earlier: Earlier, case: Scope) -> Theorem:
        before = substitute(number, {n: n - period})
        multiple = as_whole((number - before) / modulus, case)
        quotient, floors = sides(multiple)[1], [floor(each / modulus) for each in (number, before)]
        rounded = squeezed(floors[0], floors[1] + quotient, [multiple], case, number, before, quotient)
        return follows(formula, [earlier(period), multiple, rounded], case, number, before, quotient)

    return by_induction(formula, n, n - low, period, step, scope)


TAKES = [Equation(lambda left, right, scope: by_remainders(Op("eq", left, right), scope)), Inequality(by_remainders)]
