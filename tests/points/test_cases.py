from itertools import product

import pytest

from pyverify.language import *
from pyverify.points.cases import cases, extent
from pyverify.points.cases import count as count_cases
from pyverify.points.choices import is_true
from pyverify.proofs.pitman_yor import lemma_2_3, lemma_3_1, lemma_3_2, lemma_3_3, proposition_2_2, theorem_2_1

i, j, k, n = integers("i j k n")
(x,) = reals("x")
z = sequence("z")


def values(claim, size, *variables):
    return [tuple(case[variable] for variable in variables) for case in cases(claim, size)]


def test_the_default_size_holds_every_set_partition_of_seven_items():
    found = values(theorem_2_1.proof.claim, 7, n, theorem_2_1.C)
    assert len(set(found)) == len(found) == 1 + 2 + 5 + 15 + 52 + 203 + 877
    assert [items for items, _ in found] == sorted(len(partition) for _, partition in found)
    assert extent(theorem_2_1.proof.claim, 7) == "n <= 7"


def test_the_default_size_holds_four_labels_among_four():
    found = [labels for (labels,) in values(proposition_2_2.proof.claim, 7, z)]
    assert len(set(found)) == len(found)
    assert {labels for items in range(1, 5) for labels in product(range(1, 5), repeat=items)} <= set(found)


def test_the_default_size_holds_every_order_of_five_blocks():
    found = values(lemma_3_2.numerators.claim, 7, lemma_3_2.sizes, lemma_3_2.sigma)
    assert len({order for sizes, order in found if sizes == (1, 2, 1, 2, 1)}) == 120


@pytest.mark.parametrize(
    "given",
    [
        [1 <= i, i <= j, j <= n],
        [n >= 0, 2 * i < n, -n <= 3 * i, Eq(j, i + 1)],
        [i.in_(Range(-2, 2)), Ne(i, 0), j > i * i, n < j / 2],
        [Eq(2 * i, n), (j > 1) | (j < -1)],
        [1 / i - 1 / i + j >= 0, Eq(n, 0)],
        [],
    ],
)
def test_cases_are_admissible_distinct_and_miss_nothing_small(given):
    claim = Claim(Eq(i + j + n, 0), tuple(given))
    found = values(claim, 6, i, j, n)

    def is_admissible(point):
        return all(is_true(condition, dict(zip((i, j, n), point, strict=True))) for condition in given)

    assert len(set(found)) == len(found) <= count_cases(claim, 6)
    assert all(map(is_admissible, found))
    assert set(filter(is_admissible, product(range(-2, 3), repeat=3))) <= set(found)


def test_a_bound_may_come_from_a_sequence():
    claim = lemma_2_3.counting.steps[0].claim
    found = list(cases(claim, 3))
    assert found and all(is_true(condition, case) for case in found for condition in claim.given[3:])


def test_whole_numbers_go_outwards_from_their_bound():
    assert values(Claim(Eq(n, n)), 2, n) == [(0,), (1,), (-1,), (2,), (-2,)]
    assert values(Claim(Eq(n, n), (n >= 100,)), 4, n) == [(100,), (101,)]
    assert extent(Claim(Eq(n, n), (n >= 100,)), 4) == "n <= 101"
    assert extent(Claim(Eq(n, n)), 4) == "|n| <= 4"


def test_a_sequence_needs_no_domain():
    claim = Claim(largest(z) >= 0, (ForAll((1 <= z[i]) & (z[i] <= 2), (i, 1, length(z))),))
    assert {labels for (labels,) in values(claim, 2, z)} == {(), (1,), (2,), *product((1, 2), repeat=2)}


def test_real_variables_stay_symbolic():
    assert list(cases(lemma_3_1.proof.claim)) == [{}]
    assert [len(entries) for (entries,) in values(lemma_3_3.proof.claim, 7, lemma_3_3.a)] == [1, 2, 3, 4, 5]


def test_hypotheses_that_nothing_meets_leave_no_case():
    assert not list(cases(Claim(Eq(n, n), (n > 0, n < 1))))
    assert not list(cases(Claim(Eq(x, x), (Eq(1, 2),))))


def test_counting_stops_at_its_limit():
    assert count_cases(theorem_2_1.proof.claim, 7) == 1155
    assert count_cases(theorem_2_1.proof.claim, 60, limit=2000) == 2000
