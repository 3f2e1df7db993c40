import math
from collections import Counter
from decimal import Decimal
from fractions import Fraction
from itertools import product

import mpmath
import numpy as np
import pytest
from hypothesis import given, settings

from pyverify import InputError, PitmanYor, strategies
from pyverify.laws import log_of

quick = settings(max_examples=30, derandomize=True, deadline=None)
EDGES = [("3/2", "1/3"), (2, 0), (0, "1/2"), ("-1/4", "1/2"), ("-0.899", "0.9")]


def seated(labels, alpha, d):
    """The restaurant, customer by customer, in plain fractions."""
    chance = Fraction(1)
    for customer, label in enumerate(labels[1:], 1):
        tables = Counter(labels[:customer])
        chance *= (tables[label] - d if label in tables else alpha + len(tables) * d) / (alpha + customer)
    return chance


def chosen(labels, alpha, d):
    """Each item passes breaks until it stops at one; each break is a Polya urn."""
    chance, stopped, passed = Fraction(1), Counter(), Counter()
    for label in labels:
        for j in range(1, label + 1):
            stop, go = 1 - d + stopped[j], alpha + j * d + passed[j]
            chance *= (stop if j == label else go) / (stop + go)
            (stopped if j == label else passed)[j] += 1
    return chance


@quick
@given(strategies.parameters(), strategies.set_partitions(max_items=90))
def test_a_partition_has_the_chance_that_the_restaurant_gives_it(parameters, labels):
    law = PitmanYor(**parameters)
    chance = law.partition_probability(labels=labels)
    assert chance == seated(labels, **parameters)
    after = [seated((*labels, table), **parameters) for table in range(1, max(labels) + 2)]
    assert law.next_seat(labels=labels) == [each / chance for each in after]


@quick
@given(strategies.parameters(), strategies.label_vectors())
def test_labels_have_the_chance_that_the_breaks_give_them(parameters, labels):
    assert PitmanYor(**parameters).label_probability(labels) == chosen(labels, **parameters)


@pytest.mark.parametrize(("alpha", "d"), EDGES)
@pytest.mark.parametrize("n", [1, 2, 5])
def test_the_number_of_blocks_agrees_with_listing_the_partitions(alpha, d, n):
    law, listed = PitmanYor(alpha=alpha, d=d), Counter()
    for labels in product(range(n), repeat=n):
        if all(label <= max(labels[:item], default=-1) + 1 for item, label in enumerate(labels)):
            listed[max(labels) + 1] += seated(labels, law.alpha, law.d)
    assert law.number_of_blocks(n) == listed


@pytest.mark.parametrize(("alpha", "d"), EDGES)
def test_the_law_of_many_blocks_adds_up_and_has_the_mean(alpha, d):
    law = PitmanYor(alpha=alpha, d=d)
    chances = law.number_of_blocks(90)
    assert sum(chances.values()) == 1
    assert sum(k * chance for k, chance in chances.items()) == law.mean_number_of_blocks(90)


def test_a_partition_may_be_given_in_any_of_three_ways():
    law = PitmanYor(alpha=1, d=Fraction(1, 2))
    ways = [{"sizes": [2, 1]}, {"sizes": np.array([1, 2])}, {"labels": "aba"}, {"blocks": [{1, 3}, {2}]}]
    assert {law.partition_probability(**way) for way in ways} == {Fraction(1, 8)}
    assert law.partition_probability(sizes=[]) == 1 and law.next_seat(sizes=[]) == [1]


@pytest.mark.parametrize("tenth", [Fraction(1, 10), "1/10", " 0.1 ", 0.1, Decimal("0.1"), np.float64(0.1)])
def test_a_decimal_is_exact(tenth):
    assert PitmanYor(alpha=tenth).alpha == Fraction(1, 10)


@pytest.mark.parametrize(
    ("alpha", "d", "words"),
    [
        (1, 1, "d < 1 fails"),
        (1, "-1/2", "d >= 0 fails"),
        (0, 0, "alpha > -d fails"),
        ("-1/2", "1/2", "alpha > -d fails"),
        (1, 1 / 3, "rounded float"),
        (math.nan, 0, "cannot read"),
        (None, 0, "cannot read"),
    ],
)
def test_bad_parameters_name_their_fault(alpha, d, words):
    with pytest.raises(InputError, match=words):
        PitmanYor(alpha=alpha, d=d)


@pytest.mark.parametrize(
    "partition",
    [
        {},
        {"sizes": [1], "labels": [1]},
        {"sizes": [2, 0]},
        {"sizes": [1.5]},
        {"sizes": 3},
        {"sizes": {1, 2}},
        {"sizes": [10**9]},
        {"labels": [[1], [2]]},
        {"labels": [math.nan]},
        {"blocks": [[1, 2], [2]]},
        {"blocks": [[1], []]},
        {"blocks": [2, 1]},
    ],
)
def test_a_bad_partition_is_refused(partition):
    with pytest.raises(InputError):
        PitmanYor(alpha=1).partition_probability(**partition)


def test_counts_are_checked():
    law = PitmanYor(alpha=1)
    with pytest.raises(InputError, match="counted from 1"):
        law.label_probability([0, 1])
    with pytest.raises(InputError, match="from 1 to"):
        law.number_of_blocks(10**9)


@pytest.mark.parametrize("chance", [Fraction(1), Fraction(1, 3), 1 - Fraction(1, 10**60), Fraction(1, 7**900)])
def test_logs_are_correctly_rounded(chance):
    with mpmath.workdps(150):
        assert log_of(chance) == float(mpmath.log(mpmath.mpf(chance.numerator) / chance.denominator))
