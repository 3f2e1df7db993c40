"""Permutations, set partitions and compositions, each as a set of sequences."""

import itertools
import math
from collections.abc import Iterable, Iterator

from flint import fmpz

from pyverify.language.library import append, count, head_of, labelling, prepend, starting_with
from pyverify.language.records import Family, Pick, Row
from pyverify.language.terms import Lambda, Term, Variable
from pyverify.language.vocabulary import (
    Defined,
    Eq,
    ForAll,
    Naturals,
    Product,
    Sum,
    Tuple,
    Tuples,
    Where,
    largest,
    length,
    partition_of,
    position,
)
from pyverify.theories.stating import C, axiom, b, c, f, i, j, k, l, n, p, q, sigma, t, z
from pyverify.theories.sums import defined_on


def _permutation_facts(member: Term, size: Term, i: Variable) -> Iterator[Term]:
    place = position(member, i)
    yield Eq(length(member), size)
    yield ForAll((1 <= member[i]) & (member[i] <= size) & Eq(position(member, member[i]), i), (i, 1, size))
    yield ForAll((1 <= place) & (place <= size) & Eq(member[place], i), (i, 1, size))


def _shuffled(pick: Pick, entries: Iterable[int]) -> Row:
    left = list(entries)
    return tuple(left.pop(pick(1, count) - 1) for count in range(len(left), 0, -1))


def _some_composition(pick: Pick, total: int, most_parts: int) -> Row:
    """No part but the last takes much over twice its share of what is left."""
    parts = []
    for later in reversed(range(pick(min(total, 1), min(total, most_parts)))):
        parts.append(pick(1, min(total - later, 2 * total // (later + 1) + 1)) if later else total)
        total -= parts[-1]
    return tuple(parts)


Permutations = Family(
    "Permutations",
    (n,),
    name="permutations",
    facts=_permutation_facts,
    members=lambda size: itertools.permutations(range(1, size + 1)) if size >= 0 else (),
    count=lambda size: math.factorial(size) if size >= 0 else 0,
    contains=lambda size, row: len(row) == size and set(row) == {*range(1, size + 1)},
    size_is_length=True,
    draw=lambda pick, size, _: _shuffled(pick, range(1, size + 1)),
    are_orders=True,
)

empty_permutation = axiom(
    "empty-permutation",
    "nothing can be ordered in one way",
    Eq(Sum(f(sigma), sigma.in_(Permutations(k))), f(Tuple(0, i, 0))),
    [Eq(k, 0), Defined(f(Tuple(0, i, 0)))],
)
reorder_sum = axiom(
    "reorder-sum",
    "a finite sum can be taken in any order",
    Eq(Sum(f(i), (i, 1, k)), Sum(f(sigma[i]), (i, 1, k))),
    [sigma.in_(Permutations(k)), defined_on(1, k)],
)
reorder_product = axiom(
    "reorder-product",
    "a finite product can be taken in any order",
    Eq(Product(f(i), (i, 1, k)), Product(f(sigma[i]), (i, 1, k))),
    [sigma.in_(Permutations(k)), defined_on(1, k)],
)
_all_orders = Sum(f(sigma), sigma.in_(Permutations(k)))
first_element = axiom(
    "first-element",
    "permutations split by their first element",
    Eq(_all_orders, Sum(f(starting_with(j, sigma)), sigma.in_(Permutations(k - 1)), (j, 1, k))),
    [k >= 1, Defined(_all_orders)],
)


def _partition_facts(member: Term, size: Term, i: Variable) -> Iterator[Term]:
    place = position(member, i)
    yield Eq(length(member), size) & (largest(member) <= size)
    yield ForAll(member[i] >= 1, (i, 1, size))
    yield ForAll((1 <= place) & (place <= size) & Eq(member[place], i), (i, 1, largest(member)))
    yield ForAll(count(member, i) >= 1, (i, 1, largest(member)))


def _partitions(size: int) -> Iterator[Row]:
    if size == 0:
        yield ()
    elif size > 0:
        for start in _partitions(size - 1):
            for block in range(1, max(start, default=0) + 2):
                yield (*start, block)


def _some_partition(pick: Pick, size: int, most_blocks: int) -> Row:
    sizes = _some_composition(pick, size, most_blocks)
    labels = _shuffled(pick, (block for block, items in enumerate(sizes) for _ in range(items)))
    order = list(dict.fromkeys(labels))
    return tuple(order.index(label) + 1 for label in labels)


def _is_partition(size: int, row: Row) -> bool:
    blocks = list(dict.fromkeys(row))
    return len(row) == size and blocks == list(range(1, len(blocks) + 1))


# A partition of {1..n} is the sequence of its items' block numbers, the blocks numbered in order of appearance.
Partitions = Family(
    "Partitions",
    (n,),
    name="partitions",
    facts=_partition_facts,
    members=_partitions,
    count=lambda size: int(fmpz.bell_number(size)) if size >= 0 else 0,
    contains=_is_partition,
    size_is_length=True,
    draw=_some_partition,
    are_blocks=True,
)

one_item = axiom(
    "one-item",
    "one item has one partition",
    Eq(Sum(f(C), C.in_(Partitions(n))), f(Tuple(1, i, 1))),
    [Eq(n, 1), Defined(f(Tuple(1, i, 1)))],
)
_earlier = head_of(C, n - 1)
earlier_items = axiom(
    "earlier-items",
    "the last item joins a block of the others, or starts the next",
    _earlier.in_(Partitions(n - 1)) & (C[n] <= largest(_earlier) + 1),
    [n >= 1, C.in_(Partitions(n))],
)
_all_partitions = Sum(f(C), C.in_(Partitions(n)))
last_item = axiom(
    "last-item",
    "partitions split by the block of their last item",
    Eq(_all_partitions, Sum(f(append(C, j)), (j, 1, largest(C) + 1), C.in_(Partitions(n - 1)))),
    [n >= 1, Defined(_all_partitions)],
)
_by_label = Product(f(count(z, j)), (j, 1, largest(z)))
occupied_labels = axiom(
    "occupied-labels",
    "the labels in use correspond to the blocks",
    Eq(_by_label, Product(f(count(partition_of(z), c)), (c, 1, largest(partition_of(z))))),
    [ForAll(z[l] >= 1, (l, 1, length(z))), Eq(f(0), 1), Defined(_by_label)],
    examples=[{"f": Lambda(t, 1 + p * t + q * t**2)}],
)
_by_order = Sum(f(labelling(C, sigma, b)), b.in_(Tuples(largest(C), Naturals)), sigma.in_(Permutations(largest(C))))
order_and_gaps = axiom(
    "order-and-gaps",
    "labellings of a partition are orders with gaps",
    Eq(Sum(f(z), Where(z.in_(Tuples(n, Naturals)), Eq(partition_of(z), C))), _by_order),
    [C.in_(Partitions(n)), Defined(_by_order)],
    examples=[
        {"f": Lambda(z, Product((1 / (l + 1)) ** z[l], (l, 1, length(z))))},
        {"f": Lambda(z, Product(z[l] / 3 ** z[l], (l, 1, length(z))))},
    ],
)


def _composition_facts(member: Term, total: Term, i: Variable) -> Iterator[Term]:
    yield Eq(Sum(member[i], (i, 1, length(member))), total)
    yield ForAll(member[i] >= 1, (i, 1, length(member)))


def _compositions(total: int) -> Iterator[Row]:
    if total == 0:
        yield ()
    for first in range(1, total + 1):
        for rest in _compositions(total - first):
            yield (first, *rest)


Compositions = Family(
    "Compositions",
    (n,),
    name="compositions",
    facts=_composition_facts,
    members=_compositions,
    count=lambda total: 2 ** (total - 1) if total > 0 else int(total == 0),
    contains=lambda total, row: min(row, default=1) >= 1 and sum(row) == total,
    size_is_length=False,
    draw=_some_composition,
)

empty_composition = axiom(
    "empty-composition",
    "zero has one composition",
    Eq(Sum(f(b), b.in_(Compositions(n))), f(Tuple(0, i, 0))),
    [Eq(n, 0), Defined(f(Tuple(0, i, 0)))],
)
_all_compositions = Sum(f(b), b.in_(Compositions(n)))
first_part = axiom(
    "first-part",
    "compositions split by their first part",
    Eq(_all_compositions, Sum(f(prepend(j, b)), b.in_(Compositions(n - j)), (j, 1, n))),
    [n >= 1, Defined(_all_compositions)],
)
