"""Sums over the infinitely many labellings of a partition.

A summand that is a product over the labels j of phi(j, e, g), where e items have the label j and g have at least j, is
summed by a recursion on the multiset R of blocks that are still to be placed, with j symbolic:

    V(R, j) = phi(j, 0, |R|) V(R, j + 1) + the sum over the blocks c in R of phi(j, c, |R|) V(R - c, j + 1).

Any other summand is summed over the orders of the blocks and the gaps between their labels.
"""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial
from itertools import accumulate

from pyverify.evaluate.domains import Members, Row, are_whole, partition_with, shapes, within_reach
from pyverify.evaluate.errors import OutOfReach, Undefined
from pyverify.evaluate.exact.forms import (
    INDICES,
    Quantity,
    product,
    substitute,
    symbol,
    symbols_of,
    terms_of,
    tidy,
    total,
)
from pyverify.evaluate.exact.regions import POSITIVE, ZERO, Region
from pyverify.evaluate.exact.series import eventually, free_slots, multiple_series
from pyverify.evaluate.exact.structure import (
    inlined,
    is_counted_by_label,
    is_symmetric,
    joined,
    multiplicands,
    rewritten,
    through_sizes,
)
from pyverify.evaluate.exact.telescoping import certificate, check_regular, converges, rational_in, shifted, term_ratio
from pyverify.evaluate.walk import Bindings, Code, Evaluator, valued
from pyverify.language.sorts import Sort
from pyverify.language.substitution import body_at
from pyverify.language.substitution import substitute as put_in
from pyverify.language.terms import ONE, Binder, Number, Op, Term, Variable
from pyverify.language.vocabulary import Eq, Expect, If, Naturals
from pyverify.theories.families import Partitions, Permutations

LABEL, HERE, ONWARD, ALL = (Variable(f"#{name}", Sort.INTEGER) for name in ("label", "here", "onward", "all"))
_ITEM, _SHARE = Variable("#item", Sort.INTEGER), Variable("#share")
_MOST_BLOCKS = 150
_MOST_ITEMS_LISTED, _FEW_ITEMS = 12, 2  # up to which listing is quicker, with symbolic parameters and without
_COUNTS = {"eq": HERE, "ne": ALL - HERE, "ge": ONWARD, "gt": ONWARD - HERE, "lt": ALL - ONWARD}
_COUNTS["le"] = ALL - _COUNTS["gt"]


@dataclass(frozen=True)
class Labellings:
    """A sum of `summand` over the `labels` in Tuples(`length`, Naturals) whose pattern is `partition`.

    If an indicator picks them out, the summand must have a value at all the other labels too.
    """

    labels: Variable
    length: Term
    partition: Term
    summand: Term
    by_indicator: bool

    @staticmethod
    def of(binder: Term) -> Labellings | None:
        match binder:
            case Binder("sum", z, Binder("where", inner, Op("tuples", (length, entries)), condition), body):
                if entries is Naturals and (partition := _pattern_in(condition, inner)):
                    return Labellings(z, length, partition, body, False) if z not in partition.free else None
            case Binder("sum", z, Op("tuples", (length, entries)), body) if entries is Naturals:
                match body:
                    case Op("mul", (Op("indicator", (condition,)), rest) | (rest, Op("indicator", (condition,)))):
                        if partition := _pattern_in(condition, z):
                            return Labellings(z, length, partition, rest, True)
        return None


def _pattern_in(condition: Term, labels: Variable) -> Term | None:
    match condition:
        case Op("eq", (left, right)) if Op("pattern", labels) in (left, right):
            other = right if left is Op("pattern", labels) else left
            return other if labels not in other.free and other.sort is Sort.INTEGER_TUPLE else None
    return None


PATTERN = Variable("#pattern", Sort.INTEGER_TUPLE)


@lru_cache(maxsize=256)
def by_label(summand: Term, z: Variable) -> tuple[Term, Term] | None:
    """A summand as a factor that sees only the `PATTERN` of the labels z, and phi."""
    if not summand.free.isdisjoint({LABEL, HERE, ONWARD, ALL, PATTERN, _SHARE}):
        return None
    found = _by_label(rewritten(summand, z, lambda part: PATTERN if part is Op("pattern", z) else None), z)
    return found if found and PATTERN not in found[1].free else None


def _by_label(summand: Term, z: Variable) -> tuple[Term, Term] | None:
    constant: Term = ONE
    phi: Term = ONE
    for factor, inverted in multiplicands(summand, z):
        if z not in (plain := rewritten(factor, z, lambda part: ALL if part is Op("length", z) else None)).free:
            constant = joined(constant, plain, inverted)
        elif own := _label_factor(inlined(factor, z, exactly=True), z, inverted):
            phi = joined(phi, own, inverted)
        else:
            return None
    return constant, phi


def _label_factor(factor: Term, z: Variable, inverted: bool) -> Term | None:
    last = Op("largest", z)
    match factor:
        case Binder("product", _, Op("range", (Number(first) as low, high))) if high is last and first >= 1:
            phi = rewritten(body_at(factor, LABEL), z, lambda part: _count(part, z))
            return None if z in phi.free else phi if low is ONE else If(LABEL >= low, phi, 1)
        case Binder("product", _, Op("range", (low, Op("length", (entries,))))) if low is ONE and entries is z:
            return _item_factor(body_at(factor, _ITEM), z)
        case Binder("expect", v, Binder("independent", _, Op(_, (_, high))) as laws, body) if high is last:
            # The expectation of a product of functions of independent variables is taken one variable at a time.
            found, law = _by_label(body, z), body_at(laws, LABEL)
            if found and found[0] is ONE and z not in law.free and not inverted:
                phi = rewritten(found[1], v, lambda part: _SHARE if part is v[LABEL] else None)
                return None if v in phi.free or _SHARE in found[1].free else Expect(phi, _SHARE, law)
    return None


def _count(term: Term, z: Variable) -> Term | None:
    match is_counted_by_label(term, z):
        case (relation, label) if label is LABEL:
            return _COUNTS.get(relation)
        case ("ge" | "lt" as relation, label) if label is LABEL + 1:
            return _COUNTS["gt" if relation == "ge" else "le"]
    return ALL if term is Op("length", z) else None


def _item_factor(factor: Term, z: Variable) -> Term | None:
    """Regroup a product over the items, each of which sees its own label only, by label."""
    phi: Term = ONE
    for part, inverted in multiplicands(rewritten(factor, z, lambda at: LABEL if at is z[_ITEM] else None), LABEL):
        if not part.free.isdisjoint({z, _ITEM}):
            return None
        times: Term = HERE
        match part:
            case Binder("product", _, Op("range", (low, high)), body) if low is ONE and LABEL not in body.free:
                if high in (LABEL, LABEL - 1):
                    part, times = body_at(part, LABEL), ONWARD if high is LABEL else ONWARD - HERE
        phi = joined(phi, If(Eq(times, 0), 1, part**times), inverted)
    return phi


Blocks = tuple[int, ...]


class _Placements:
    """V(R, j), for one phi at one value of its parameters. From some `first` label on, j is symbolic."""

    def __init__(self, region: Region, phi: Code, scope: Bindings) -> None:
        self.region, self.code, self.scope = region, phi, scope
        (self.slot,) = free_slots(INDICES, scope)
        self.factors: dict[tuple[Quantity, int, int], Quantity] = {}
        self.values: dict[tuple[Blocks, int], Quantity] = {}
        self.signed: set[Quantity] = set()

    def phi(self, label: Quantity, here: int, onward: int) -> Quantity:
        if (key := (label, here, onward)) not in self.factors:
            self.factors[key] = tidy(self.code({**self.scope, LABEL: label, HERE: here, ONWARD: onward}))
        return self.factors[key]

    def check_defined(self, items: int) -> None:
        """That phi has a value at every label, for all counts of up to this many items."""
        most_listed = _MOST_ITEMS_LISTED if symbols_of(*self.scope.values()) else _FEW_ITEMS
        if items > most_listed and self._is_defined_at_all_counts:
            return
        within_reach(50 * items**2)
        counts = [(here, onward) for onward in range(1, items + 1) for here in range(onward + 1)]

        def at(label: Quantity) -> list[Quantity]:
            return [self.phi(label, here, onward) for here, onward in counts if label != 1 or onward == items]

        eventually(self.slot, lambda skipped: at(symbol(self.slot) + skipped + 1), lambda place: at(place + 1))

    @cached_property
    def _is_defined_at_all_counts(self) -> bool:
        """Whether that can be shown with the counts symbolic too."""
        label, some, others = (symbol(slot) + 1 for slot in free_slots(INDICES, self.scope, 3))
        try:
            for here, onward in ((0, others), (some, some), (some, some + others)):
                self.code({**self.scope, LABEL: label, HERE: here, ONWARD: onward})
        except (Undefined, OutOfReach):
            return False
        return True

    def total(self, blocks: Blocks) -> Quantity:
        """V(blocks, 1). The first labels are placed one by one, for as long as a sign depends on the label."""
        weights: dict[Blocks, Quantity] = {blocks: 1}

        def attempt(skipped: int) -> Quantity:
            tails = ((self._symbolic(rest, skipped + 1), weight) for rest, weight in weights.items())
            return total([substitute(tail, self.slot, 0) * weight for tail, weight in tails])

        def place(skipped: int) -> None:
            later: dict[Blocks, list[Quantity]] = defaultdict(list, {(): [weights.pop((), 0)]})
            for waiting, weight in weights.items():
                for here, copies, rest in [(0, 1, waiting), *_choices(waiting)]:
                    later[rest].append(self.phi(skipped + 1, here, sum(waiting)) * copies * weight)
            weights.update((rest, total(terms)) for rest, terms in later.items())

        return eventually(self.slot, attempt, place)

    def _symbolic(self, blocks: Blocks, first: int) -> Quantity:
        """V(blocks, first + t), with t the symbol."""
        if not blocks:
            return 1
        if (key := (blocks, first)) not in self.values:
            label, onward = symbol(self.slot) + first, sum(blocks)
            passing = self._weight(label, 0, onward)
            placing = [
                self._weight(label, here, onward) * copies * self._after(rest, first)
                for here, copies, rest in _choices(blocks)
            ]
            self.values[key] = total([self._tail(term, passing) for term in terms_of(total(placing))])
        return self.values[key]

    def _after(self, blocks: Blocks, first: int) -> Quantity:
        if (key := (blocks, -first)) not in self.values:
            self.values[key] = shifted(self._symbolic(blocks, first), self.slot)
        return self.values[key]

    def _weight(self, label: Quantity, here: int, onward: int) -> Quantity:
        """A factor that is not negative: then the sum converges absolutely if it converges in this order."""
        if (weight := self.phi(label, here, onward)) not in self.signed:
            if not self.region.grants(weight, POSITIVE | ZERO):
                raise OutOfReach("the terms of a sum over labels change sign")
            self.signed.add(weight)
        return weight

    def _tail(self, term: Quantity, passing: Quantity) -> Quantity:
        """The sum over u >= t of term(u), times `passing` at each of t, ..., u - 1."""
        if passing == 0:
            return term
        ratio = rational_in(passing * term_ratio(term, self.slot), self.slot)
        if not converges(self.region, ratio, self.slot, absolutely=True):
            raise OutOfReach("a sum over labels does not converge term by term")
        tail = certificate(ratio, self.slot) * term
        for form in (tail, term, passing):
            check_regular(self.region, form)
        return tail


def _choices(blocks: Blocks) -> list[tuple[int, int, Blocks]]:
    """Each size of block that can be placed next, how many blocks have it, and the blocks that are then left."""
    places = {size: place for place, size in enumerate(blocks)}
    return [(size, blocks.count(size), blocks[:place] + blocks[place + 1 :]) for size, place in places.items()]


@lru_cache(maxsize=1 << 10)
def _places(gaps: tuple[Quantity, ...]) -> list[Quantity]:
    """The labels that have so many unused ones before each."""
    return [*accumulate(gap + 1 for gap in gaps)]


def over_labellings(labellings: Labellings, region: Region, evaluator: Evaluator) -> Code:
    length, partition = evaluator.compile(labellings.length), evaluator.compile(labellings.partition)
    parts = by_label(labellings.summand, labellings.labels)
    placements: dict[tuple[Quantity, ...], _Placements] = {}
    checked: set[tuple[Quantity, ...]] = set()

    def recursively(scope: Bindings, pattern: Row, constant: Term, phi: Term) -> Quantity:
        scope, items, sizes = {**scope, ALL: len(pattern)}, len(pattern), Counter(pattern).values()
        if len(sizes) > _MOST_BLOCKS:
            raise OutOfReach("a partition has too many blocks to sum over its labels")
        within_reach(40 * math.prod(copies + 1 for copies in Counter(sizes).values()))
        own = {variable: scope[variable] for variable in valued(phi) if variable not in (LABEL, HERE, ONWARD)}
        if (key := tuple(own.values())) not in placements:
            placements[key] = _Placements(region, evaluator.compile(phi), own)
        check = (items, key, *map(scope.get, constant.free - {PATTERN}))
        if labellings.by_indicator and check not in checked:
            placements[key].check_defined(items)
            for other in _other_patterns(constant, items):
                evaluator.value(constant, {**scope, PATTERN: other})
            checked.add(check)
        return evaluator.value(constant, {**scope, PATTERN: pattern}) * placements[key].total(tuple(sorted(sizes)))

    def by_gaps(scope: Bindings, pattern: Row) -> Quantity:
        slots = free_slots(INDICES, scope, k := max(pattern, default=0))
        summand = evaluator.compile(labellings.summand)

        def term(order: Row, gaps: tuple[Quantity, ...]) -> Quantity:
            places = _places(gaps)
            return summand({**scope, labellings.labels: tuple([places[order[block - 1] - 1] for block in pattern])})

        if labellings.by_indicator:
            anywhere = tuple(symbol(slot) + 1 for slot in free_slots(INDICES, scope, len(pattern)))
            summand({**scope, labellings.labels: anywhere})
        orders = Members(Permutations, k).members()
        return total([multiple_series(region, partial(term, order), slots) for order in orders])

    def run(scope: Bindings) -> Quantity:
        if (pattern := partition(scope)) not in Members(Partitions, length(scope)):
            raise OutOfReach("the labels are compared with a sequence that is not a partition of their items")
        return recursively(scope, pattern, *parts) if parts else by_gaps(scope, pattern)

    return run


def label_by_label(expectation: Binder, evaluator: Evaluator, scope: Bindings) -> Quantity:
    """An expectation over one variable for each label, as a product of expectations over one variable."""
    for z in (variable for variable in expectation.free if variable.sort is Sort.INTEGER_TUPLE):
        labels, found = scope[z], by_label(expectation, z)
        if found and found[0] is ONE and are_whole(labels) and min(labels, default=0) >= 1:
            within_reach(100 * max(labels))
            phi, onward, factors = evaluator.compile(found[1]), len(labels), []
            for label in range(1, max(labels) + 1):
                here = labels.count(label)
                factors.append(phi({**scope, ALL: len(labels), LABEL: label, HERE: here, ONWARD: onward}))
                onward -= here
            return product(factors)
    raise OutOfReach("an expectation is over too many variables")


def _other_patterns(constant: Term, items: int) -> Iterable[Row]:
    """Partitions at which a term has a value only if it has one at every partition."""
    if PATTERN not in constant.free:
        return []
    if not sees_only_shape(constant, PATTERN):
        return Members(Partitions, items).members()
    return map(partition_with, shapes(items))


@lru_cache(maxsize=1 << 10)
def sees_only_shape(term: Term, partition: Variable) -> bool:
    """Whether a term depends on a partition only through the multiset of its block sizes."""

    def without_labels(part: Term) -> Term | None:
        if (
            (sum_ := Labellings.of(part))
            and sum_.partition is partition
            and (found := by_label(sum_.summand, sum_.labels))
        ):
            return put_in(found[0], {PATTERN: partition}) * found[1] * sum_.length
        return None

    seen = through_sizes(rewritten(inlined(term, partition), partition, without_labels), partition)
    return partition not in seen.free and is_symmetric(seen)
