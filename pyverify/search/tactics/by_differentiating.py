"""Identities of incomplete Gamma and Beta functions, and of integrals with a variable end, from their derivatives."""

from collections.abc import Iterator
from fractions import Fraction

from pyverify.algebra.normal_form import NormalForm
from pyverify.kernel import calculus, logic
from pyverify.kernel.equality import sides, symmetric
from pyverify.kernel.theorem import Refused, Theorem
from pyverify.language import Eq, Integral, beta, betainc, exp, reals
from pyverify.language.matching import head
from pyverify.language.records import function_of
from pyverify.language.sorts import Sort
from pyverify.language.substitution import substitute
from pyverify.language.terms import ONE, ZERO, Binder, Op, Term, Variable, oo
from pyverify.search.analysis.steps import by_antiderivative, put
from pyverify.search.bodies import Body
from pyverify.search.closed_forms import closed_form
from pyverify.search.direct import directly
from pyverify.search.forms import linear_root
from pyverify.search.hints import solve_for
from pyverify.search.rewriting import after, binders, chain, combining, exposed
from pyverify.search.scope import Scope, attempt, first_found
from pyverify.search.tactic import Equation, Rewrite

_INCOMPLETE = ("uppergamma", "betainc")
_P, _Q, _X = reals("#p #q #x")


def special_value(part: Term, scope: Scope) -> Theorem | None:
    """Where the integral that the function stands for has a closed form."""
    t, forms = scope.fresh(Variable("t"), part), NormalForm(scope.holds)
    if head(part) == "uppergamma":
        a, x = part.parts
        powers, ends, function = [a], [x], -part.rebuild(a, t)
        integral = Integral(t ** (a - 1) * exp(-t), (t, x, oo))
    else:
        p, q, low, high = part.parts
        powers, ends, function = [p, q], [low, high], part.rebuild(p, q, low, t)
        integral = Integral(t ** (p - 1) * (1 - t) ** (q - 1), (t, low, high))
    assert isinstance(integral, Binder)
    if any(forms.is_whole(2 * forms.of(a)) for a in powers) or all(forms.of(end).constant in (0, 1) for end in ends):
        value = closed_form(integral, scope)
        if not any(head(each) in _INCOMPLETE for each in sides(value)[1].walk()):
            return chain(symmetric(_evaluated(integral, function, part, scope)), value)
    return None


def reflected(part: Term, scope: Scope) -> Theorem | None:
    """Between numbers, bring the Beta function to one from 0 to at most a half, by x ↦ 1 − x.

    At a half itself its first arguments are put in order. If they are equal, that gives its value.
    """
    (p, q, low, high), ring = part.parts, scope.search.ring
    start, end, half = ring.of(low).constant, ring.of(high).constant, Fraction(1, 2)
    mirrored = betainc(_Q, _P, 0, 1 - _X)
    if start and end == 1:
        x, law = low, Eq(betainc(_P, _Q, _X, 1), mirrored)
    elif start == 0 and end and (end, str(p)) >= (half, str(q)) and end < 1:
        x, law = high, Eq(betainc(_P, _Q, 0, _X), beta(_P, _Q) - mirrored)
    else:
        return None
    found = scope.check(logic.instantiate(scope.only(_P > 0, _Q > 0, _X > 0, _X < 1).prove(law), {_P: p, _Q: q, _X: x}))
    found = chain(scope.algebra(part, sides(found)[0]), found)
    if start or end != half or p is not q:
        return found
    return solve_for(chain(found, scope.algebra(sides(found)[1], beta(p, p) - part)), part, scope)


def by_differentiating(left: Term, right: Term, scope: Scope) -> Theorem | None:
    parts = exposed(left, right)
    constants = (attempt(_from_anchor, left, right, x, anchor, scope) for part in parts for x, anchor in _anchors(part))
    integrals = (attempt(_as_claimed, part, left, right, scope) for part in binders(left, right))
    return first_found(constants) or first_found(integrals)


def _anchors(part: Term) -> Iterator[tuple[Variable, Term]]:
    """A variable, and a value of it at which the function is zero, or about which it is symmetric."""
    match part:
        case Op("uppergamma", (a, argument)):
            varying = sorted((x for x in argument.free - a.free if x.sort is Sort.REAL), key=lambda x: x.name)
            yield from ((x, oo) for x in varying)
        case Op(_, (Variable() as argument,)) if (function := function_of(part)) and function.parity:
            yield from [(argument, ZERO)] * (argument.sort is Sort.REAL)
        case Op("betainc", (_, _, low, high)):
            for x, anchor in (high, low), (low, high):
                if isinstance(x, Variable) and x.sort is Sort.REAL and x not in anchor.free:
                    yield x, anchor


def _from_anchor(left: Term, right: Term, x: Variable, anchor: Term, scope: Scope) -> Theorem:
    """The difference of the sides has the derivative zero, and vanishes at the anchor."""
    t = scope.fresh(Variable("t"), left, right)
    nothing = Binder("integral", t, Op("interval", x, anchor), ZERO)
    gap = _evaluated(nothing, substitute(right - left, {x: t}), left - right, scope)
    zero = chain(symmetric(gap), _evaluated(nothing, ZERO, ZERO, scope))
    return combining(left, right, [(ONE, zero)], scope, directly)


def _as_claimed(integral: Binder, left: Term, right: Term, scope: Scope) -> Theorem | None:
    """What the claim says that an integral is, as a function of its end, is an antiderivative."""
    ring, t = scope.search.ring, scope.fresh(integral.variable, left, right)
    for x, sign in zip(calculus.ends(integral), (-1, 1), strict=True):
        if isinstance(x, Variable) and x.sort is Sort.REAL and x not in integral.body.free - {integral.variable}:
            root = linear_root(ring.of(left - right), *ring.of(integral).atoms)
            if root is not None and not (value := ring.term(root)).height:
                renamed = Binder("integral", t, integral.domain, substitute(integral.body, {integral.variable: t}))
                return after(_evaluated(renamed, sign * substitute(value, {x: t}), value, scope), left, right, scope)
    return None


def _evaluated(integral: Binder, function: Term, value: Term, scope: Scope) -> Theorem:
    """That an integral has this value, by an antiderivative in its own variable, whichever way its ends lie."""
    low, high = calculus.ends(integral)

    def forwards(integral: Binder, case: Scope) -> Theorem:
        return by_antiderivative(integral, function, Body(integral.variable, case.enter(integral)[2]), case)

    def backwards(case: Scope) -> Theorem:
        turned = calculus.reverse(integral)
        (opposite,) = sides(turned)[1].parts
        assert isinstance(opposite, Binder)
        return _reaching(put(turned, [forwards(opposite, case)], case), value, case)

    def empty(case: Scope) -> Theorem:
        return chain(case.check(calculus.empty(integral)), case.equal(0, value))

    def in_order(case: Scope) -> Theorem:
        return _reaching(forwards(integral, case), value, case)

    if Sort.INFINITY in (low.sort, high.sort):
        return in_order(scope)
    return scope.by_cases(low < high, in_order, lambda case: case.by_cases(high < low, backwards, empty))


def _reaching(theorem: Theorem, value: Term, scope: Scope) -> Theorem:
    """Go on to a value, which differs from the right side by something simpler that is zero."""
    forms, found = NormalForm(scope.holds), sides(theorem)[1]
    if forms.vanishes(found - value):
        return chain(theorem, scope.algebra(found, value))
    rest = forms.term(forms.of(found - value))
    if len([part for part in rest.walk() if head(part) in _INCOMPLETE and part.parts[-1].free]) > 1:
        raise Refused("what is left is no simpler")
    return chain(theorem, combining(found, value, [(ONE, scope.equal(rest, 0))], scope, directly))


TAKES = [Rewrite(special_value, of=_INCOMPLETE), Rewrite(reflected, of=("betainc",)), Equation(by_differentiating)]
