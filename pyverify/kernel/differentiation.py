"""Rules for derivatives at a point. A derivative is two-sided, and one of order n + 1 is that of the one of order n."""

from pyverify.conditions.encoding import expanded
from pyverify.kernel.continuity import continuity, persistence
from pyverify.kernel.derivatives import derivative
from pyverify.kernel.equality import sides
from pyverify.kernel.forge import derive, require, same
from pyverify.kernel.theorem import Refused, Theorem
from pyverify.language import Defined, Eq
from pyverify.language.sorts import Sort
from pyverify.language.substitution import alike, body_at, fresh, substitute
from pyverify.language.terms import Binder, Op, Term, Variable


def point_and_order(binder: Binder) -> tuple[Term, Term]:
    match binder:
        case Binder("derivative", _, Op("jet", (point, order)), _):
            return point, order
    raise Refused("not a derivative")


def of_order_zero(binder: Binder) -> Theorem:
    point, order = point_and_order(binder)
    return derive(same(binder, body_at(binder, point)), [Defined(point), Eq(order, 0)])


def in_stages(binder: Binder, first: Term, second: Term) -> Theorem:
    """Differentiate `first` times, and then `second` times."""
    (point, order), x = point_and_order(binder), fresh(binder.variable, binder.free | first.free)
    inner = binder.rebuild(Op("jet", x, first), binder.body)
    outer = Binder("derivative", x, Op("jet", point, second), inner)
    return derive(same(binder, outer), [first >= 0, second >= 0, Eq(first + second, order)])


def as_limit(binder: Binder) -> Theorem:
    """The definition."""
    (point, order), x = point_and_order(binder), fresh(binder.variable, binder.free)
    quotient = (body_at(binder, x) - body_at(binder, point)) / (x - point)
    return derive(same(binder, Binder("approach", x, Op("around", point), quotient)), [Eq(order, 1)])


def by_formula(binder: Binder) -> Theorem:
    """The formula of `derivatives`, where it and the body have values near the point."""
    slope, conditions = _slope(binder)
    return derive(Eq(binder, slope), [Eq(point_and_order(binder)[1], 1), *conditions])


def of_any_order(binder: Binder) -> Theorem:
    """Where that formula holds, each operation in the body is off the edge of its domain, and so is analytic."""
    return derive(Defined(binder), [point_and_order(binder)[1] >= 0, *_slope(binder)[1]])


def _slope(binder: Binder) -> tuple[Term, list[Term]]:
    (point, _), x = point_and_order(binder), binder.variable
    slope = expanded(derivative(binder.body, x))
    conditions = [*continuity(binder.body, x), *continuity(slope, x)]
    return substitute(slope, {x: point}), [Defined(point), *(substitute(each, {x: point}) for each in conditions)]


def nearby(binder: Binder, x: Variable, rewritten: Theorem) -> Theorem:
    """Rewrite the body, under hypotheses about x that hold near the point."""
    point, _ = point_and_order(binder)
    require(x.sort is Sort.REAL and x not in binder.free, f"{x} would be captured")
    old, new = sides(rewritten)
    require(alike(old, body_at(binder, x)), "the equation is about another term")
    given = [substitute(each, {x: point}) for hypothesis in rewritten.given for each in persistence(hypothesis, x)]
    return derive(
        same(binder, Binder("derivative", x, binder.domain, new)), [Defined(point), *given], using=[rewritten]
    )
