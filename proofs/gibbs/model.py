"""The notation that the results on Gibbs-type priors share."""

from pyverify.language import *

sigma, gamma_ = reals("sigma gamma")
c, j, k, m, n, t = integers("c j k m n t")
C = sequence("C")

SYMBOLS = {
    "sigma": "the discount: a block of t items draws the next one with weight t − σ",
    "n": "the number of items",
    "k": "a number of blocks",
    "C": "a partition of the items into blocks",
    "weight": "the product of the weights of the blocks",
}

K = block_count(C)
partitions = C.in_(Partitions(n))
weight = Definition("weight", [C], Product(rf(1 - sigma, count(C, c) - 1), (c, 1, K)), shown="W({C})")
block_weight = Lambda(t, rf(1 - sigma, t - 1))
