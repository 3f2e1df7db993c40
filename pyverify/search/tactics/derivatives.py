"""A derivative: by its formula, after rewriting the body near the point, or as a limit. Any order, by induction."""

from collections.abc import Iterator
from functools import partial

from pyverify.conditions.domains import is_finite, requirements
from pyverify.kernel import differentiation, equality, logic, sums
from pyverify.kernel.continuity import persistence
from pyverify.kernel.differentiation import point_and_order
from pyverify.kernel.equality import sides
from pyverify.kernel.theorem import Refused, Theorem
from pyverify.language import Defined, Derivative, Eq, exp, ff, integers, reals
from pyverify.language.expectations import NO_VALUE, support
from pyverify.language.matching import head
from pyverify.language.sorts import Sort
from pyverify.language.substitution import body_at, substitute
from pyverify.language.terms import ONE, ZERO, Binder, Number, Op, Term, Variable
from pyverify.search.analysis.steps import put
from pyverify.search.bodies import Body
from pyverify.search.cases import hypotheses, need, slacks
from pyverify.search.closed_forms import closed_form, first_of
from pyverify.search.data import standard
from pyverify.search.forms import factors, linear_root, parted, total
from pyverify.search.inducting import earlier_case
from pyverify.search.kinks import kinks
from pyverify.search.rewriting import after, as_binder, binders, chain, exposed, last, putting, result
from pyverify.search.scope import Scope, attempt, first_found
from pyverify.search.simplify import simplify
from pyverify.search.tactic import ClosedForm, Equation, HasValue, shape

HIGHEST_ORDER = 24  # that is taken one derivative at a time

(_N,), (_R, _S, _X) = integers("#n"), reals("#r #s #x")


def derivative(binder: Binder, scope: Scope) -> Theorem:
    """Its value; or for an order such as n + 2, a derivative of order n."""
    _, order = point_and_order(binder)
    form = scope.search.ring.of(order)
    if form.is_zero:
        found = scope.check(differentiation.of_order_zero(binder))
        return chain(found, attempt(closed_form, last(found), scope) if shape(binder.body) == "derivative" else None)
    if form == 1:
        return first_of([_by_formula, _after_rewriting, _at_a_kink], binder, scope)
    if not 1 <= form.offset <= HIGHEST_ORDER or not scope.holds(order >= 1):
        return first_of([_of_power, _without_constants, _after_rewriting], binder, scope)
    staged = scope.check(differentiation.in_stages(binder, ONE, scope.tidy(order - 1)))
    x, first, near = _near(last(staged), scope, binder)
    assert isinstance(first, Binder)
    slope = closed_form(first, near)
    slope = chain(slope, attempt(near.algebra, sides(slope)[1], near.tidy(sides(slope)[1])))
    lower = chain(staged, scope.settle(differentiation.nearby(last(staged), x, slope)))
    return chain(lower, derivative(last(lower), scope) if form.constant else attempt(derivative, last(lower), scope))


def _of_power(binder: Binder, scope: Scope) -> Theorem | None:
    """Any order, for a multiple of exp(s x) or of |x − r|^s, as most generating functions are."""
    if binder.body.height or "apply" in map(head, binder.body.walk()):
        return None
    (point, order), (x, term, near) = point_and_order(binder), _near(binder, scope, binder)
    body = Body(x, near)
    slope, values = body.log_slope(term), {_X: point, _N: order}
    if body.is_constant(slope):
        power, value, given = exp(_S * _X), _S**_N * exp(_S * _X), []
        values[_S] = body.forms.term(slope)
    elif (root := body.root(1 / slope)) is not None:
        values |= {_R: body.forms.term(root), _S: body.forms.term(slope * (body.x - root))}
        sign = 1 if scope.holds(point > values[_R]) else -1
        base = _X - _R if sign > 0 else _R - _X
        power, value, given = base**_S, Number(sign) ** _N * ff(_S, _N) * base ** (_S - _N), [base > 0]
        near = near.assuming(substitute(base > 0, values | {_X: x}))
    else:
        return None
    varying, body = substitute(power, values | {_X: x}), Body(x, near)
    if x in (constant := body.forms.term(body.of(term / varying))).free:
        return None
    general = _on_order(as_binder(Derivative(power, (_X, _N))), value, scope.only(_N >= 0, *given))
    known = scope.check(logic.instantiate(general, values))
    linear = scope.using(known).check(sums.linear("derivative", x, binder.domain, [(constant, varying)]))
    moved = near.algebra(term, body_at(last(equality.symmetric(linear)), x))
    return put(chain(scope.settle(differentiation.nearby(binder, x, moved)), linear), [known], scope)


def _without_constants(binder: Binder, scope: Scope) -> Theorem:
    x = binder.variable
    varying, constant = parted(*factors(binder.body), lambda factor: x in factor.free)
    if constant is ONE:
        raise Refused("the order is not a number")
    linear = scope.settle(sums.linear("derivative", x, binder.domain, [(constant, varying)]))
    y, body, near = _near(binder, scope, binder)
    moved = near.algebra(body, body_at(last(equality.symmetric(linear)), y))
    return chain(scope.settle(differentiation.nearby(binder, y, moved)), linear)


def _by_formula(binder: Binder, scope: Scope) -> Theorem:
    rule = differentiation.by_formula(binder)
    has_integral = any(isinstance(part, Binder) and not is_finite(part.domain) for part in binder.body.walk())
    return scope.settle(rule) if has_integral else scope.check(rule)


def _after_rewriting(binder: Binder, scope: Scope) -> Theorem:
    """Choose the branches that the body takes near the point, or put in a closed form that it has there."""
    x, body, near = _near(binder, scope, binder)
    rewritten = simplify(body, near)
    rewritten = rewritten and chain(rewritten, standard(sides(rewritten)[1], near, x))  # which is far shorter
    if not rewritten and (resolved := Body(x, near).resolved(body)) is not body:
        rewritten = near.algebra(body, resolved)
    if not rewritten:
        found = first_found(attempt(closed_form, atom, near) for atom in binders(body) if x in atom.free)
        rewritten = found and putting(found)(body, near)
    if not rewritten and any(head(part) in ("rf", "ff", "binomial") for part in exposed(body)):
        rewritten = near.algebra(body, near.normal(body))
    if not rewritten or result(body, rewritten) is body:
        raise Refused("the body is no simpler near the point")
    simpler = scope.settle(differentiation.nearby(binder, x, rewritten))
    return chain(simpler, closed_form(last(simpler), scope))


def _at_a_kink(binder: Binder, scope: Scope) -> Theorem:
    x, (point, _) = binder.variable, point_and_order(binder)
    for relation in kinks(exposed(binder.body)):
        left, right = (substitute(side, {x: point}) for side in relation.parts)
        for case in (left < right, left > right) if x in relation.free else ():
            if scope.is_open(case):
                need(case, scope)
    quotient = scope.check(differentiation.as_limit(binder))
    return chain(quotient, closed_form(last(quotient), scope))


def _near(binder: Binder, scope: Scope, original: Binder) -> tuple[Variable, Term, Scope]:
    """A variable near the point, the body there, and a scope with what is seen to hold there."""
    x, (point, _) = scope.fresh(binder.variable, binder), point_and_order(binder)

    def persists(condition: Term) -> bool:
        needed = attempt(persistence, condition, x) if x in condition.free else None
        return needed is not None and all(scope.holds(substitute(each, {x: point})) for each in needed)

    guesses = dict.fromkeys(_guesses(body_at(original, x), x, point, scope))
    return x, body_at(binder, x), scope.assuming(*filter(persists, guesses))


def _guesses(body: Term, x: Variable, point: Term, scope: Scope) -> Iterator[Term]:
    if isinstance(point, Variable) and point.sort is Sort.REAL:
        yield from (substitute(hypothesis, {point: x}) for hypothesis in hypotheses(scope))
    parts = [part for part in body.walk() if x in part.free and part.free <= body.free]
    for part in parts:
        yield from (way for ways in requirements(part) for way in ways) if isinstance(part, Op) else ()
    pairs = [relation.parts for relation in kinks(parts)]
    pairs += [(part.parts[0], ZERO) for part in parts if head(part) in ("sqrt", "pow") and _is_radical(part)]
    inner = [part for part in parts if isinstance(part, Binder)]
    if any(part.kind == "expect" or NO_VALUE in part.walk() for part in inner):  # a law may exist only so far
        pairs += [(x, ZERO), (x, ONE)]
    infinite = [part for part in inner if not is_finite(support(part.domain))]
    if infinite:  # it may converge only so far
        others = sorted((free for free in body.free - {x} if free.sort is Sort.REAL), key=lambda free: free.name)
        pairs += [(x, bound) for bound in (ZERO, ONE, -ONE, *others, *(1 / other for other in others))]
        pairs += [(rate, ZERO) for part in infinite if (rate := attempt(_rate, part, scope))]
        if any(part.variable.sort is Sort.INTEGER for part in infinite):  # by a chance of failure
            pairs += [((1 - other) * growth, ONE) for other in others for growth in (x, exp(x))]
    for left, right in pairs:
        yield from (left < right, left > right)
    yield Defined(body)


def _is_radical(power: Term) -> bool:
    return head(power) == "sqrt" or power.parts[1].sort is not Sort.INTEGER


def _rate(integral: Binder, scope: Scope) -> Term | None:
    """The leading coefficient of the exponent in an integrand. It converges where that is negative."""
    body = Body(integral.variable, scope)
    exponent = body.of(total(part.parts[0] for part in exposed(integral.body) if head(part) == "exp"))
    return None if exponent.is_zero or not body.is_rational(exponent) else body.forms.term(body.leading(exponent))


def by_induction(left: Term, right: Term, scope: Scope) -> Theorem | None:
    """Solve for a derivative whose order is a variable, and differentiate the solution."""
    ring = scope.search.ring
    for atom in (atom for atom in binders(left, right) if atom.kind == "derivative"):
        point, order = point_and_order(atom)
        if not isinstance(point, Variable) or len(order.free) != 1 or order.free <= atom.body.free:
            continue
        if atom in (left, right):
            found = _on_order(atom, right if atom is left else left, scope)
            return found if atom is left else equality.symmetric(found)
        if (root := linear_root(ring.of(left - right), *ring.of(atom).atoms)) is not None:
            return after(_on_order(atom, ring.term(root), scope), left, right, scope)
    return None


def _on_order(binder: Binder, value: Term, scope: Scope) -> Theorem:
    (point, order), formula, given = point_and_order(binder), Eq(binder, value), hypotheses(scope)
    (n,), outer = order.free, scope.only(*given)
    ring = scope.search.ring
    measure = next((slack for slack in slacks(outer) if ring.of(slack - n).constant is not None), None)
    if measure is None or not isinstance(point, Variable):
        raise Refused("the order has no lower bound")
    hypothesis = logic.induction_hypothesis(given, formula, [n, point], measure)

    def step(later: Scope) -> Theorem:
        staged = later.check(differentiation.in_stages(binder, substitute(order, {n: n - 1}), ONE))
        x, _, near = _near(last(staged), later, binder)
        earlier = earlier_case(hypothesis, near, n - 1, x)
        once = later.assuming(hypothesis).settle(differentiation.nearby(last(staged), x, earlier))
        return chain(staged, once, later.equal(last(once), value))

    both = outer.by_cases(measure >= 1, step, partial(Scope.prove, formula=formula))
    return scope.check(logic.induction(given, [n, point], both, outer.decide(measure >= 0)))


def exists(binder: Binder, scope: Scope) -> Theorem:
    return scope.check(differentiation.of_any_order(binder))


TAKES = [ClosedForm(derivative, of=("derivative",)), HasValue(exists, of=("derivative",)), Equation(by_induction)]
