"""Each labelling of a partition is one order of its blocks, with the gaps between their labels.

One way, the labels are the partial sums of the gaps. The other way, sort the blocks by label and take differences.
"""

from pyverify.language import *
from pyverify.language.claims import Reason
from pyverify.language.proof import Step
from pyverify.lemmas.blocks import block_labels, labels_of_blocks, partition_by_labels
from pyverify.lemmas.lemma import Lemma, Reindexing, plainly
from pyverify.lemmas.sequences import differences, equal_entries, next_prefix, rising_prefixes, summed_differences
from pyverify.theories.families import ascending, group_alike, one_sorting, rise_along, sorting
from pyverify.theories.stating import C, b, f, i, l, n, sigma, t, z

__all__ = ["order_and_gaps"]

u = sequence("u")  # the labels of the blocks
k = largest(C)
order, gaps = sigma.in_(Permutations(k)), b.in_(Tuples(k, Naturals))
labels = labelling(C, sigma, b)
by_labels = Sum(f(z), Where(z.in_(Tuples(n, Naturals)), Eq(partition_of(z), C)))
by_order = Sum(f(labels), gaps, order)

order_and_gaps = Lemma(
    "order-and-gaps",
    "labellings of a partition are orders with gaps",
    Eq(by_labels, by_order),
    [C.in_(Partitions(n)), Defined(by_order)],
)


def step(id: str, claim: Term, *by: Reason, given: tuple[Term, ...] = ()) -> Step:
    return order_and_gaps.step(id, claim, given=given, without=[Defined(by_order)], by=[plainly, *by])


in_order = Tuple(u[sigma[i]], i, k)
gaps_along = differences(in_order)
sorted_gaps = gaps_along.where(sigma=ascending(u))
pairing = Reindexing(
    by_labels,
    labels,
    (sigma, Permutations(k), ascending(block_labels(C, z))),
    (b, Tuples(k, Naturals), sorted_gaps.where(u=block_labels(C, z))),
)

# The labels that an order and gaps make have the partition C, and give back that order and those gaps.
rising = step(
    "rising",
    ForAll(prefix_sum(b, i) < prefix_sum(b, t), (i, 0, t - 1), (t, 1, k)),
    rising_prefixes.at(k=k),
    given=(gaps,),
)
alike = step("alike", group_alike(C, labels, n), rising, given=(order, gaps))
are_sums = ForAll(Eq(u[sigma[i]], prefix_sum(b, i)), (i, 1, k))
read = step("read", are_sums.where(u=block_labels(C, labels)), given=(order, gaps))
one_more = step("one-more", ForAll(next_prefix.claim.formula, (i, 1, k)), next_prefix, given=(gaps,))
made = (order, gaps, Eq(length(u), k), are_sums)
same_order = step(
    "same-order",
    Eq(ascending(u), sigma) & ascending(u).in_(Permutations(k)),
    one_more,
    one_sorting.at(z=u),
    given=made,
)
same_gaps = step("same-gaps", Eq(sorted_gaps, b), one_more, same_order, equal_entries.at(z=gaps_along), given=made)
there = step(
    "there",
    pairing.there,
    alike,
    partition_by_labels.at(z=labels),
    read,
    same_order.at(u=block_labels(C, labels)),
    same_gaps.at(u=block_labels(C, labels)),
)

# Sorted labels have positive gaps, from which they are made again.
are_sorted = (order, u.in_(Tuples(k, Naturals)), rise_along(u, sigma, k))
of_items = (Eq(length(z), n), ForAll(Eq(z[l], u[C[l]]), (l, 1, n)))
summed = step("summed", are_sums.where(b=gaps_along), summed_differences.at(z=in_order, t=i), given=are_sorted)
same_labels = step("same-labels", Eq(labels, z), equal_entries.at(z=labels, b=z), given=(*made, *of_items))
remade = step(
    "remade",
    (gaps & Eq(labels, z)).where(b=gaps_along),
    summed,
    same_labels.at(b=gaps_along),
    given=(*are_sorted, *of_items),
)
back = step(
    "back",
    pairing.back,
    labels_of_blocks,
    sorting.at(z=block_labels(C, z), k=k),
    remade.at(u=block_labels(C, z), sigma=ascending(block_labels(C, z))),
)
order_and_gaps.conclude(by=[plainly, there, back, pairing])
