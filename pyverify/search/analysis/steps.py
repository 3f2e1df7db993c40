"""Moves that series, integrals and limits share."""

from collections.abc import Iterable, Sequence

from pyverify.kernel import calculus, equality, limits, logic, sums
from pyverify.kernel.derivatives import derivative
from pyverify.kernel.equality import sides, symmetric
from pyverify.kernel.theorem import Theorem
from pyverify.language import Defined, Ne
from pyverify.language.matching import head
from pyverify.language.substitution import alike, body_at
from pyverify.language.terms import ONE, ZERO, Binder, Op, Term, Variable
from pyverify.search.bodies import Body
from pyverify.search.cases import Unsettled, need
from pyverify.search.rewriting import chain, exposed, last, left_has_value, putting, right_has_value
from pyverify.search.scope import Scope, attempt

Multiple = tuple[Term, Theorem]  # a coefficient, and the value of a series or an integral


def with_identities(theorem: Theorem, scope: Scope) -> Theorem:
    """Discharge a rule's side conditions: the identities by algebra, and the others by z3."""
    for hypothesis in theorem.given:
        match hypothesis:
            case Binder("forall", _, domain, Op("eq", (left, right))) if not alike(left, right):
                if hypothesis not in scope.given:
                    variable, body, inner = scope.enter(hypothesis)
                    theorem = logic.cut(theorem, logic.generalise(inner.algebra(*body.parts), variable, domain))
    return scope.check(theorem)


def by_antiderivative(integral: Binder, function: Term, body: Body, scope: Scope) -> Theorem:
    require_divisors([function], body.variable, body.scope)
    theorem = attempt(calculus.between_ends, integral, body.variable, function)
    if not theorem or not all(scope.holds(each) for each in theorem.given if not isinstance(each, Binder)):
        theorem = calculus.fundamental(scope.given, integral, body.variable, function)
    return logic.noting(with_identities(theorem, scope), "antiderivative", function)


def exact_integral(function: Term, interval: Term, body: Body, scope: Scope) -> Theorem:
    """The integral of a function's derivative."""
    integral = Binder("integral", body.variable, interval, derivative(function, body.variable))
    return by_antiderivative(integral, function, body, scope)


def with_body(binder: Binder, like: Binder, scope: Scope) -> Theorem:
    """Give a binder the body of another, by algebra."""
    variable, body, inner = scope.enter(binder, like)
    wanted = body_at(like, variable)
    return equality.under(binder, variable, None if alike(body, wanted) else inner.algebra(body, wanted))


def put(theorem: Theorem, equations: Iterable[Theorem], scope: Scope) -> Theorem:
    """Go on by putting the equations into the right side, which must then have a value."""
    for equation in (equations := list(equations)):
        theorem = chain(theorem, putting(equation)(sides(theorem)[1], scope))
    if head(theorem.formula) == "eq":
        return theorem
    if not scope.is_defined(sides(theorem)[1]):
        scope = scope.using(*(right_has_value(each) for each in equations if head(each.formula) == "eq"))
    return chain(theorem, scope.decide(Defined(sides(theorem)[1])))


def combined(binder: Binder, variable: Variable, multiples: Sequence[Multiple], scope: Scope) -> Theorem:
    """The value of a binder whose body is a combination of the bodies of some with known values."""
    values = [value for _, value in multiples]
    terms = [(constant, body_at(last(symmetric(value)), variable)) for constant, value in multiples]
    linear = sums.linear(binder.kind, variable, binder.domain, terms)
    together = with_body(binder, last(symmetric(linear)), scope)
    known = scope.using(*(left_has_value(value) for value in values))
    return put(chain(together, known.check(linear)), values, scope)


def require_divisors(terms: Iterable[Term], variable: Variable, scope: Scope) -> None:
    """Ask for a case split on the first constant factor of a divisor that may be zero."""
    ring = scope.search.ring
    for part in (part for term in terms for part in exposed(term)):
        if head(part) == "div" and not scope.is_defined(part):
            for divisor in (ring.term(factor) for factor, _ in ring.of(part.parts[1]).factors()[1]):
                if variable not in divisor.free:
                    need(Ne(divisor, 0), scope)


def require_settled_branches(binder: Binder, scope: Scope) -> None:
    """Ask for a case split on the first condition in the body that is open, and does not depend on the variable."""
    for condition in (part.parts[0] for part in exposed(binder.body) if head(part) in ("if", "indicator")):
        if binder.variable not in condition.free and scope.is_open(condition):
            raise Unsettled(condition)


def tidied(theorem: Theorem, scope: Scope) -> Theorem:
    """The same equation with its right side in normal form, if that has a value too."""
    value = sides(theorem)[1]
    return chain(theorem, attempt(scope.algebra, value, scope.normal(value)))


def by_growth(binder: Binder, scope: Scope) -> Theorem:
    return scope.check(limits.by_growth(scope.given, binder))


def through(binder: Binder, value: Theorem, scope: Scope) -> Theorem:
    """The value of a binder, from that of one whose body is equal by algebra."""
    return chain(with_body(binder, last(symmetric(value)), scope), value)


def reflected(value: Theorem, y: Variable, scope: Scope) -> Theorem:
    """From the value of an integral over (0, 1), that of the one with 1 − y in place of y."""
    rule = calculus.change_variable(scope.given, last(symmetric(value)), y, (ZERO, ONE), 1 - y)
    return chain(symmetric(scope.check(rule)), value)
