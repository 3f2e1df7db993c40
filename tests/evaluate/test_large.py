"""Large cases: the recursions that reach them agree with plain listing, and what lies beyond is refused."""

import operator
from fractions import Fraction as F
from math import floor, gamma, prod

import pytest

from pyverify import InputError, PitmanYor, language
from pyverify.evaluate import OutOfReach, Undefined, exact_value
from pyverify.evaluate.balls import enclose
from pyverify.evaluate.domains import partition_with, partitions_of_shape, shapes
from pyverify.evaluate.exact.blocks import Blockwise
from pyverify.evaluate.exact.reductions import MOST_ITEMS_BY_SHAPE
from pyverify.language import Eq, Indicator, Naturals, Partitions, Product, Sum, Tuples, largest, length, partition_of
from pyverify.language.library import count
from pyverify.language.read.reader import read_term
from pyverify.proofs.pitman_yor import model, theorem_2_1
from pyverify.proofs.pitman_yor.model import C, alpha, c, d, j, n, z

ITEMS = MOST_ITEMS_BY_SHAPE + 1
k, size = largest(C), count(C, c)


def blocks(weight):
    return Product(weight, (c, 1, k))


@pytest.mark.parametrize(
    ("summand", "is_blockwise"),
    [
        (blocks(size - d) * alpha**k / (k + length(C)), True),
        (blocks(size - 2) * Indicator(Eq(k, 4)), True),
        (blocks((size - 2) * d), True),
        (blocks(size + length(C)) / blocks(size + d), True),
        (blocks(size - d) * Indicator(Eq(k, 4)) / (1 - d), True),
        (k * d, True),
        (blocks(size + k), False),
        (blocks(size) + 1, False),
        (Sum(size**2, (c, 1, k)) * blocks(d), False),
    ],
    ids=str,
)
def test_the_recursion_on_blocks_agrees_with_the_shapes(summand, is_blockwise):
    assert (Blockwise.of(summand, C) is not None) == is_blockwise
    point, whole = {alpha: F(3, 2), d: F(1, 3)}, Sum(summand, C.in_(Partitions(ITEMS)))
    terms = (exact_value(summand, {**point, C: partition_with(s)}) * partitions_of_shape(s) for s in shapes(ITEMS))
    symbolic = exact_value(whole)
    assert exact_value(whole, point) == sum(terms)
    assert exact_value(whole, point) == (symbolic if isinstance(symbolic, F) else exact_value(symbolic.term(), point))


@pytest.mark.parametrize(
    "summand", [1 / blocks(size - ITEMS), blocks(1 / (size - 7)), blocks(d) / (k - ITEMS)], ids=str
)
def test_a_pole_at_one_size_or_count_is_found(summand):
    with pytest.raises(Undefined):
        exact_value(Sum(summand, C.in_(Partitions(ITEMS))))


def test_normalisation_at_forty_items():
    assert exact_value(Sum(theorem_2_1.common_form, C.in_(Partitions(n))), {n: 40}) == 1


def test_the_law_of_large_blocks():
    point = {C: partition_with((90, 40, 1)), n: 131, alpha: F(-1, 4), d: F(1, 2)}
    assert exact_value(model.partition_law(C), point) == exact_value(theorem_2_1.common_form, point)


def test_a_pole_at_other_labels_is_found_in_a_large_case():
    """No label of a one-block partition has 17 items, but the indicator does not shield the other labellings."""
    summand = Product(F(1, 2) / (count(z, j) - 17) ** 2, (j, 1, largest(z)))
    whole = Sum(Indicator(Eq(partition_of(z), C)) * summand, z.in_(Tuples(length(C), Naturals)))
    assert exact_value(whole, {C: (1,) * 16}) > 0
    with pytest.raises(Undefined):
        exact_value(whole, {C: (1,) * 20})


def test_many_brackets_are_multiplied_out():
    value = exact_value(language.rf(language.factorial(F(1, 3)), 24) + 1).term()
    expected = prod(gamma(4 / 3) + step for step in range(24))
    assert floor(float(enclose(value, {})) / expected * 1e9 + 0.5) == 1e9


def test_integrals_of_high_degree():
    assert exact_value(read_term("Integral(x**2*(1 - x**3)**299, (x, 0, 1))")) == F(1, 900)
    with pytest.raises(OutOfReach, match="degree"):
        exact_value(read_term("Integral(x**99*(1 - x**100)**999, (x, 0, 1))"))


def test_a_limit_in_the_size_of_a_set_is_out_of_reach():
    with pytest.raises(OutOfReach):
        enclose(language.Limit(Sum(1 / k, C.in_(Partitions(n))), n, 1), {})


@pytest.mark.parametrize("relation", [operator.lt, operator.le, operator.gt, operator.ge, Eq, language.Ne])
@pytest.mark.parametrize("items", [7, 100])
def test_counting_entries_agrees_with_a_pass_over_them(relation, items):
    labels = tuple(place * place % 5 for place in range(items))
    for label in range(-1, 6):
        each = [exact_value(relation(n, j), {n: entry, j: label}) for entry in labels]
        assert exact_value(Sum(Indicator(relation(z[c], j)), (c, 1, length(z))), {z: labels, j: label}) == sum(each)


def test_long_parameters_lower_the_limits_of_the_law():
    law = PitmanYor(alpha=F(1, 10**50), d=F(1, 3**100))
    assert sum(law.number_of_blocks(20).values()) == 1
    with pytest.raises(InputError, match="this long"):
        law.number_of_blocks(5000)
    with pytest.raises(InputError, match="this long"):
        law.partition_probability(sizes=[1000] * 1000)
