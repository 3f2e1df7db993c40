"""Finite sums over fewer terms: partitions by shape, and orders by the multiset that is not yet drawn."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate, chain, compress, product
from operator import mul

from pyverify.evaluate.domains import Row, partition_with, partitions_of_shape, shapes, within_reach
from pyverify.evaluate.errors import OutOfReach, Undefined
from pyverify.evaluate.exact.blocks import Blockwise
from pyverify.evaluate.exact.forms import total
from pyverify.evaluate.exact.labels import sees_only_shape
from pyverify.evaluate.exact.structure import (
    entries_seen,
    inlined,
    joined,
    multiplicands,
    rewritten,
)
from pyverify.evaluate.walk import Bindings, Code, Evaluator, Value
from pyverify.language.sorts import Sort
from pyverify.language.substitution import body_at
from pyverify.language.terms import ONE, Binder, Op, Term, Variable

# Up to this many orders are listed, so that a sweep over a few blocks does not rest on the recursion of the urn.
MOST_ORDERS_LISTED = 120
MOST_ITEMS_BY_SHAPE = 12  # likewise for shapes, and the recursion on the first item's block
_LARGEST_SHAPE, _LONGEST_ORDER = 50, 200
_DRAW, _OTHER = Variable("#draw", Sort.INTEGER), Variable("#other", Sort.INTEGER)


def by_shape(binder: Binder, evaluator: Evaluator) -> Code | None:
    """A sum over the partitions of n whose summand sees only the multiset of block sizes."""
    if not sees_only_shape(binder.body, binder.variable):
        return None
    size = evaluator.compile(binder.domain)
    blockwise = Blockwise.of(binder.body, binder.variable)

    def run(scope: Bindings) -> Value:
        n, term = size(scope).size, evaluator.function(binder, scope)
        if n > MOST_ITEMS_BY_SHAPE and blockwise:
            return blockwise.total(evaluator, scope, n)
        if n > _LARGEST_SHAPE:
            raise OutOfReach(f"the partitions of more than {_LARGEST_SHAPE} items have too many shapes")
        return total([term(partition_with(shape)) * partitions_of_shape(shape) for shape in shapes(n)])

    return run


def by_class(binder: Binder, evaluator: Evaluator) -> Code:
    """A sum over the orders of 1..k, in which numbers that the summand cannot tell apart form one class."""
    seen, urn = entries_seen(binder.body, binder.variable), _Urn.of(binder)
    size = evaluator.compile(binder.domain)

    def classes(scope: Bindings, k: int) -> list[list[int]]:
        try:
            rows = [evaluator.value(entries, scope) for entries in seen or ()]
        except Undefined:
            rows = [()]
        are_distinct = seen is None or any(len(row) < k for row in rows)
        found: dict[Value, list[int]] = {}
        for number in range(1, k + 1):
            found.setdefault(number if are_distinct else tuple(row[number - 1] for row in rows), []).append(number)
        return [*found.values()]

    def run(scope: Bindings) -> Value:
        if (k := size(scope).size) < 0:
            return 0
        if k > _LONGEST_ORDER:
            raise OutOfReach(f"the orders of more than {_LONGEST_ORDER} things are too many")
        alike = classes(scope, k)
        copies = math.prod(math.factorial(len(members)) for members in alike)
        count = math.factorial(k) // copies
        if count > MOST_ORDERS_LISTED and urn and urn.fits(evaluator, scope, k):
            return urn.value(evaluator, scope, alike)
        within_reach(count)
        return total([*map(evaluator.function(binder, scope), _orders(alike))]) * copies

    return run


def _orders(classes: list[list[int]]) -> Iterator[Row]:
    """The orders in which each class keeps its own order."""
    if len(classes) < 2:
        yield tuple(classes[0]) if classes else ()
        return
    for place, (first, *others) in enumerate(classes):
        rest = [*classes[:place], *([others] if others else []), *classes[place + 1 :]]
        yield from ((first, *order) for order in _orders(rest))


@dataclass(frozen=True)
class _Urn:
    """A summand that is `constant` times a product over the draws, whose factors see only what is still in the urn
    (`of_urn`), or that and what is drawn from it (`of_draw`). It is one provided that all the `ends` are k."""

    order: Variable
    constant: Term
    of_urn: Term
    of_draw: Term
    ends: list[Term]

    @staticmethod
    def of(binder: Binder) -> _Urn | None:
        order, ends = binder.variable, list[Term]()
        constant, of_urn, of_draw = list[Term]([ONE, ONE, ONE])
        for factor, inverted in multiplicands(binder.body, order):
            match factor:
                case _ if order not in factor.free:
                    constant = joined(constant, factor, inverted)
                case Binder("product", _, Op("range", (low, high))) if low is ONE:
                    ends.append(high)
                    body = body_at(factor, _DRAW)
                    rest = rewritten(inlined(body, order), order, lambda part: _unordered(part, order, ends))
                    if order not in rest.free:
                        of_urn = joined(of_urn, body, inverted)
                    elif order not in rewritten(rest, order, lambda part: ONE if part is order[_DRAW] else None).free:
                        of_draw = joined(of_draw, body, inverted)
                    else:
                        return None
                case _:
                    return None
        ends = [end for end in ends if end is not Op("length", order)]
        is_fixed = _DRAW not in binder.free and all(
            end.free <= binder.free and end.free.isdisjoint(_bound_in(binder)) for end in ends
        )
        return _Urn(order, constant, of_urn, of_draw, ends) if is_fixed else None

    def fits(self, evaluator: Evaluator, scope: Bindings, k: int) -> bool:
        try:
            return all(evaluator.value(end, scope) == k for end in self.ends)
        except Undefined:
            return False

    def value(self, evaluator: Evaluator, scope: Bindings, classes: list[list[int]]) -> Value:
        """The recursion over sub-multisets. Each factor is evaluated as written, at one order that passes through."""
        strides = [*accumulate([len(members) + 1 for members in reversed(classes)], mul, initial=1)]
        within_reach(strides.pop() * len(classes) // 4)
        strides.reverse()
        of_urn, of_draw, inner = evaluator.compile(self.of_urn), evaluator.compile(self.of_draw), scope.copy()
        everything, values = {number for members in classes for number in members}, list[Value]()
        choices = [[members[:count] for count in range(len(members) + 1)] for members in classes]
        for state, kept in enumerate(product(*choices)):
            urn, left = [*chain(*kept)], [*filter(None, kept)]
            gone = tuple(everything.difference(urn))
            inner[_DRAW] = len(gone) + 1
            terms = [values[state - stride] for stride in compress(strides, kept)]
            if len(left) < len(urn):
                terms = [term * len(members) for term, members in zip(terms, left, strict=True)]
            for place, (first, *_) in enumerate(left) if self.of_draw is not ONE else ():
                inner[self.order] = (*gone, first, *(number for number in urn if number != first))
                terms[place] *= of_draw(inner)
            inner[self.order] = (*gone, *urn)
            values.append(total(terms) * of_urn(inner) if state else 1)
        return evaluator.value(self.constant, scope) * values[-1]


def _bound_in(binder: Binder) -> set[Variable]:
    inside = inlined(binder.body, binder.variable).walk()
    return {part.variable for part in inside if isinstance(part, Binder) and binder.variable in part.free}


def _unordered(term: Term, order: Variable, ends: list[Term]) -> Term | None:
    """A stand-in without the order, for a term that sees only the set drawn before this draw, or the set left."""
    match term:
        case Op("length", (Variable(),)):
            return ONE
        case Binder("sum" | "product", _, Op("range", (low, high))):
            rest = rewritten(body_at(term, _OTHER), order, lambda part: ONE if part is order[_OTHER] else None)
            if rest.free.isdisjoint({order, _OTHER}):
                if low is _DRAW:
                    ends.append(high)
                return ONE if low is _DRAW or (low is ONE and high is _DRAW - 1) else None
    return None
