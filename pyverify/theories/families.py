"""Permutations, set partitions, compositions and multiplicities, each as a set of sequences."""

import itertools
import math
from collections.abc import Iterable, Iterator

from flint import fmpz

from pyverify.language.library import append, count, head_of, prepend, starting_with
from pyverify.language.records import Family, Pick, Row
from pyverify.language.terms import Definition, Term, Variable
from pyverify.language.vocabulary import (
    Defined,
    Eq,
    ForAll,
    Indicator,
    Min,
    Ne,
    Product,
    Range,
    Sum,
    Tuple,
    Tuples,
    functions,
    largest,
    length,
    partition_of,
    position,
)
from pyverify.theories.gamma import factorial
from pyverify.theories.stating import C, axiom, b, c, f, i, j, k, l, n, sigma, t, when, z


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
_all_orders = Sum(f(sigma), sigma.in_(Permutations(k)))
first_element = axiom(
    "first-element",
    "permutations split by their first element",
    Eq(_all_orders, Sum(f(starting_with(j, sigma)), sigma.in_(Permutations(k - 1)), (j, 1, k))),
    [k >= 1, Defined(_all_orders)],
)

# An entry's rank counts the entries that do not exceed it. `ascending` lists the places of a sequence by rank.
ranks = Definition("ranks", [z], Tuple(Sum(Indicator(z[l] <= z[c]), (l, 1, length(z))), c, length(z)))
ascending = Definition("ascending", [z], Tuple(position(ranks(z), i), i, length(z)))


def are_distinct(entries: Term, size: Term) -> Term:
    return ForAll(Eq(l, t) | Ne(entries[l], entries[t]), (l, 1, size), (t, 1, size))


def rise_along(entries: Term, order: Term, size: Term) -> Term:
    return ForAll(entries[order[i - 1]] < entries[order[i]], (i, 2, size))


sorting = axiom(
    "sorting",
    "distinct numbers can be put in increasing order",
    ascending(z).in_(Permutations(k)) & rise_along(z, ascending(z), k),
    [Eq(length(z), k), are_distinct(z, k)],
)
one_sorting = axiom(
    "one-sorting",
    "no other order makes them increase",
    Eq(ascending(z), sigma),
    [sigma.in_(Permutations(length(z))), rise_along(z, sigma, length(z))],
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


def group_alike(first: Term, second: Term, size: Term) -> Term:
    """Two items have the same entry in one sequence exactly when they have in the other."""
    here, there = Eq(first[l], first[t]), Eq(second[l], second[t])
    return ForAll(when(here, there) & when(there, here), (l, 1, size), (t, 1, size))


# What `partition_of` means. That it is a partition is among the facts that z3 is told.
same_block = axiom(
    "same-block",
    "two items share a block exactly when they share a label",
    group_alike(partition_of(z), z, length(z)),
)
same_partition = axiom(
    "same-partition",
    "a partition is determined by which items share a block",
    Eq(C, b),
    [C.in_(Partitions(n)), b.in_(Partitions(n)), group_alike(C, b, n)],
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


def _multiplicity_facts(member: Term, size: Term, i: Variable) -> Iterator[Term]:
    yield Eq(length(member), size) & Eq(Sum(i * member[i], (i, 1, size)), size)
    yield ForAll(member[i] >= 0, (i, 1, size))


def _multiplicities(total: int, places: int) -> Iterator[Row]:
    if places == 1:
        yield (total,)
    elif places > 1:
        for last in range(total // places + 1):
            yield from ((*start, last) for start in _multiplicities(total - last * places, places - 1))
    elif total == 0:
        yield ()


def _some_multiplicities(pick: Pick, size: int, most_parts: int) -> Row:
    parts = _some_composition(pick, size, most_parts)
    return tuple(parts.count(part) for part in range(1, size + 1))


def _are_multiplicities(size: int, row: Row) -> bool:
    total = sum(part * times for part, times in enumerate(row, 1))
    return len(row) == size == total and min(row, default=0) >= 0


# A way to write n as a sum, in no order: how many ones it has, how many twos, and so on up to n.
Multiplicities = Family(
    "Multiplicities",
    (n,),
    name="multiplicities",
    facts=_multiplicity_facts,
    members=lambda size: _multiplicities(size, size),
    count=lambda size: int(fmpz(size).partitions_p()) if size >= 0 else 0,
    contains=_are_multiplicities,
    size_is_length=True,
    draw=_some_multiplicities,
)

_all_multiplicities = Sum(f(b), b.in_(Multiplicities(n)))
_all_sequences = Sum(Indicator(Eq(Sum(j * b[j], (j, 1, n)), n)) * f(b), b.in_(Tuples(n, Range(0, n))))
weighted_total = axiom(
    "weighted-total",
    "multiplicities are the sequences whose weighted total is n",
    Eq(_all_sequences, _all_multiplicities),
    [n >= 0, Defined(_all_sequences)],
)
(_g,) = functions("g")
_block_weights = Product(factorial(count(C, c)) * f(count(C, c)), (c, 1, largest(C)))
partitions_by_sizes = axiom(  # The two forms of Bell's polynomials: Comtet, Advanced Combinatorics, section 3.3.
    "partitions-by-sizes",
    "n items have n!/∏ (j!^aⱼ aⱼ!) partitions with aⱼ blocks of each size j",
    Eq(
        Sum(_g(Sum(b[j], (j, 1, n))) * Product(f(j) ** b[j] / factorial(b[j]), (j, 1, n)), b.in_(Multiplicities(n))),
        Sum(_g(largest(C)) * _block_weights, C.in_(Partitions(n))) / factorial(n),
    ),
    [n >= 0, ForAll(Defined(f(j)), (j, 1, n)), ForAll(Defined(_g(k)), (k, Min(n, 1), n))],
)
