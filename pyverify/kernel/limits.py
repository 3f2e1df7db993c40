"""Rules for limits over the whole numbers and at a point."""

from collections.abc import Sequence
from functools import partial

from pyverify.algebra.normal_form import equal
from pyverify.conditions import Assumptions
from pyverify.conditions.encoding import expanded
from pyverify.kernel.eventually import Eventually
from pyverify.kernel.forge import derive, require, same
from pyverify.kernel.growth import Asymptotics, deepening
from pyverify.kernel.theorem import Theorem
from pyverify.language import Defined, Eq, Range
from pyverify.language.sorts import Sort
from pyverify.language.substitution import body_at, fresh
from pyverify.language.terms import ZERO, Binder, Op, Term, oo


def start_of(limit: Binder) -> Term:
    require(limit.kind == "limit", "not a limit")
    return limit.domain.parts[0]


def start_later(limit: Binder, start: Term) -> Theorem:
    """Terms at the beginning do not matter, if they have values."""
    low = start_of(limit)
    skipped = Binder("forall", limit.variable, Range(low, start - 1), Defined(limit.body))
    return derive(same(limit, limit.rebuild(Range(start, oo), limit.body)), [low <= start, skipped])


def by_growth(given: Sequence[Term], limit: Binder) -> Theorem:
    """The limit that the body's leading term shows."""
    known = Assumptions.of(given := tuple(given))
    start_of(limit)
    n = fresh(limit.variable, known.free | limit.free)
    value = deepening(known, n, lambda near: near.limit(expanded(body_at(limit, n))))
    return derive(Eq(limit, value), [*given, Binder("forall", limit.variable, limit.domain, Defined(limit.body))])


def at_a_point(given: Sequence[Term], limit: Binder) -> Theorem:
    """On each side the body has a value near the point, and its leading term shows a limit. The two must be equal."""
    known = Assumptions.of(given := tuple(given))
    require(limit.kind == "approach" and known.is_defined(limit.domain), "not a limit at a point that has a value")
    assert isinstance(limit.domain, Op)
    t, side, (point,) = fresh(limit.variable, known.free | limit.free), limit.domain.name, limit.domain.parts
    steps = {"above": [1], "below": [-1], "around": [1, -1]}[side]
    paths = [-step * t if point.sort is Sort.INFINITY else point + step / t for step in steps]

    def along(path: Term, near: Asymptotics) -> Term | None:
        body = Eventually(known, t, near).settled(body_at(limit, path))
        return ZERO if equal(body, ZERO, known.assuming(t > 1).holds) else near.limit(body)

    value, *other = (deepening(known, t, partial(along, path)) for path in paths)
    return derive(Eq(limit, value), [*given, *(Eq(value, each) for each in other)])
