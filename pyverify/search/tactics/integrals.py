"""An integral over an interval: put its ends in order and cut it at its kinks.

Each piece goes to the tactics that take a "smooth integral": as it is, after changes of variable, and then at the
first value of a whole parameter in which it has a recurrence. Last come integration by parts, what sympy proposes, and
the incomplete Gamma and Beta functions.
"""

from functools import partial

from pyverify.kernel import calculus, equality, logic
from pyverify.kernel.derivatives import derivative
from pyverify.kernel.equality import sides
from pyverify.kernel.theorem import Refused, Theorem
from pyverify.language import And, Eq
from pyverify.language.matching import head
from pyverify.language.sorts import Sort
from pyverify.language.substitution import replace
from pyverify.language.terms import ONE, ZERO, Binder, Term, Variable, oo
from pyverify.search.analysis import substitutions
from pyverify.search.analysis.primitives import antiderivative, is_slow
from pyverify.search.analysis.proposals import proposed
from pyverify.search.analysis.reduction import by_reduction
from pyverify.search.analysis.steps import by_antiderivative, combined, exact_integral, put, with_identities
from pyverify.search.analysis.weights import incomplete
from pyverify.search.bodies import Body, entered
from pyverify.search.cases import Unsettled, need
from pyverify.search.closed_forms import Evaluate, first_of, methods
from pyverify.search.forms import factors, fraction, total
from pyverify.search.rewriting import chain, exposed, last
from pyverify.search.scope import Scope, attempt
from pyverify.search.tactic import ClosedForm, HasValue

MOST_CHANGES = 3  # of variable, one after another: as a shift, a power and a map onto (0, 1)


def integral(binder: Binder, scope: Scope) -> Theorem:
    low, high = calculus.ends(binder)
    if Sort.INFINITY not in (low.sort, high.sort) and not scope.holds(low < high):
        is_transcendental = any(head(part) in ("log", "exp") for part in exposed(low, high))
        if is_transcendental and (in_order := attempt(scope.prove, low < high)):
            return integral(binder, scope.using(in_order))
        if scope.holds(Eq(low, high)):
            return scope.check(calculus.empty(binder))
        if not scope.holds(high < low) and (found := attempt(_in_either_order, binder, scope)):
            return found
        if scope.holds(low <= high) or not scope.holds(high <= low):
            need(low < high, scope)
        return _each(calculus.reverse(binder), integral, scope)
    x, integrand, inner = scope.enter(binder)
    if not inner.is_defined(integrand):
        raise Refused("the integrand may have no value")
    body = Body(x, inner)
    for point in (*map(body.forms.term, body.kinks(integrand)), *substitutions.cuts(integrand, (low, high), body)):
        if not inner.holds(x < point) and not inner.holds(x > point):
            need(And(*calculus.ordered(low, point), *calculus.ordered(point, high)), scope)
            return _each(scope.check(calculus.split(binder, point)), integral, scope)
    plain = body.resolved(integrand)
    for root in (part for part in exposed(plain) if substitutions.touchings(part, body)):
        plain = replace(plain, root, body.forms.term(body.of(root)))
    settled = equality.under(binder, x, inner.algebra(integrand, plain))
    if body.of(integrand).is_zero:
        return by_antiderivative(binder, ZERO, body, scope)
    if _is_incomplete_beta(plain, high, body) and (found := attempt(_incomplete, last(settled), scope)):
        return chain(settled, found)
    return chain(settled, first_of([_smooth, partial(by_reduction, base=_smooth), _last_resorts], last(settled), scope))


def _in_either_order(binder: Binder, scope: Scope) -> Theorem | None:
    x, integrand, body = entered(binder, scope)
    if not body.scope.is_defined(integrand):
        return None
    rule = calculus.between_ends(binder, x, function := antiderivative(integrand, body))
    return logic.noting(with_identities(rule, scope), "antiderivative", function)


def _is_incomplete_beta(integrand: Term, high: Term, body: Body) -> bool:
    """Whether it has general powers of x and of 1 − x, and stops at a variable. No change of variable helps there."""
    powers = [part.parts for part in exposed(integrand) if head(part) == "pow"]
    bases = {base for base, power in powers if any(each.sort is Sort.REAL for each in power.free)}
    return isinstance(high, Variable) and high not in integrand.free and {body.variable, 1 - body.variable} <= bases


def _last_resorts(binder: Binder, scope: Scope) -> Theorem | None:
    """They may ask for a split on whole numbers only: another would displace that at an edge of the hypotheses."""
    try:
        return first_of([_by_parts, _by_proposal, _incomplete], binder, scope)
    except Unsettled as unsettled:
        if all(variable.sort is Sort.INTEGER for variable in unsettled.condition.free):
            raise
    return None


def _by_parts(binder: Binder, scope: Scope) -> Theorem:
    """Differentiate a logarithm or an inverse function, for an integral that need not be elementary."""
    x, integrand, inner = scope.enter(binder)
    body, (top, bottom) = Body(x, inner), factors(integrand)
    slow = [part for part in top if x in part.free and is_slow(part)]
    if len(slow) != 1:
        raise Refused("there is nothing to differentiate")
    rest = antiderivative(fraction([part for part in top if part not in slow], bottom), body)
    remaining = Binder("integral", x, binder.domain, rest * derivative(slow[0], x))
    parts = [(ONE, exact_integral(rest * slow[0], binder.domain, body, scope)), (-ONE, _smooth(remaining, scope))]
    return combined(binder, x, parts, scope)


def _by_proposal(binder: Binder, scope: Scope) -> Theorem | None:
    x, integrand, inner = scope.enter(binder)
    if oo in calculus.ends(binder) and "exp" in map(head, integrand.walk()):
        return None  # Euler's integrals have been tried, and sympy is slow on these
    body, (top, bottom) = Body(x, inner), factors(integrand)
    rest = [part for part in top if not (x in part.free and is_slow(part))]
    if len(top) - len(rest) == 1 and body.is_rational(body.of(fraction(rest, bottom))):
        return None  # so has integration by parts, and sympy would go on for seconds where that fails
    function = proposed(integrand, body)
    return by_antiderivative(binder, function, body, scope) if function else None


def _incomplete(binder: Binder, scope: Scope) -> Theorem:
    x, integrand, inner = scope.enter(binder)
    body, (low, _) = Body(x, inner), calculus.ends(binder)
    return by_antiderivative(binder, total(incomplete(each, low, body) for each in body.pieces(integrand)), body, scope)


def _each(equation: Theorem, evaluate: Evaluate, scope: Scope) -> Theorem:
    """Go on by evaluating each integral on the right side."""
    parts = [part for part in sides(equation)[1].parts if isinstance(part, Binder)]
    return put(equation, [evaluate(part, scope) for part in parts], scope)


def _smooth(binder: Binder, scope: Scope, changes: int = MOST_CHANGES) -> Theorem:
    return first_of([*methods("smooth integral", scope), partial(_by_change, changes=changes)], binder, scope)


def _by_change(binder: Binder, scope: Scope, changes: int) -> Theorem:
    if not changes:
        raise Refused("too many changes of variable")
    x, integrand, inner = scope.enter(binder)
    body, ends = Body(x, inner), calculus.ends(binder)

    def changed(binder: Binder, scope: Scope, new: substitutions.Ends, old: Term) -> Theorem:
        rule = scope.check(calculus.change_variable(scope.given, binder, x, new, old))
        return logic.noting(chain(rule, _smooth(last(rule), scope, changes - 1)), f"{x} becomes", old)

    def halved(binder: Binder, scope: Scope) -> Theorem:
        halves = scope.check(calculus.split(binder, substitutions.centre(integrand, body)))
        return _each(halves, partial(_smooth, changes=changes), scope)

    ways = dict.fromkeys(substitutions.suggested(integrand, ends, body))
    tactics = [partial(changed, new=new, old=old) for new, old in ways]
    return first_of([*tactics, *([halved] if ends == (-oo, oo) else [])], binder, scope)


def proper(binder: Binder, scope: Scope) -> Theorem:
    return scope.check(calculus.proper(binder))


TAKES = [ClosedForm(integral, of=("integral",)), HasValue(proper, of=("integral",))]
