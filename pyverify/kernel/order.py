"""Rules for inequalities: the mean value theorem, limits, comparison term by term, and enclosures."""

from collections.abc import Iterator
from contextlib import suppress
from fractions import Fraction

from flint import ctx

from pyverify.conditions import Assumptions
from pyverify.conditions.domains import is_finite
from pyverify.conditions.enclosures import PRECISIONS, Enclosure, Unclear, ball
from pyverify.conditions.encoding import expanded
from pyverify.kernel.calculus import ordered
from pyverify.kernel.derivatives import derivative
from pyverify.kernel.forge import derive, others, require
from pyverify.kernel.growth import deepening
from pyverify.kernel.theorem import Refused, Theorem
from pyverify.language import And, Defined, Interval, Range
from pyverify.language.expectations import support
from pyverify.language.records import function_of, simpler_of
from pyverify.language.sorts import Sort
from pyverify.language.substitution import alike, body_at, fresh, substitute
from pyverify.language.terms import ZERO, Binder, Op, Term, Variable, oo

MOST_PIECES = 3_000  # of an interval that is halved again and again


def mean_value(function: Term, x: Variable, low: Term, high: Term, *, strictly: bool) -> Theorem:
    """A function that is continuous from low to high, and has a derivative above 0 in between, is larger at high."""
    require(x.sort is Sort.REAL, "the variable must be real")
    above, inside = "gt" if strictly else "ge", Interval(low, high)
    at_ends = [
        substitute(part, {x: end}) for end in (low, high) for part in (Defined(function), *_continuous(function, x))
    ]
    throughout = [Defined(function), Op(above, derivative(function, x), ZERO)]
    given = [Op(above, high, low), *at_ends, *(Binder("forall", x, inside, part) for part in throughout)]
    return derive(Op(above, substitute(function, {x: high}), substitute(function, {x: low})), given)


def _continuous(term: Term, x: Variable) -> Iterator[Term]:
    """Conditions at a point under which the term is continuous there, among the points where it has a value."""
    if x not in term.free or term is x:
        return
    parts = term.parts
    match term:
        case Op("pow", (base, power)) if x in power.free:
            yield base > 0
        case Op("neg" | "add" | "sub" | "mul" | "div" | "pow" | "abs"):
            pass
        case Binder("sum", index, domain, _) if is_finite(domain) and x not in domain.free:
            index, parts = fresh(index, term.free), ()
            yield Binder("forall", index, domain, And(*_continuous(body_at(term, index), x)))
        case _ if not ((function := function_of(term)) and function.is_continuous):
            if (simpler := simpler_of(term)) is None:
                raise Refused("it may not be continuous")
            yield Defined(simpler)
            parts = (simpler,)
    for part in parts:
        yield from _continuous(part, x)


def above_limit(step: Theorem, t: Variable, start: Term) -> Theorem:
    """If f(t) ≥ f(t + 1) for all t from the start on, then f(start) is at least the limit of f. So too with >."""
    match step.formula:
        case Op("gt" | "ge" as above, (term, later)) if alike(later, substitute(term, {t: t + 1})):
            rest = others(step, t >= start)
            require(all(t not in part.free for part in (start, *rest)), f"{t} is not arbitrary")
            limit = limit_of(term, t, start, Assumptions.of(rest))
            formula = Op(above, substitute(term, {t: start}), limit)
            return derive(formula, [*rest, Defined(start), Defined(limit)], using=[step])
    raise Refused("that is not a step from t to t + 1")


def limit_of(term: Term, t: Variable, start: Term, known: Assumptions) -> Term:
    """What the term tends to as t grows: the `Limit` itself if it holds a sum, and else its value."""
    if term.height:
        return Binder("limit", t, Range(start, oo), term)
    return deepening(known, t, lambda near: near.limit(expanded(term)))


def termwise(larger: Binder, smaller: Binder, *, strictly: bool = False, at: Term | None = None) -> Theorem:
    """Sums, finite products, integrals, expectations and limits that have values keep the order of their bodies.

    A sum is strictly larger if it is so `at` one index, and an integral if it is so throughout an interval.
    """
    kind, domain, above = larger.kind, larger.domain, "gt" if strictly else "ge"
    require(kind == smaller.kind and alike(domain, smaller.domain), "they run over different things")
    i = fresh(larger.variable, larger.free | smaller.free)
    bodies, given = (body_at(larger, i), body_at(smaller, i)), [Defined(larger), Defined(smaller)]
    each: list[Term] = [Op(above if kind == "integral" else "ge", *bodies)]
    match kind, domain:
        case "integral", Op("interval", (low, high)):
            given += ordered(low, high) if strictly or Sort.INFINITY in (low.sort, high.sort) else [low <= high]
        case "sum", _ if strictly and at is not None:
            given += [at.in_(domain), body_at(larger, at) > body_at(smaller, at)]
        case "product", _ if is_finite(domain) and not strictly:
            each.append(bodies[1] >= 0)
        case _:
            require(kind in ("sum", "expect", "limit") and not strictly, f"this {kind} may not keep the order")
    throughout = [Binder("forall", i, support(domain), part) for part in each]
    return derive(Op(above, larger, smaller), [*given, *throughout])


def enclosed(term: Term, x: Variable, low: Fraction, high: Fraction) -> Theorem:
    """A term in x alone is positive from low to high, where it has a value, if Arb shows that piece by piece."""
    pieces = [(low, high)]
    with ctx.workprec(PRECISIONS[0]):
        for _ in range(MOST_PIECES):
            start, end = pieces.pop()
            if not _is_positive(term, Enclosure({x: ball(start).union(ball(end))})):
                pieces += [(start, (start + end) / 2), ((start + end) / 2, end)]
            if not pieces:
                return derive(term > 0, [x >= low, x <= high, Defined(term)])
    raise Refused("the enclosures are too wide")


def _is_positive(term: Term, enclosure: Enclosure) -> bool:
    with suppress(Unclear):
        return enclosure.truth(term > 0)
    return False
