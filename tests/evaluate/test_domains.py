"""Domains, sequences and conditions in each arithmetic, against brute force and on their edges."""

from contextlib import suppress
from fractions import Fraction
from itertools import product

import pytest
from brute_force import value

from pyverify.evaluate import OutOfReach, exact_value
from pyverify.evaluate.balls import enclose
from pyverify.language import *
from pyverify.language.sorts import RELATIONS
from pyverify.language.terms import Number, Op

(i, m, n), (x, y) = integers("i m n"), reals("x y")
b, z = map(sequence, "bz")
ROWS = [(), (1,), (2, 1), (1, 2), (1, 2, 1), (-3, -1, -2)]
each_arithmetic = pytest.mark.parametrize("evaluate", [exact_value, enclose])


@each_arithmetic
@pytest.mark.parametrize(
    "term",
    [
        *(Eq(z, b), Ne(z, b), largest(z), position(z, n), partition_of(z), length(z)),
        *(Min(m, n), Max(m, n), sign(m - n), abs(m - n), (m < n) & (n < 2), (m < n) | ~(n < 2)),
        *(m.in_(Range(n, 1)), z.in_(Tuples(n, Range(1, m))), z.in_(Permutations(n)), z.in_(Partitions(n))),
        m.in_(Where((i, 0, n), Ne(i, 1)).parts[1]),
        Sum(1 + length(z), z.in_(Tuples(n, Range(1, m)))),
        Product(i + 2, Where((i, m, n), Ne(i, 1))),
        ForAll(i > 0, (i, m, n)),
        *(And(), Or(), Defined(sqrt(abs(n))), Defined(n / 2)),
        # The first of these are counted without a pass over the sequence; the others only look as if they could be.
        *(Sum(Indicator(Op(name, z[i], n)), (i, 1, length(z))) for name in RELATIONS),
        Sum(Indicator(z[i] >= n), (i, 2, length(z))),
        Sum(Indicator(z[i] >= i), (i, 1, length(z))),
        Sum(Indicator(z[i] >= n / 2), (i, 1, length(z))),
        Sum(Indicator(z[1] >= n), (i, 1, length(z))),
        Sum(Indicator(prepend(0, z)[i] >= n), (i, 1, length(z))),
        Sum(Indicator(z[i] >= n), (i, 1, length(head_of(z, length(z) - 1)))),
    ],
    ids=str,
)
def test_against_brute_force(evaluate, term):
    variables = list(term.free)
    for values in product(*(ROWS if each in (z, b) else range(-1, 4) for each in variables)):
        point = dict(zip(variables, values, strict=True))
        assert evaluate(term, point) == value(term, point), point


@each_arithmetic
def test_an_interval_is_open_and_its_ends_may_come_in_either_order(evaluate):
    ends = {-oo: -9, Number(0): 0, Number(2): 2, oo: 9}
    for (low, high), at in product(product(ends, repeat=2), range(-1, 4)):
        expected = min(ends[low], ends[high]) < at < max(ends[low], ends[high])
        assert evaluate(x.in_(Interval(low, high)), {x: Fraction(at)}) is expected, (low, high, at)


@each_arithmetic
def test_a_range_with_one_infinite_end(evaluate):
    for at in range(-1, 2):
        assert evaluate(n.in_(Range(0, oo)), {n: at}) is (at >= 0)
        assert evaluate(n.in_(Range(-oo, 0)), {n: at}) is (at <= 0)


@each_arithmetic
def test_there_is_one_empty_sequence_and_none_shorter_whatever_the_entries(evaluate):
    assert [evaluate(Sum(1, z.in_(Tuples(n, Naturals))), {n: size}) for size in (0, -1)] == [1, 0]


@pytest.mark.parametrize("term", [Indicator(z.in_(Permutations(1))), position(z, 1), count(z, 1)], ids=str)
def test_a_sequence_with_an_index_for_an_entry_is_not_judged_by_how_it_looks(term):
    with suppress(OutOfReach):  # each is 1 at n = 1, and 0 after that
        assert exact_value(Sum(term.where(z=Tuple(n, i, 1)) / 2**n, (n, 1, oo))) == Fraction(1, 2)


@each_arithmetic
def test_an_interval_is_not_judged_by_the_whole_numbers_in_it(evaluate):
    with suppress(OutOfReach):
        assert evaluate(ForAll(x * (x - 1) >= 0, x.in_(Interval(0, 1))), {}) is False


def test_what_is_remembered_at_one_real_value_is_not_used_at_another():
    term = Sum(y / (x + largest(z) + i), (i, 1, 2))
    for at in (1, 2):
        closed = exact_value(term, {x: Fraction(at, 3), z: (1, 2)}).term()
        assert value(closed, {y: 1}) == value(term, {x: Fraction(at, 3), y: 1, z: (1, 2)})
