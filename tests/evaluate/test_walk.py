from fractions import Fraction as F

import pytest

from pyverify.evaluate import OutOfReach, Undefined, domains, exact_value
from pyverify.language import *

i, j, n = integers("i j n")
x, y = reals("x y")
z = sequence("z")


@pytest.mark.parametrize(
    ("term", "value"),
    [
        (Sum(i, (i, 5, 2)), 0),
        (Product(1 / (i - 3), (i, 5, 2)), 1),
        (Sum(Sum(i, (i, 1, i)), (i, 1, 3)), 10),
        ((x - x) ** 0, 1),
        (rf(-2, 3), 0),
        (rf(5, -2), F(1, 12)),
        (ff(F(1, 2), 2), F(-1, 4)),
        (ff(3, -2), F(1, 20)),
        (binomial(-2, 3), -4),
        (binomial(-2, -3), 0),
        (binomial(2, 5), 0),
        (binomial(10**30, 10**30 - 1), 10**30),
        (harmonic(4), F(25, 12)),
        (digamma(F(5, 2)) - digamma(F(1, 2)), F(8, 3)),
        (gamma(F(7, 3)) / gamma(F(-2, 3)), F(-8, 27)),
        (gamma(F(1, 2)) ** 2 / pi, 1),
        (sqrt(8) * sqrt(F(1, 2)), 2),
        ((1 + sqrt(2)) ** 2 - sqrt(8), 3),
        (exp(2 * log(6)), 36),
        (log(12) - log(3) - 2 * log(2), 0),
        (Mod(-7, 3) + floor(F(-1, 2)) + ceiling(F(1, 2)), 2),
        (Tuple(i * i, i, 3), (1, 4, 9)),
        (partition_of(Tuple(Mod(i, 2) + 4, i, 3)), (1, 2, 1)),
        (If(x < x, 1 / (x - x), 2), 2),
        (Or(Eq(x, x), 1 / (x - x) > 0), True),
        (Sum(1, Where(z.in_(Tuples(3, Range(1, 2))), Eq(z[1], z[3]))), 4),
        (Sum(1, z.in_(Compositions(5))), 16),
        (stirling1(5, 2) + stirling2(5, 2), 65),
    ],
    ids=str,
)
def test_values_follow_the_conventions(term, value):
    assert exact_value(term, {x: F(1, 3)}) == value


@pytest.mark.parametrize(
    "term",
    [
        x / x,
        0 * (1 / x),
        x**-1,
        (x - 1) ** F(1, 3),
        1 / gamma(x),
        beta(F(1, 2), F(-1, 2)),
        rf(2, -2),
        rf(x, F(1, 2)),
        harmonic(x - 1),
        log(x),
        Mod(1, x),
        asin(x + 2),
        Tuple(i, i, 2)[3],
        Tuple(i, i, 2)[0],
        ForAll(1 / (i - 2) > 0, (i, 1, 2)),
        Expect(1, y, Beta(x, 1)),
        Definition("loop", [n], lambda loop: loop(1 - n))(0),
    ],
    ids=str,
)
def test_terms_without_a_value(term):
    with pytest.raises(Undefined):
        exact_value(term, {x: 0})


@pytest.mark.parametrize(
    "term",
    [
        factorial(n),
        9 ** (9 * n),
        rf(F(1, 3), n),
        rf(x, n),
        harmonic(n),
        Sum(i, (i, 1, n)),
        Sum(z[1], z.in_(Permutations(n))),
        Sum(z[2], z.in_(Partitions(n))),
        Sum(1, z.in_(Tuples(n, Range(1, 2)))),
    ],
    ids=str,
)
def test_absurd_sizes_are_refused(term):
    with pytest.raises(OutOfReach):
        exact_value(term, {n: 10**9})


@pytest.mark.parametrize("condition", [Eq(gamma(F(1, 3)) * gamma(F(2, 3)), 2 * pi / sqrt(3)), x > 0, Eq(x, y)], ids=str)
def test_unequal_forms_decide_nothing(condition):
    with pytest.raises(OutOfReach):
        exact_value(condition)


def test_deep_recursion_keeps_off_the_stack():
    assert exact_value(stirling2(3000, 2)) == 2**2999 - 1


def test_block_sizes_of_a_long_partition():
    assert exact_value(block_sizes(z), {z: tuple(item % 5000 + 1 for item in range(20_000))}) == (4,) * 5000


def test_a_closed_form_reads_back():
    term = Sum(binomial(3, i) * x**i / rf(y, i), (i, 0, 3)) * gamma(x + 2) * 2 ** (x + 1) / gamma(x)
    point = {x: 3, y: F(2, 7)}
    assert exact_value(exact_value(term).term(), point) == exact_value(term, point)


def test_shapes_cover_the_partitions():
    assert sum(map(domains.partitions_of_shape, domains.shapes(7))) == len(set(Partitions.members(7))) == 877
