"""What one more item does to a partition."""

from pyverify.language import *
from pyverify.language.terms import ONE
from pyverify.lemmas.lemma import Lemma, Reindexing, plainly
from pyverify.lemmas.sequences import equal_entries, largest_entry
from pyverify.theories.stating import C, c, f, i, j, n
from pyverify.theories.sums import sum_by_fibres

__all__ = ["all_blocks", "no_items", "one_more_block", "same_blocks"]

K = largest(C)
partition = C.in_(Partitions(n))
joined = append(C, j)

nothing = Tuple(0, i, 0)
no_items = proof = Lemma(
    "no-items",
    "nothing has one partition",
    Eq(Sum(f(C), partition), f(nothing)),
    [Eq(n, 0), Defined(f(nothing))],
)
empty = proof.step(
    "empty", nothing.in_(Partitions(n)), by=[plainly, equal_entries.at(z=partition_of(nothing), b=nothing)]
)
only = Reindexing(Sum(f(C), partition), nothing, (j, Range(1, 1), ONE))
back = proof.step("back", only.back, by=[plainly, equal_entries.at(z=C, b=nothing)])
once = proof.step("once", Eq(only.claim.sides[1], f(nothing)))
proof.conclude(by=[plainly, empty, back, only, once])

all_blocks = Lemma(
    "all-blocks",
    "the sizes of the blocks add up to the number of items",
    Eq(Sum(count(C, c), (c, 1, K)), n),
    [partition],
)
all_blocks.conclude(by=sum_by_fibres.at(f=Lambda(j, 1), z=C, k=K))

same_blocks = Lemma(
    "same-blocks", "an item that joins a block adds none", Eq(largest(joined), K), [partition, 1 <= j, j <= K]
)
same_blocks.conclude(by=[plainly, largest_entry.at(z=joined, t=position(C, K))])

one_more_block = Lemma(
    "one-more-block", "an item that starts a block adds one", Eq(largest(joined), K + 1), [partition, Eq(j, K + 1)]
)
one_more_block.conclude(by=[plainly, largest_entry.at(z=joined, t=n + 1)])
