"""A series whose terms have a periodic factor, such as (−1)^k, with the terms of each period added up."""

from math import lcm

from pyverify.kernel import equality, logic, series
from pyverify.kernel.theorem import Refused, Theorem
from pyverify.language import pi
from pyverify.language.matching import head
from pyverify.language.terms import Binder, Op, Term
from pyverify.search.analysis.steps import by_growth
from pyverify.search.bodies import Body
from pyverify.search.rewriting import chain, last
from pyverify.search.scope import Scope

LONGEST_PERIOD = 12

_PERIODIC = ("pow", "mod", "sin", "cos")


def by_periods(binder: Binder, scope: Scope) -> Theorem:
    k, term, inner = scope.enter(binder)
    if not 1 < (size := _period(term, Body(k, inner))) <= LONGEST_PERIOD:
        raise Refused("no factor is periodic")
    groups = in_groups(binder, size, scope)
    return chain(groups, _settled(last(groups), scope))


def in_groups(binder: Binder, size: int, scope: Scope) -> Theorem:
    """The kernel's rule, with its proofs that the terms tend to zero."""
    groups = series.grouped(binder, size)
    for condition in groups.given:
        if isinstance(limit := condition.parts[0], Binder) and limit.kind == "limit":
            plain = _settled(limit, scope)
            groups = logic.cut(groups, chain(plain, by_growth(last(plain), scope)))
    return scope.check(groups)


def _period(term: Term, body: Body) -> int:
    """A shift of the index that may leave every sign, remainder and wave as it was."""
    if body.variable not in term.free:
        return 1
    inside = lcm(*(_period(part, body) for part in term.parts))
    match term:
        case Op("pow", (base, _)) if body.of(base) == -1:
            return 2 * inside
        case Op("floor" | "ceiling", (turns,)):
            pass
        case Op("mod", (top, bottom)):
            turns = top / bottom
        case Op("sin" | "cos", (angle,)):
            turns = angle / (2 * pi)
        case _:
            return inside
    slope = body.slope(body.of(turns)).constant
    return inside * (slope.denominator if slope else 1)


def _settled(binder: Binder, scope: Scope) -> Theorem:
    """Put in the value of each periodic factor, where the index has been made a multiple of the period."""
    k, term, inner = scope.enter(binder)
    body = Body(k, inner)
    body.forms.passes = 1  # which opens sines and cosines

    def settle(part: Term) -> Term:
        if not isinstance(part, Op) or k not in part.free:
            return part
        part = part.rebuild(*map(settle, part.parts))
        if head(part) in ("floor", "ceiling") or (head(part) in _PERIODIC and body.is_constant(body.of(part))):
            return body.forms.term(body.of(part))
        return part

    return equality.under(binder, k, inner.algebra(term, settle(term)))
