"""The paper's six results as plain hypothesis properties. `pytest --hypothesis-profile deep` takes them further.

Each left side is evaluated from its definition, series and integrals included. Each right side is written out here.
"""

from fractions import Fraction
from itertools import accumulate, permutations
from math import prod

from hypothesis import assume, example, given
from hypothesis import strategies as st

from pyverify.evaluate import exact_value
from pyverify.proofs.pitman_yor import lemma_2_3, lemma_3_1, lemma_3_2, lemma_3_3, proposition_2_2, theorem_2_1
from pyverify.strategies import compositions

discounts = st.fractions(Fraction(1, 12), Fraction(11, 12), max_denominator=12)
positives = st.fractions(Fraction(1, 12), 4, max_denominator=12)
parameters = st.builds(lambda d, excess: (excess - d, d), discounts, positives)  # α > −d
block_sizes = compositions(max_items=10, max_blocks=4)


def left_side(result, **values):
    claim = result.proof.claim
    return exact_value(claim.sides[0], {variable: values[variable.name] for variable in claim.variables})


def rising(x, length):
    return prod((x + step for step in range(length)), start=Fraction(1))


def partition(sizes):
    return tuple(block for block, size in enumerate(sizes, 1) for _ in range(size))


@given(parameters, block_sizes)
@example((0, Fraction(1, 2)), (4, 1, 3, 1))
def test_theorem_2_1_the_sticks_give_the_restaurant(parameters, sizes):
    (alpha, d), n = parameters, sum(sizes)
    new_tables = prod(alpha + i * d for i in range(1, len(sizes)))
    restaurant = new_tables * prod(rising(1 - d, size - 1) for size in sizes) / rising(alpha + 1, n - 1)
    assert left_side(theorem_2_1, alpha=alpha, d=d, n=n, C=partition(sizes)) == restaurant


@given(parameters, block_sizes, st.permutations(range(1, 8)))
def test_proposition_2_2_the_law_of_the_labels(parameters, sizes, labels):
    (alpha, d), z = parameters, tuple(labels[block] for block in partition(sizes))
    assume(alpha != 0)
    w = prod((alpha + j * d) / (sum(label > j for label in z) + alpha + j * d) for j in range(max(z)))
    law = w * prod(rising(1 - d, size) for size in sizes) / rising(alpha, len(z))
    assert left_side(proposition_2_2, alpha=alpha, d=d, n=len(z), z=z) == law


@given(parameters, block_sizes)
def test_lemma_2_3_the_sum_over_the_labels_of_a_partition(parameters, sizes):
    (alpha, d), k = parameters, len(sizes)
    total = d**k * rising(alpha / d, k) / prod(size - d for size in sizes)
    assert left_side(lemma_2_3, alpha=alpha, d=d, n=sum(sizes), C=partition(sizes)) == total


@given(positives, positives, compositions(min_items=2, max_items=20))
def test_lemma_3_1_mixed_moments_of_a_beta_variable(a, b, sizes):
    c, e = sizes[0], sum(sizes[1:])
    assert left_side(lemma_3_1, a=a, b=b, c=c, e=e) == rising(a, c) * rising(b, e) / rising(a + b, c + e)


@given(discounts | st.just(Fraction(0)), compositions(max_items=30, max_blocks=5))
def test_lemma_3_2_the_sum_over_the_orders_of_the_blocks(d, sizes):
    weights = [size - d for size in sizes]
    by_hand = sum(1 / prod(accumulate(order)) for order in permutations(weights))
    assert left_side(lemma_3_2, d=d, k=len(sizes), sizes=sizes) == by_hand == 1 / prod(weights)


@given(parameters, block_sizes)
def test_lemma_3_3_the_nested_series_over_the_gaps(parameters, sizes):
    (alpha, d), k = parameters, len(sizes)
    a = tuple(sum(sizes[i:]) for i in range(k))
    total = rising(alpha / d, k) / prod(a[i] / d - (k - i) for i in range(k))
    assert left_side(lemma_3_3, alpha=alpha, d=d, k=k, a=a) == total
