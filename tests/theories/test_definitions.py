"""Each named definition, against what it is meant to count or to be."""

from collections import Counter
from fractions import Fraction
from itertools import permutations, product
from math import factorial, prod

import pytest
from brute_force import value

from pyverify import language
from pyverify.language import integers, reals, sequence
from pyverify.theories.families import ascending, ranks

(k, n), (p, q, y), (b, z, C) = integers("k n"), reals("p q y"), map(sequence, "bzC")


def block_sizes_of_partitions(size):
    rows = product(range(size), repeat=size)
    return [Counter(row).values() for row in rows if all(x <= max(row[:l], default=-1) + 1 for l, x in enumerate(row))]


@pytest.mark.parametrize(
    ("name", "arrangements"),
    [("stirling1", lambda size: factorial(size - 1)), ("stirling2", lambda size: 1), ("lah", factorial)],
    ids=["cycles", "sets", "lists"],
)
def test_a_triangle_counts_partitions_whose_blocks_are_arranged(name, arrangements):
    term = getattr(language, name)(n, k)
    for items, blocks in product(range(-2, 5), repeat=2):
        found = [sizes for sizes in block_sizes_of_partitions(max(items, 0)) if len(sizes) == blocks]
        expected = sum(prod(map(arrangements, sizes)) for sizes in found) if items >= 0 else int(items == blocks)
        assert value(term, {n: items, k: blocks}) == expected, (items, blocks)


def test_ranks_and_the_places_in_rising_order():
    for row in permutations((3, 5, 9)):
        assert value(ranks(z), {z: row}) == tuple(sorted(row).index(entry) + 1 for entry in row)
        assert value(ascending(z), {z: row}) == tuple(row.index(entry) + 1 for entry in sorted(row))


def test_the_beta_density():
    at = Fraction(1, 7)
    assert value(language.beta_density(p, q, y), {p: 4, q: 5, y: at}) == pytest.approx(280 * at**3 * (1 - at) ** 4)


@pytest.mark.parametrize(
    ("name", "arguments", "expected"),
    [
        ("count", (z, 7), 2),
        ("block_count", (C,), 2),
        ("block_sizes", (C,), (3, 1)),
        ("prefix_sum", (z, 3), 18),
        ("prepend", (5, z), (5, 7, 4, 7, 9)),
        ("head_of", (z, 2), (7, 4)),
        ("append", (z, 5), (7, 4, 7, 9, 5)),
        ("skip", (3, 2), 2),
        ("skip", (3, 3), 4),
        ("without", (z, 2), (7, 7, 9)),
        ("starting_with", (2, b), (2, 3, 1)),
        ("labelling", (C, b, z), (11, 7, 11, 11)),
    ],
)
def test_the_definitions_about_sequences(name, arguments, expected):
    point = {z: (7, 4, 7, 9), C: (1, 2, 1, 1), b: (2, 1)}
    assert value(getattr(language, name)(*arguments), point) == expected
