"""The stick-breaking model, and the notation that the results share."""

from pyverify.language import *

SOURCE = (
    "These rest on a text extraction of the 2018 preprint by Lawless and Arbel (arXiv 1810.06227); "
    "the journal version may differ. The paper's results stand."
)

alpha, d, y = reals("alpha d y")
c, i, j, k, l, n, s, t = integers("c i j k l n s t")
C, sigma, z = sequence("C"), sequence("sigma"), sequence("z")
sizes = sequence("sizes", shown="n")
v = sequence("v", real=True)

SYMBOLS = {
    "alpha": "the concentration: the larger it is, the more blocks there are",
    "d": "the discount: what is taken from the weight of each block, and given to new ones",
    "n": "the number of items, or customers",
    "C": "a partition of the items into blocks, or of the customers into tables",
    "k": "the number of blocks",
    "sizes": "the sizes of the blocks: block c has n_c items",
    "sigma": "an order of the blocks: block σ_1 comes first",
    "z": "the labels: item l falls on piece z_l of the stick",
    "v": "the breaks: break j takes the share v_j of what is left",
    "b": "the gaps between the labels in use: the first is b_1, the next b_1 + b_2",
    "m": "the largest label",
    "e": "how many items have label j",
    "f": "how many items have a label above j",
    "g": "how many items have label j or above",
    "pi": "the length of piece j of the stick",
    "likelihood": "the chance of the labels, given the breaks",
    "label_law": "the chance of the labels, with the breaks averaged out",
    "partition_law": "the chance that the stick gives the partition C",
    "W": "the part of P(z) that depends on where the blocks lie on the stick",
    "W_reduced": "W without its first factor, α/(n + α)",
    "T": "what a run of t labels brings to W, if it starts after label s and y items get that far",
    "A": "the nested sums over gap j and the later ones, if the earlier gaps add up to s",
    "remaining": "how many items are in the blocks that come i-th or later",
    "law": "the law of Theorem 2.1",
    "seat": "the chance that the next customer sits at table j",
    "seating": "the chance that the restaurant seats its customers as C",
}

domain = [0 < d, d < 1, alpha > -d]

# For labels z: the largest, and how many are equal to j, above j, and at least j.
m = Definition("m", [], largest(z))()
e = Definition("e", [j], Sum(Indicator(Eq(z[l], j)), (l, 1, length(z))), shown="e_{j}")
f = Definition("f", [j], Sum(Indicator(z[l] > j), (l, 1, length(z))), shown="f_{j}")
g = Definition("g", [j], Sum(Indicator(z[l] >= j), (l, 1, length(z))), shown="g_{j}")

# The j-th break takes a share v_j of what is left of the stick, and each label picks a piece by its length.
sticks = Independent(Beta(1 - d, alpha + j * d), j, m)
piece = Definition("pi", [j], v[j] * Product(1 - v[i], (i, 1, j - 1)), shown="pi_{j}")
likelihood = Definition("likelihood", [z, v], Product(piece(z[l]), (l, 1, length(z))), shown="P({z} | {v})")
label_law = Definition("label_law", [z], Expect(likelihood(z, v), v, sticks), shown="P({z})")
partition_law = Definition(
    "partition_law",
    [C],
    Sum(Indicator(Eq(partition_of(z), C)) * label_law(z), z.in_(Tuples(length(C), Naturals))),
    shown="P({C})",
)

# W' is W without its first factor, alpha/(n + alpha): unlike W, it is positive on the whole domain.
label_factor = (alpha + (j - 1) * d) / (g(j) + alpha + (j - 1) * d)
W = Definition("W", [z], Product(label_factor, (j, 1, m)))
W_reduced = Definition("W_reduced", [z], Product(label_factor, (j, 2, m)), shown="W′({z})")

# What a run of t labels contributes to W when it starts after label s and y items lie at or above it.
T = Definition("T", [y, s, t], rf(alpha / d + s, t) / rf((y + alpha) / d + s, t))

# The items in the blocks that come i-th or later in the order sigma.
remaining = Definition(
    "remaining", [sizes, sigma, i], Sum(sizes[sigma[t]], (t, i, length(sigma))), shown="a_{i}({sigma})"
)
