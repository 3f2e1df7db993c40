"""Integrals over an interval: cut at kinks, brought to a standard form, or done by an antiderivative."""

from collections.abc import Callable
from functools import partial

from pyverify.kernel import calculus, equality, logic
from pyverify.kernel.derivatives import derivative
from pyverify.kernel.equality import sides
from pyverify.kernel.theorem import Refused, Theorem
from pyverify.language import And, Eq
from pyverify.language.sorts import Sort
from pyverify.language.terms import ZERO, Binder, Term, oo
from pyverify.search.analysis import suggestions
from pyverify.search.analysis.euler_integrals import by_antiderivative, euler_integral
from pyverify.search.analysis.pieces import Body
from pyverify.search.analysis.steps import last, put, require_divisors
from pyverify.search.rewriting import chain
from pyverify.search.scope import Scope, attempt
from pyverify.search.splitting import Unsettled, need

MOST_CHANGES = 3


def expectation(binder: Binder, scope: Scope) -> Theorem:
    unfolded = scope.check(equality.unfold(binder))
    return chain(unfolded, integral(last(unfolded), scope))


def integral(binder: Binder, scope: Scope) -> Theorem:
    low, high = calculus.ends(binder)
    if Sort.INFINITY not in (low.sort, high.sort) and not scope.holds(low < high):
        if scope.holds(Eq(low, high)):
            return scope.check(calculus.empty(binder))
        if scope.holds(low <= high) or not scope.holds(high <= low):
            need(low < high, scope)
        return _each(calculus.reverse(binder), integral, scope)
    x, integrand, inner = scope.enter(binder)
    if not inner.is_defined(integrand):
        raise Refused("the integrand may have no value")
    body = Body(x, inner)
    for point in map(body.forms.term, body.kinks(integrand)):
        if not inner.holds(x < point) and not inner.holds(x > point):
            need(And(*calculus.ordered(low, point), *calculus.ordered(point, high)), scope)
            return _each(scope.check(calculus.split(binder, point)), integral, scope)
    settled = equality.under(binder, x, inner.algebra(integrand, body.resolved(integrand)))
    if body.of(integrand).is_zero:
        return by_antiderivative(binder, ZERO, body, scope)
    return chain(settled, _first_of([_smooth, _by_sympy], last(settled), scope))


def _each(equation: Theorem, evaluate: Callable[[Binder, Scope], Theorem], scope: Scope) -> Theorem:
    """Go on by evaluating each integral on the right side."""
    parts = [part for part in sides(equation)[1].parts if isinstance(part, Binder)]
    return put(equation, [evaluate(part, scope) for part in parts], scope)


def _first_of(tactics: list[Callable[[Binder, Scope], Theorem]], binder: Binder, scope: Scope) -> Theorem:
    """The first success. Failing that, a case split that one of the tactics asked for."""
    refusal = Refused("no method fits the integral")
    for tactic in tactics:
        try:
            return tactic(binder, scope)
        except Refused as failure:
            refusal = refusal if isinstance(refusal, Unsettled) else failure
    raise refusal


def _smooth(binder: Binder, scope: Scope, changes: int = MOST_CHANGES) -> Theorem:
    return _first_of([euler_integral, _by_inspection, partial(_by_change, changes=changes)], binder, scope)


def _by_inspection(binder: Binder, scope: Scope) -> Theorem:
    x, integrand, inner = scope.enter(binder)
    body = Body(x, inner)
    for function in suggestions.antiderivatives(integrand, body):
        require_divisors([function], x, inner)
        return by_antiderivative(binder, function, body, scope)
    raise Refused("no antiderivative is seen")


def _by_change(binder: Binder, scope: Scope, changes: int) -> Theorem:
    if not changes:
        raise Refused("too many changes of variable")
    x, integrand, inner = scope.enter(binder)
    body, ends = Body(x, inner), calculus.ends(binder)

    def changed(binder: Binder, scope: Scope, new: suggestions.Ends, old: Term) -> Theorem:
        rule = scope.check(calculus.change_variable(scope.given, binder, x, new, old))
        return logic.noting(chain(rule, _smooth(last(rule), scope, changes - 1)), f"{x} becomes", old)

    def halved(binder: Binder, scope: Scope) -> Theorem:
        halves = scope.check(calculus.split(binder, suggestions.centre(integrand, body)))
        return _each(halves, partial(_smooth, changes=changes), scope)

    ways = dict.fromkeys(suggestions.substitutions(integrand, ends, body))
    tactics = [partial(changed, new=new, old=old) for new, old in ways]
    return _first_of([*tactics, *([halved] if ends == (-oo, oo) else [])], binder, scope)


def _by_sympy(binder: Binder, scope: Scope) -> Theorem:
    x, integrand, inner = scope.enter(binder)
    body = Body(x, inner)
    derivative(integrand, x)  # refuses what is not elementary
    if (function := attempt(suggestions.from_sympy, integrand, body)) is None:
        raise Refused("sympy suggests no antiderivative")
    require_divisors([function], x, inner)
    return by_antiderivative(binder, function, body, scope)
