from fractions import Fraction

import pytest
from hypothesis import Phase, find, given, settings

from pyverify import InputError, strategies

quick = settings(max_examples=50, derandomize=True, deadline=None)


@quick
@given(strategies.parameters())
def test_parameters_are_admissible(parameters):
    assert 0 <= parameters["d"] < 1 and parameters["alpha"] > -parameters["d"]


@pytest.mark.parametrize(
    "edge",
    [
        lambda alpha, d: d == 0,
        lambda alpha, d: alpha == 0,
        lambda alpha, d: alpha < 0 and alpha + d < Fraction(1, 1000),
        lambda alpha, d: d > Fraction(999, 1000),
    ],
)
def test_parameters_reach_the_edges(edge):
    assert edge(
        **find(
            strategies.parameters(),
            lambda point: edge(**point),
            settings=settings(quick, max_examples=1000, phases=[Phase.generate]),
        )
    )


@quick
@given(strategies.compositions(min_items=5, max_items=9, max_blocks=3))
def test_compositions_keep_their_limits(sizes):
    assert 5 <= sum(sizes) <= 9 and len(sizes) <= 3 and min(sizes) >= 1


@quick
@given(strategies.set_partitions(min_items=0))
def test_blocks_are_numbered_in_order_of_appearance(labels):
    assert list(dict.fromkeys(labels)) == list(range(1, len(set(labels)) + 1))


def test_values_shrink_to_the_simplest():
    assert find(strategies.set_partitions(), lambda labels: max(labels) > 1, settings=quick) == (1, 2)
    assert find(strategies.label_vectors(), lambda labels: max(labels) > 3, settings=quick) == (4,)
    assert find(strategies.parameters(), lambda point: point["d"] > 0, settings=quick) == {"alpha": 1, "d": 0.5}


def test_limits_in_the_wrong_order_are_refused():
    with pytest.raises(InputError, match="min_items <= max_items"):
        strategies.compositions(min_items=5, max_items=2)
