"""Rules for sums and products over ranges, and linearity for every binder that has it."""

from collections.abc import Sequence
from functools import reduce
from operator import add, mul

from pyverify.conditions.domains import is_finite
from pyverify.kernel.forge import derive, require, same
from pyverify.kernel.logic import has_value
from pyverify.kernel.theorem import Refused, Theorem
from pyverify.language import Defined, Eq, Range
from pyverify.language.sorts import Sort
from pyverify.language.substitution import body_at, fresh, substitute
from pyverify.language.terms import ONE, ZERO, Binder, Op, Term, Variable, oo

_JOIN = {"sum": add, "product": mul}


def ends(binder: Binder, *, series: bool = False) -> tuple[Term, Term]:
    """The ends of a finite sum or product or, if `series` allows, of a sum up to infinity."""
    match binder:
        case Binder("sum" | "product" as kind, _, Op("range", (low, high)), _) if low.sort is Sort.INTEGER:
            if high is not oo or (series and kind == "sum"):
                return low, high
    raise Refused("not a sum or product over a finite range")


def empty(binder: Binder) -> Theorem:
    low, high = ends(binder)
    return derive(Eq(binder, int(binder.kind == "product")), [high < low])


def single(binder: Binder) -> Theorem:
    low, high = ends(binder)
    return derive(same(binder, body_at(binder, low)), [Eq(low, high)])


def split(binder: Binder, middle: Term) -> Theorem:
    """The terms up to `middle`, and the terms after it."""
    low, high = ends(binder, series=True)
    first, second = (binder.rebuild(part, binder.body) for part in (Range(low, middle), Range(middle + 1, high)))
    given = [low - 1 <= middle] + ([] if high is oo else [middle <= high])
    return derive(same(binder, _JOIN[binder.kind](first, second)), given)


def shift(binder: Binder, by: Term) -> Theorem:
    """Move the range up, and the index in the body down."""
    low, high = ends(binder, series=True)
    index = fresh(binder.variable, binder.free | by.free)
    domain = Range(low + by, oo if high is oo else high + by)
    return derive(same(binder, Binder(binder.kind, index, domain, body_at(binder, index - by))), [Defined(by)])


def reverse(binder: Binder) -> Theorem:
    low, high = ends(binder)
    index = fresh(binder.variable, binder.free)
    return derive(same(binder, Binder(binder.kind, index, binder.domain, body_at(binder, low + high - index))))


def swap(outer: Binder) -> Theorem:
    """Exchange two finite sums, or two finite products, whose domains do not depend on each other."""
    first = fresh(outer.variable, outer.free)
    match body_at(outer, first):
        case Binder(kind, variable, domain, _) as inner if kind == outer.kind and kind in _JOIN:
            require(is_finite(outer.domain) and is_finite(domain) and first not in domain.free, "cannot exchange these")
            second = fresh(variable, outer.free | {first})
            swapped = Binder(kind, second, domain, Binder(kind, first, outer.domain, body_at(inner, second)))
            return derive(same(outer, swapped), [has_value(outer.domain), has_value(domain)])
    raise Refused("not a double sum or product")


def linear(kind: str, variable: Variable, domain: Term, terms: Sequence[tuple[Term, Term]]) -> Theorem:
    """A sum, integral, expectation, limit or derivative of c·f + c′·g + ...; `terms` holds each (c, f)."""
    require(kind in ("sum", "integral", "expect", "limit", "derivative") and terms, f"this {kind} is not linear")
    require(all(variable not in constant.free for constant, _ in terms), "a coefficient depends on the variable")
    inside = Binder(kind, variable, domain, reduce(add, [constant * body for constant, body in terms]))
    outside = reduce(add, [constant * Binder(kind, variable, domain, body) for constant, body in terms])
    return derive(Eq(inside, outside), [Defined(outside)])


def multiply(variable: Variable, domain: Term, factors: Sequence[Term]) -> Theorem:
    """A finite product of f·g·..., from the products of f, g, ..."""
    require(is_finite(domain), "the product must be finite")
    inside = Binder("product", variable, domain, reduce(mul, factors := tuple(factors), ONE))
    outside = reduce(mul, [Binder("product", variable, domain, factor) for factor in factors], ONE)
    return derive(Eq(inside, outside), [has_value(domain), Defined(outside)])


def zero(variable: Variable, domain: Term) -> Theorem:
    return derive(Eq(Binder("sum", variable, domain, ZERO), 0), [has_value(domain)])


def telescope(binder: Binder, index: Variable, partial: Term) -> Theorem:
    """If each term takes `partial` from index − 1 to index, the whole takes it from low − 1 to high."""
    low, high = ends(binder)
    require(index.sort is Sort.INTEGER and index not in binder.free, f"{index} would be captured")
    before, start, end = (substitute(partial, {index: value}) for value in (index - 1, low - 1, high))
    step = Binder("forall", index, binder.domain, Eq(_JOIN[binder.kind](before, body_at(binder, index)), partial))
    formula = Eq(binder, end - start) if binder.kind == "sum" else Eq(start * binder, end)
    return derive(formula, [low - 1 <= high, Defined(start), step])
