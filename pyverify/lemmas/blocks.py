"""The blocks of the partition that some labels make."""

from pyverify.language import *
from pyverify.lemmas.lemma import Lemma, plainly
from pyverify.theories.families import are_distinct, group_alike, same_block, same_partition
from pyverify.theories.stating import C, c, f, j, l, n, t, z
from pyverify.theories.sums import product_by_fibres

__all__ = ["block_labels", "labels_of_blocks", "occupied_labels", "partition_by_labels"]

# The label of each block, read at its first item.
block_labels = Definition("block_labels", [C, z], Tuple(z[position(C, c)], c, largest(C)))

partition_by_labels = Lemma(
    "partition-by-labels",
    "labels that group the items as a partition does make that partition",
    Eq(partition_of(z), C),
    [C.in_(Partitions(n)), Eq(length(z), n), group_alike(C, z, n)],
)
partition_by_labels.conclude(by=[plainly, same_block, same_partition.at(C=partition_of(z), b=C)])

labels_of_blocks = Lemma(
    "labels-of-blocks",
    "each item has the label of its block, and no two blocks have the same",
    ForAll(Eq(z[l], block_labels(C, z)[C[l]]), (l, 1, n)) & are_distinct(block_labels(C, z), largest(C)),
    [C.in_(Partitions(n)), Eq(length(z), n), Eq(partition_of(z), C)],
)
grouped = labels_of_blocks.step("grouped", group_alike(C, z, n), by=[plainly, same_block])
labels_of_blocks.conclude(by=[plainly, grouped])

by_label = Product(f(count(z, j)), (j, 1, largest(z)))
by_block = Product(f(count(C, c)), (c, 1, largest(C)))
proof = occupied_labels = Lemma(
    "occupied-labels",
    "the labels in use correspond to the blocks",
    Eq(by_label, by_block.where(C=partition_of(z))),
    [ForAll(z[l] >= 1, (l, 1, length(z))), Eq(f(0), 1), Defined(by_label)],
)
u = sequence("u")
labelled = [
    C.in_(Partitions(length(z))),
    Eq(length(u), largest(C)),
    ForAll(Eq(z[l], u[C[l]]), (l, 1, length(z))),
    are_distinct(u, largest(C)),
    ForAll((1 <= u[c]) & (u[c] <= largest(z)), (c, 1, largest(C))),
]
same_size = proof.step("same-size", Eq(count(z, u[c]), count(C, c)), given=[*labelled, 1 <= c, c <= largest(C)])
in_use = proof.chain(count(u, z[t]), given=[*labelled, 1 <= t, t <= length(z)])
in_use.step("its-block", Sum(Indicator(Eq(c, C[t])), (c, 1, largest(C))))
in_use.step("once", 1)
not_once = [*labelled, Ne(count(u, j), 1)]
missed = proof.step("missed", ForAll(Ne(z[t], j), (t, 1, length(z))), given=not_once, by=[plainly, in_use])
empty = proof.step("empty", Eq(count(z, j), 0), given=[ForAll(Ne(z[t], j), (t, 1, length(z)))])
factor = Eq(f(count(z, j)) ** count(u, j), f(count(z, j)))
once = proof.step("first-power", factor, given=[Eq(count(u, j), 1), 1 <= j, j <= largest(z)])
each = proof.step("each", factor, given=[*labelled, 1 <= j, j <= largest(z)], by=[plainly, missed, empty, once])

line = proof.chain(by_label, given=labelled)
line.step("powers", Product(factor.parts[0], (j, 1, largest(z))), by=each)
line.step(
    "fibres",
    Product(f(count(z, u[l])), (l, 1, length(u))),
    by=[plainly, product_by_fibres.at(f=Lambda(j, f(count(z, j))), z=u, k=largest(z))],
)
line.step("blocks", by_block, by=same_size)
proof.conclude(
    by=[
        plainly,
        labels_of_blocks.at(C=partition_of(z), n=length(z)),
        line.at(C=partition_of(z), u=block_labels(partition_of(z), z)),
    ]
)
