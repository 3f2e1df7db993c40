"""The reduced sums, against listing every term, and against plain Fractions that share no code with the engine."""

from collections import Counter
from fractions import Fraction as F
from itertools import permutations, product
from math import prod

import pytest

from pyverify.evaluate import OutOfReach, Undefined, exact_value
from pyverify.evaluate.exact.labels import sees_only_shape
from pyverify.language import *
from pyverify.proofs.pitman_yor import lemma_3_2, model, theorem_2_1
from pyverify.proofs.pitman_yor.model import C, alpha, c, d, i, j, k, l, n, sigma, sizes, t, z

POINTS = [(F(3, 2), F(1, 3)), (F(0), F(1, 2)), (F(-1, 4), F(1, 2)), (F(2), F(0)), (F(-4, 5), F(9, 10))]


def rising(x, length):
    return prod((x + step for step in range(length)), start=F(1))


def pattern(labels):
    return tuple(list(dict.fromkeys(labels)).index(label) + 1 for label in labels)


def set_partitions(items):
    return sorted({pattern(labels) for labels in product(range(items), repeat=items)})


def seated(partition, a, discount):
    chance = F(1)
    for seen, table in enumerate(partition[1:], 1):
        before = partition[:seen]
        chance *= (before.count(table) - discount if table in before else a + max(before) * discount) / (a + seen)
    return chance


def labelled(labels, a, discount):
    chance = F(1)
    for label in range(1, max(labels) + 1):
        here, above = labels.count(label), sum(other > label for other in labels)
        first, second = 1 - discount, a + label * discount
        chance *= rising(first, here) * rising(second, above) / rising(first + second, here + above)
    return chance


@pytest.mark.parametrize(("a", "discount"), POINTS)
def test_stick_breaking_gives_the_seating_rule(a, discount):
    for partition in set_partitions(4):
        point, law = {C: partition, alpha: a, d: discount}, model.partition_law(C)
        assert exact_value(law, point) == seated(partition, a, discount)
        assert exact_value(exact_value(law, {C: partition}).term(), point) == seated(partition, a, discount)


@pytest.mark.parametrize(("a", "discount"), POINTS)
def test_law_of_the_labels(a, discount):
    for labels in [(1,), (2, 5, 2), (3, 1, 3, 3), (40, 2)]:
        assert exact_value(model.label_law(z), {z: labels, alpha: a, d: discount}) == labelled(labels, a, discount)


def over_labels(summand):
    return Sum(summand, Where(z.in_(Tuples(length(C), Naturals)), Eq(partition_of(z), C)))


@pytest.mark.parametrize("partition", [(1,), (1, 1, 2), (1, 2, 3)])
def test_the_recursion_over_labels_agrees_with_orders_and_gaps(partition):
    by_item = Product(1 / 3 ** z[l], (l, 1, length(z)))
    disguised = 1 / 3 ** Sum(z[l], (l, 1, length(z)))
    value = exact_value(over_labels(by_item), {C: partition})
    assert value == exact_value(over_labels(disguised), {C: partition})
    labellings = (labels for labels in product(range(1, 15), repeat=len(partition)) if pattern(labels) == partition)
    assert 0 < value - sum(F(1, 3 ** sum(labels)) for labels in labellings) < F(1, 10**6)


def test_a_divergent_sum_over_labels_gets_no_value():
    with pytest.raises((Undefined, OutOfReach)):
        exact_value(over_labels(model.W(z)), {C: (1, 2), alpha: 1, d: F(3, 2)})


def test_an_indicator_does_not_hide_a_pole_at_other_labels():
    summand = Product(1 / (2 * (model.e(j) - 1) ** 2 + 2 * Indicator(Eq(model.e(j), 2))), (j, 1, largest(z)))
    assert exact_value(over_labels(summand), {C: (1, 1)}) == F(1, 2)
    with pytest.raises(Undefined):
        exact_value(Sum(Indicator(Eq(partition_of(z), C)) * summand, z.in_(Tuples(2, Naturals))), {C: (1, 1)})


def left(order, place):
    return sum(order[place:])


@pytest.mark.parametrize("blocks", [(3, 1, 2), (2, 2, 1, 1), (1, 2, 3, 4, 5, 6), (4, 1, 2, 1, 7, 3)])
@pytest.mark.parametrize(
    ("factor", "plainly"),
    [
        (1 / lemma_3_2.left, lambda o, p: 1 / (left(o, p) - (len(o) - p) * F(1, 3))),
        (sizes[sigma[i]] ** i + model.remaining(sizes, sigma, i), lambda o, p: o[p] ** (p + 1) + left(o, p)),
        (1 + Sum(sizes[sigma[t]] ** 2, (t, 1, i - 1)), lambda o, p: 1 + sum(x * x for x in o[:p])),
        (Sum(t * sizes[sigma[t]], (t, i, k)), lambda o, p: sum((q + 1) * o[q] for q in range(p, len(o)))),
        (1 + Sum(sizes[sigma[t]], (t, i, k - 1)), lambda o, p: 1 + sum(o[p:-1])),
        (sizes[sigma[1]] + sizes[sigma[i]], lambda o, p: o[0] + o[p]),
    ],
)
def test_sums_over_orders(blocks, factor, plainly):
    term = Sum(Product(factor, (i, 1, k)), sigma.in_(Permutations(k)))
    listed = sum(prod(plainly(order, place) for place in range(len(order))) for order in permutations(blocks))
    assert exact_value(term, {sizes: blocks, k: len(blocks), d: F(1, 3)}) == listed


def test_orders_of_more_blocks_than_can_be_listed():
    assert exact_value(lemma_3_2.proof.claim.formula, {sizes: tuple(range(1, 12)), k: 11}) is True


blocks = (c, 1, block_count(C))


@pytest.mark.parametrize(
    ("summand", "plainly", "by_shape"),
    [
        (Product(block_sizes(C)[c] + 2, blocks), lambda s, p: prod(x + 2 for x in s), True),
        (Sum(count(C, c) ** 2, blocks) * length(C), lambda s, p: sum(x * x for x in s) * 5, True),
        (Sum(c * count(C, c), blocks), lambda s, p: sum(p), False),
        (block_sizes(C)[1], lambda s, p: s[0], False),
        (Product(count(C, c), (c, 2, largest(C))), lambda s, p: prod(s[1:]), False),
        (C[3], lambda s, p: p[2], False),
    ],
)
def test_sums_over_partitions(summand, plainly, by_shape):
    assert sees_only_shape(summand, C) is by_shape
    listed = sum(plainly([*Counter(partition).values()], partition) for partition in set_partitions(5))
    assert exact_value(Sum(summand, C.in_(Partitions(5)))) == listed


def test_the_law_sums_to_one_over_more_partitions_than_can_be_listed():
    assert exact_value(Sum(theorem_2_1.common_form, C.in_(Partitions(n))), {n: 18}) == 1


def test_an_inner_sum_that_reuses_the_index_still_sees_the_order():
    factor = Sum(Sum(sizes[sigma[t]], (t, 1, 1)), (t, i, k))
    term = Sum(Product(factor, (i, 1, k)), sigma.in_(Permutations(k)))
    assert exact_value(term, {sizes: (1, 2, 3, 4, 5, 6), k: 6}) == 120 * 720 * sum(size**6 for size in range(1, 7))


def test_a_symbolic_factor_does_not_hide_a_pole_at_one_label():
    summand = Product(If(Eq(count(z, j), 0), 1, 1 / (alpha * (j - 3) * (j - 4))), (j, 1, largest(z)))
    with pytest.raises(Undefined):
        exact_value(over_labels(summand), {C: (1,)})


here, above = count(z, j), Sum(Indicator(z[l] > j), (l, 1, length(z)))


@pytest.mark.parametrize(
    "pole",
    [
        here**2 + (here + above - 1) ** 2,
        (here - 1) ** 2 + above,
        (here - 1) ** 2 + (above - 1) ** 2,
    ],
    ids=["unused", "last", "between"],
)
def test_an_indicator_does_not_hide_a_pole_at_other_counts(pole):
    """One block of three meets none of these poles."""
    summand = Product(If(Eq(1 / pole, 0), 1, F(1, 2)), (j, 1, largest(z)))
    assert exact_value(over_labels(summand), {C: (1, 1, 1)}) == 1
    with pytest.raises(Undefined):
        exact_value(Sum(Indicator(Eq(partition_of(z), C)) * summand, z.in_(Tuples(3, Naturals))), {C: (1, 1, 1)})


@pytest.mark.parametrize(
    ("factor", "end"),
    [
        pytest.param(Sum(sizes[sigma[t]], (t, i, k), (k, 4, 4)), lambda place: 4, id="at a k of its own"),
        pytest.param(Sum(sizes[sigma[t]], (t, i, Min(i + 1, k))), lambda place: place + 2, id="after the next draw"),
    ],
)
def test_a_sum_that_stops_short_of_the_last_draw_is_summed_as_written(factor, end):
    term = Sum(Product(factor + 1, (i, 1, k)), sigma.in_(Permutations(k)))
    listed = sum(prod(sum(order[p : end(p)]) + 1 for p in range(6)) for order in permutations(range(1, 7)))
    assert exact_value(term, {sizes: (1, 2, 3, 4, 5, 6), k: 6}) == listed


def test_a_sum_over_orders_within_a_draw_keeps_the_outer_draw_apart():
    inner_order, point = sequence("tau"), {sizes: (1, 2, 3, 4, 5, 6)}
    inner = Sum(Product(sizes[inner_order[j]] + i, (j, 1, 6)), inner_order.in_(Permutations(6)))
    term = Sum(Product(inner * sizes[sigma[i]], (i, 1, 6)), sigma.in_(Permutations(6)))
    assert exact_value(term, point) == 720 * prod(720 * rising(draw + 1, 6) * draw for draw in range(1, 7))
