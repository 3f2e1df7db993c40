"""Reindexing holds along a bijection, and along nothing less."""

import pytest

from pyverify.kernel import logic
from pyverify.kernel.bijections import reindex
from pyverify.kernel.theorem import Refused
from pyverify.language import *
from pyverify.language.substitution import alike

i, j, k, n = integers("i j k n")
b, z = sequence("b"), sequence("z")
SQUARES = Sum(i**2, (i, 1, 6))
SEQUENCES = Tuples(1, Naturals)


def unmet(theorem):
    """The places of the side conditions that z3 cannot show."""

    def holds(condition):
        try:
            return logic.decide([], condition)
        except Refused:
            return False

    return [place for place, condition in enumerate(theorem.given) if not holds(condition)]


def test_one_index_becomes_two():
    theorem = reindex(SQUARES, 2 * j - k, [(j, Range(1, 3), ceiling(i / 2)), (k, Range(0, 1), 2 * ceiling(i / 2) - i)])
    assert alike(theorem.formula, Eq(SQUARES, Sum((2 * j - k) ** 2, (k, 0, 1), (j, 1, 3))))
    assert unmet(theorem) == []


@pytest.mark.parametrize(
    ("image", "domain", "back", "place"),
    [
        (j, Range(1, 7), i, 0),  # the image leaves the old domain
        (Min(j, 6), Range(1, 7), i, 0),  # a term is taken twice
        (j, Range(1, 5), i, 1),  # the way back leaves the new domain
        (j, Range(1, 5), Min(i, 5), 1),  # a term is missed
    ],
)
def test_each_half_of_a_bijection_is_needed(image, domain, back, place):
    assert unmet(reindex(SQUARES, image, [(j, domain, back)])) == [place]


def test_the_new_side_must_have_a_value():
    assert unmet(reindex(Sum(1 / i, (i, 0, 3)), j - 1, [(j, Range(1, 4), i + 1)])) == [2]
    assert alike(reindex(Sum(1, z.in_(SEQUENCES)), b, [(b, SEQUENCES, z)]).given[-1], Defined(Sum(1, b.in_(SEQUENCES))))


@pytest.mark.parametrize(
    ("old", "image", "indices"),
    [
        (Sum((-1) ** i / i, (i, 1, oo)), b[1], [(b, SEQUENCES, Tuple(i, k, 1))]),
        (Sum((-1) ** z[1] / z[1], z.in_(SEQUENCES)), Tuple(j, k, 1), [(j, Naturals, z[1])]),
        (Sum(z[1], z.in_(SEQUENCES)), b, [(b, SEQUENCES, z), (j, Range(1, 1), z[1])]),
        (ForAll(i > 0, (i, 1, 6)), j, [(j, Range(1, 6), i)]),
        (SQUARES, j, []),
        (SQUARES, i, [(i, Range(1, 6), i)]),
        (SQUARES, j, [(j, Range(1, 6), i), (j, Range(1, 6), i)]),
        (Sum(i * j, (i, 1, 6)), j, [(j, Range(1, 6), i)]),
        (Sum(i, (i, 1, i)), j, [(j, Range(1, n), i)]),
        (SQUARES, i, [(j, Range(1, 6), i)]),
        (SQUARES, j, [(j, Range(1, i), i)]),
        (SQUARES, j, [(j, Range(1, 6), j)]),
        (SQUARES, j, [(j, Range(1, j), i)]),
        (SQUARES, j, [(j, Range(1, k), i), (k, Range(1, 1), i)]),
    ],
)
def test_it_refuses_series_and_captured_indices(old, image, indices):
    with pytest.raises(Refused):
        reindex(old, image, indices)
