"""Rules for series and infinite products, which are the limits of their partial sums and products."""

from collections.abc import Sequence
from functools import reduce
from operator import add

from pyverify.conditions import Assumptions
from pyverify.conditions.encoding import expanded
from pyverify.kernel.forge import derive, require, same
from pyverify.kernel.growth import LEVEL, Asymptotics, scale
from pyverify.kernel.theorem import Refused, Theorem
from pyverify.language import Defined, Eq, Limit, Range, Sum
from pyverify.language.sorts import Sort
from pyverify.language.substitution import body_at, fresh, substitute
from pyverify.language.terms import ONE, ZERO, Binder, Number, Op, Term, oo

_BORDERLINE = scale(p=-ONE, q=-ONE)  # 1/(t log t): every scale whose exponents come before these is summable


def first_index(binder: Binder, *kinds: str) -> Term:
    """Where a series starts, or an infinite binder of one of these kinds."""
    match binder:
        case Binder(kind, _, Op("range", (low, Op("infinity"))), _) if low.sort is Sort.INTEGER:
            if kind in (kinds or ("sum",)):
                return low
    raise Refused("not a series")


def _each(binder: Binder, condition: Term) -> Term:
    return Binder("forall", binder.variable, binder.domain, condition)


def as_limit(binder: Binder, start: Term, lead: Term) -> Theorem:
    """The limit, from any `start`, of the partial sums or products up to n + `lead`."""
    low, n = first_index(binder, "sum", "product"), fresh(binder.variable, binder.free | lead.free | {binder.variable})
    partial = binder.rebuild(Range(low, n if lead is ZERO else n + lead), binder.body)
    return derive(same(binder, Limit(partial, n, start)), [Defined(start), Defined(lead)])


def halves(series: Binder) -> Theorem:
    """A series from −∞ is read backwards. One over all whole numbers has a value if both its halves have."""
    k = fresh(series.variable, series.free)
    match series:
        case Binder("sum", _, Op("range", (Op("minus_infinity"), high)), _):
            if high is not oo:
                return derive(same(series, Sum(body_at(series, high - k), (k, 0, oo))), [Defined(high)])
            right, left = (Sum(body_at(series, index), (k, 0, oo)) for index in (k, -1 - k))
            return derive(same(series, right + left))
    raise Refused("not a series from −∞")


def regrouped(series: Binder, size: int) -> Theorem:
    """The terms of a convergent series may be added `size` at a time."""
    return derive(Eq(series, _groups(series, size)[0]), [Defined(series)])


def grouped(series: Binder, size: int) -> Theorem:
    """So may any that tend to zero: each partial sum is then near one of the groups."""
    groups, limits = _groups(series, size)
    return derive(same(series, groups), [Defined(first_index(series)), *(Eq(limit, 0) for limit in limits)])


def _groups(series: Binder, size: int) -> tuple[Term, list[Term]]:
    """The series of the groups, and the limit of the terms at each place in them."""
    low, k = first_index(series), fresh(series.variable, series.free)
    require(type(size) is int and size >= 1, "a group must have a term")
    terms = [body_at(series, size * k + low + place) for place in range(size)]
    return Sum(reduce(add, terms), (k, 0, oo)), [Limit(term, k, 0) for term in terms]


def alternating(series: Binder, start: Term) -> Theorem:
    """Leibniz's test, for terms (−1)^k·a whose a falls to zero from some `start` on."""
    first_index(series)
    k = fresh(series.variable, series.free | start.free)
    match body_at(series, k):
        case Op("mul", (sign, size)) if sign is Number(-1) ** k:
            falls = Binder("forall", k, Range(start, oo), substitute(size, {k: k + 1}) <= size)
            given = [_each(series, Defined(series.body)), falls, Eq(Limit(size, k, start), 0)]
            return derive(Defined(series), given)
    raise Refused("the terms do not alternate")


def dominated(series: Binder, bound: Term) -> Theorem:
    """The comparison test. `bound` is in the series' own index."""
    first_index(series)
    given = [_each(series, abs(series.body) <= bound), Defined(series.rebuild(series.domain, bound))]
    return derive(Defined(series), given)


def summable(given: Sequence[Term], binder: Binder) -> Theorem:
    """Terms that fall fast enough converge absolutely, as do factors that approach 1 as fast.

    The scales of `growth` hold geometric terms, factorials, powers and logarithms, so this is the ratio test too.
    """
    first_index(binder, "sum", "product")
    near, term = _far_out(given := tuple(given), binder)
    size = near.of(term if binder.kind == "sum" else term - 1).scale
    require(near.is_below(size, _BORDERLINE), "the terms are not seen to fall fast enough")
    return derive(Defined(binder), [*given, _each(binder, Defined(binder.body))])


def weighted(given: Sequence[Term], series: Binder) -> Theorem:
    """A series of terms h·g converges if h is bounded, g is never negative, and the series of g converges."""
    first_index(series)
    require(isinstance(series.body, Op) and series.body.name == "mul", "the terms are not products")
    multiplier, weight = series.body.parts
    near, term = _far_out(given := tuple(given), series.rebuild(series.domain, multiplier))
    size = near.of(term).scale
    require(near.is_below(size, LEVEL) or all(near.shows("le", each) for each in size), "a factor may be unbounded")
    conditions = [_each(series, Defined(multiplier)), _each(series, weight >= 0)]
    return derive(Defined(series), [*given, *conditions, Defined(series.rebuild(series.domain, weight))])


def _far_out(given: Sequence[Term], binder: Term) -> tuple[Asymptotics, Term]:
    assert isinstance(binder, Binder)
    known = Assumptions.of(given)
    k = fresh(binder.variable, known.free | binder.free)
    return Asymptotics(known, k), expanded(body_at(binder, k))
