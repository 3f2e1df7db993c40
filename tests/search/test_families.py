"""Sums over partitions, compositions and permutations, with no hints."""

import pytest

from pyverify.kernel.theorem import Refused
from pyverify.language import *
from pyverify.search.scripts import prove_claim

c, i, k, n = integers("c i k n")
a, d, x = reals("a d x")
C, b, sigma = sequence("C"), sequence("b"), sequence("sigma")
(V,) = functions("V")
K, size = block_count(C), count(C, c)
partitions, compositions, orders = C.in_(Partitions(n)), b.in_(Compositions(n)), sigma.in_(Permutations(n))


def blocks(weight):
    return Product(weight, (c, 1, K))


GIBBS = ForAll(Eq(V(i, k), (i - k * d) * V(i + 1, k) + V(i + 1, k + 1)), (k, 1, i), (i, 1, n))
SUMS = {
    "compositions": (Sum(1, compositions), 2 ** (n - 1), [n >= 1]),
    "parts": (Sum(x ** length(b), compositions), If(n >= 1, x * (1 + x) ** (n - 1), 1), [n >= 0]),
    "renewal": (Sum(Product(2 ** (b[i] - 1), (i, 1, length(b))), compositions), 3 ** (n - 1), [n >= 1]),
    "orders": (Sum(Product(sigma[i], (i, 1, n)), orders), factorial(n) ** 2, [n >= 0]),
    "blocks": (Sum(size - d, (c, 1, K)), n - d * K, [partitions]),
    "cycles": (Sum(blocks(factorial(size - 1)), partitions), factorial(n), [n >= 0]),
    "mixture": (Sum(ff(x, K) * blocks(rf(a, size)), partitions), rf(a * x, n), [n >= 1, a > 0]),
    "stirling": (Sum(blocks(gamma(size)), Where(partitions, Eq(K, k))), stirling1(n, k), [1 <= k, k <= n]),
    "any-gibbs": (Sum(V(n, K) * blocks(rf(1 - d, size - 1)), partitions), V(1, 1), [n >= 1, d < 1, GIBBS]),
}


@pytest.mark.parametrize("name", SUMS)
def test_it_is_proved(name):
    total, value, given = SUMS[name]
    claim = Claim(Eq(total, value), given)
    assert prove_claim(claim).establishes(claim)


@pytest.mark.parametrize(
    "claim",
    [
        Claim(Eq(Sum(1, compositions), 2 ** (n - 1)), [n >= 0]),
        Claim(Eq(Sum(1, orders), factorial(Abs(n)))),
        Claim(Eq(Sum(blocks(factorial(size)), partitions), factorial(n)), [n >= 1]),
        Claim(Eq(Sum(size, (c, 2, K)), n), [partitions]),
    ],
)
def test_a_slip_is_not(claim):
    with pytest.raises(Refused):
        prove_claim(claim)
