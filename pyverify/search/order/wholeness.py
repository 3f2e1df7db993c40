"""That a term in whole variables is a whole number, by induction.

Write f(n) as c·f(n − 1) + g(n), where c is whole and g has fewer terms. Powers of conjugate roots take f(n − 2) too.
"""

from functools import partial
from operator import mul

from pyverify.algebra.rational import RationalFunction
from pyverify.kernel import logic
from pyverify.kernel.equality import sides
from pyverify.kernel.theorem import Refused, Theorem
from pyverify.language import Eq, floor
from pyverify.language.matching import head
from pyverify.language.sorts import Sort
from pyverify.language.substitution import substitute
from pyverify.language.terms import ONE, Term, Variable
from pyverify.search.bodies import Body
from pyverify.search.forms import total
from pyverify.search.inducting import Earlier, by_induction
from pyverify.search.order.goals import follows, variables
from pyverify.search.order.regions import Region
from pyverify.search.order.samples import points, sign_at
from pyverify.search.order.stepping import lowered_once
from pyverify.search.rewriting import chain, combining, exposed
from pyverify.search.scope import Scope


def seems_whole(number: Term, scope: Scope) -> bool:
    """At the points where the number is short enough to tell."""
    return {sign_at(number - floor(number + ONE / 2), point) for point in points(scope, number)} - {None} == {0}


def squeezed(left: Term, right: Term, premises: list[Theorem], scope: Scope, *opaque: Term) -> Theorem:
    """That two whole numbers are equal, as `follows` shows it. With floors, z3 needs one direction at a time."""
    bounds = [follows(bound, premises, scope, *opaque) for bound in (left <= right, left >= right)]
    return follows(Eq(left, right), bounds, scope, left, right)


def as_whole(number: Term, scope: Scope) -> Theorem:
    """An equation between the number and a term that is whole as it is written."""
    equation = scope.algebra(number, tidy := scope.normal(number))
    if tidy.sort is Sort.INTEGER:
        return equation
    if not tidy.free or any(free.sort is not Sort.INTEGER for free in tidy.free) or not seems_whole(tidy, scope):
        raise Refused("it may not be whole")
    exponents = [part.parts[1] for part in exposed(tidy) if head(part) == "pow" and part.parts[1].free]
    n = variables([*exponents, tidy][0])[0]
    return chain(equation, _on(n, tidy, scope))


def _on(n: Variable, number: Term, scope: Scope) -> Theorem:
    """By induction from the least value of n; if it has none, from 0 in both directions."""
    if (low := Region.of(n, scope).low) is None:
        return scope.by_cases(n >= 0, partial(_on, n, number), partial(_mirrored, n, number))
    weights = _weights(number, Body(n, scope.assuming(n > low)))

    def step(earlier: Earlier, case: Scope) -> Theorem:
        befores = [earlier(stride + 1) for stride in range(len(weights))]
        lowered = lowered_once(number, n, case)
        known, floors = (total(map(mul, weights, side)) for side in zip(*map(sides, befores), strict=True))
        rest = as_whole(sides(lowered)[1] - known, case)
        equations = [(ONE, lowered), (ONE, rest), *zip(weights, befores, strict=True)]
        return _own_floor(combining(number, floors + sides(rest)[1], equations, case), case)

    return by_induction(Eq(number, floor(number)), n, n - low, len(weights), step, scope)


def _own_floor(equation: Theorem, scope: Scope) -> Theorem:
    number, whole = sides(equation)
    return follows(Eq(number, floor(number)), [equation], scope, number, whole)


def _mirrored(n: Variable, number: Term, scope: Scope) -> Theorem:
    opposite = as_whole(substitute(number, {n: -n}), scope.only(n >= 0))
    proved = scope.check(logic.instantiate(opposite, {n: -n}))
    return _own_floor(chain(scope.algebra(number, sides(proved)[0]), proved), scope)


def _weights(number: Term, body: Body) -> tuple[Term, ...]:
    """Those of a recurrence with whole coefficients, which the powers and factorials in one term obey."""
    form, n, ratios = body.of(number), body.variable, []
    if number.height and not body.forms.term(form.bottom).free:
        return (ONE,)
    varying = body.varying_atoms(form)
    for _, powers in form.monomials():
        growing = body.forms.term(
            RationalFunction.monomial({a: powers[a] for a in powers if a in varying}) / form.bottom
        )
        ratios.append(body.of(growing / body.at(growing, n - 1)))
    for weights in [ratios[0]], *([ratios[0] + other, -ratios[0] * other] for other in ratios[1:]):
        tidy = [body.of(body.forms.term(weight)) for weight in weights]
        if all(map(body.forms.is_whole, tidy)):
            return tuple(map(body.forms.term, tidy))
    raise Refused("a power does not grow by a whole factor")
