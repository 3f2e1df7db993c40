"""Rules for limits over the whole numbers, and for series."""

from collections.abc import Sequence

from pyverify.conditions import Assumptions
from pyverify.conditions.encoding import expanded
from pyverify.kernel.forge import derive, require, same
from pyverify.kernel.growth import Asymptotics
from pyverify.kernel.sums import ends
from pyverify.kernel.theorem import Refused, Theorem
from pyverify.language import Defined, Eq, Range
from pyverify.language.substitution import body_at, fresh
from pyverify.language.terms import Binder, Term, oo


def start_of(limit: Binder) -> Term:
    require(limit.kind == "limit", "not a limit")
    return limit.domain.parts[0]


def partial_sums(series: Binder) -> Theorem:
    """A series is the limit of its partial sums."""
    low, high = ends(series, series=True)
    require(high is oo, "not a series")
    n = fresh(series.variable, series.free | {series.variable})
    return derive(same(series, Binder("limit", n, series.domain, series.rebuild(Range(low, n), series.body))))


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
    if (value := Asymptotics(known, n).limit(expanded(body_at(limit, n)))) is None:
        raise Refused("the leading term does not show a limit")
    return derive(Eq(limit, value), [*given, Binder("forall", limit.variable, limit.domain, Defined(limit.body))])
